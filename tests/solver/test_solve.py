"""Answers on whole deals, against the published vectors and the rules engine."""

import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from kingtut import Challenge, InvalidError, Pairing, Rules, Scoring, Win, deal, replay, setup
from kingtut.rules.cards import FULL_DECK, names
from kingtut.rules.position import MAX_MOVES
from kingtut.rules.variants import VARIANTS_BY_ID
from kingtut.solver import COMPILED, Budget, Goal, Solution, Verdict, solve
from kingtut.solver.general import run as general
from kingtut.solver.solving import solve_by
from tests import vectors
from tests.strategies import random_challenge, random_level, random_rules, random_table

needs_speed = pytest.mark.skipif(not COMPILED, reason="takes minutes interpreted")


def exact(position, goal=Goal.WIN):
    solution = solve(position, goal, Budget(None))
    assert solution.optimal
    assert_replays(position, solution)
    return solution


def assert_replays(position, solution):
    end = replay(position, solution.moves)
    assert end.is_won == (solution.verdict is Verdict.WINNABLE)
    assert end.score == solution.score


@pytest.mark.parametrize(
    "vector", vectors.load("solutions") + vectors.load("levels-solutions"), ids=vectors.label
)
def test_fewest_moves_are_those_of_the_vectors(vector):
    expected = vector["fewestMoves"][: None if COMPILED else 2]
    deals = (deal(vectors.rules_of(vector), number=n + 1) for n in range(len(expected)))
    assert [len(exact(start, Goal.FEWEST_MOVES).moves) or None for start in deals] == expected


@needs_speed
@pytest.mark.parametrize("vector", vectors.load("tables-verdicts"), ids=vectors.label)
def test_verdicts_on_tables_are_those_of_the_vectors(vector):
    numbers = range(vector["firstNumber"], vector["firstNumber"] + len(vector["winnable"]))
    solutions = (exact(deal(vectors.rules_of(vector), number=number)) for number in numbers)
    assert [found.verdict is Verdict.WINNABLE for found in solutions] == vector["winnable"]


def test_the_best_lines_on_tables_are_those_of_the_vectors():
    for vector in vectors.load("tables-endgames"):
        start = vectors.position_of(vector)
        assert (len(exact(start, Goal.FEWEST_MOVES).moves) or None) == vector["fewestMoves"], vector
        assert exact(start, Goal.BEST_SCORE).score == vector["bestScore"], vector


@needs_speed
@pytest.mark.parametrize("goal", Goal)
def test_the_two_searches_agree_on_whole_deals(goal):
    """They go far deeper than the unpruned search can, and each prunes with its own code."""
    compared = 0
    for seed in range(120):
        chance = random.Random(seed)
        rules = random_rules(chance, decks=1, rows=chance.randint(3, 7))
        start = deal(random_level(chance, rules) if seed % 2 else rules, number=seed + 1)
        fast = solve(start, goal, Budget(None, nodes=50_000))
        slow = solve_by(general.improve, start, goal, Budget(None, nodes=200_000))
        if fast.optimal and slow.optimal:
            compared += 1
            assert fast.verdict is slow.verdict, start
            assert goal is not Goal.FEWEST_MOVES or len(fast.moves) == len(slow.moves), start
            assert goal is not Goal.BEST_SCORE or fast.score == slow.score, start
    assert compared > 60


@pytest.mark.parametrize("goal", [Goal.WIN, Goal.FEWEST_MOVES])
def test_another_scoring_costs_the_search_nothing_where_points_do_not_count(goal):
    def search(rules):
        budget = Budget(None, nodes=10**9)
        solution = solve(start := deal(rules, number=2), goal, budget)
        assert_replays(start, solution)
        return solution.moves, budget.nodes_left

    assert search(Rules(scoring=Scoring(card=3, move_cost=1, win=[50, 20]))) == search(Rules())


@pytest.mark.parametrize("variant", VARIANTS_BY_ID)
def test_every_variant_is_decided(variant):
    verdicts = [exact(deal(variant, number=number)).verdict for number in (1, 2, 3, 4)]
    assert Verdict.WINNABLE in verdicts or variant == "pharaohs"


@needs_speed
@pytest.mark.parametrize("goal", Goal)
def test_lines_replay_under_any_house_rules_even_when_cut_short(goal):
    for seed in range(120):
        chance = random.Random(seed)
        start = deal(random_rules(chance, rows=chance.randint(1, 9)), number=seed + 1)
        assert_replays(start, solve(start, goal, Budget(None, nodes=20_000)))


@needs_speed
@pytest.mark.parametrize("goal", Goal)
def test_lines_replay_on_any_level_even_when_cut_short(goal):
    for seed in range(150):
        chance = random.Random(seed)
        start = deal(random_level(chance, random_rules(chance)), number=seed + 1)
        assert_replays(start, solve(start, goal, Budget(None, nodes=10_000)))


@needs_speed
@pytest.mark.parametrize("goal", Goal)
def test_lines_replay_on_any_table_even_when_cut_short(goal):
    for seed in range(150):
        chance = random.Random(seed)
        rules = random_table(chance, random_rules(chance))
        if seed % 2 and rules.level.max_score:
            rules = rules.with_house_rules(challenge=random_challenge(chance, rules))
        start = deal(rules, number=seed + 1)
        assert_replays(start, solve(start, goal, Budget(None, nodes=10_000)))


@needs_speed
@pytest.mark.parametrize("pairing", Pairing)
def test_the_fullest_table_fits(pairing):
    rules = Rules(decks=2, stock_playable=True, pairing=pairing, win=Win.ALL_CARDS)
    layout = "/./".join([".".join("a" * 11)] * 5)
    rules = rules.with_house_rules(layout=layout, reserve=7, cells=2, waste_piles=3, passes=10)
    start = deal(rules, number=1)
    assert len(start.slots) == 64
    for goal in Goal:
        assert_replays(start, solve(start, goal, Budget(None, nodes=100_000)))


@needs_speed
@pytest.mark.parametrize("pairing", Pairing)
@pytest.mark.parametrize(
    "layout", ["/".join(["a.a.a.a"] * 16), "/./".join([".".join("a" * 16)] * 4)]
)
def test_the_largest_layouts_fit(layout, pairing):
    rules = Rules(decks=2, draw_count=1, stock_playable=True, pairing=pairing)
    start = deal(rules.with_house_rules(layout=layout, win=Win.ALL_CARDS), number=1)
    assert len(start.slots) == 64
    for goal in Goal:
        assert_replays(start, solve(start, goal, Budget(None, nodes=100_000)))


@pytest.mark.parametrize(
    ("field", "size", "named"),
    [("talon", 105, "104 cards in the stock"), ("slots", 65, "64 slots")],
)
def test_a_position_beyond_a_capacity_is_refused(field, size, named):
    with pytest.raises(InvalidError, match=named):
        solve(deal(number=1)._replace(**{field: (3 * FULL_DECK)[:size]}))


def test_the_best_score_of_a_winnable_challenge_is_that_of_a_win():
    rules = Rules(rows=1, draw_count=1, stock_playable=True, challenge=Challenge(rank=1, count=4))
    # To take the king would earn the row's 500 points, and end the game with an ace left.
    start = setup(rules, pyramid=["KS"], stock=["AS", "QS"])
    assert list(map(str, exact(start, Goal.BEST_SCORE).moves)) == ["draw", "waste+stock"]


@pytest.mark.parametrize("goal", Goal)
def test_a_won_position_needs_no_moves(goal):
    won = setup(Rules(rows=1), pyramid=[""], stock=["KS"])
    assert solve(won, goal, Budget(0)) == Solution(Verdict.WINNABLE, (), won.score, True)


@needs_speed
def test_the_best_score_can_be_the_top_one():
    assert exact(deal("relaxed-pyramid", number=1), Goal.BEST_SCORE).score == 1290


def test_the_best_score_leaves_a_king_at_the_apex_until_last():
    start = setup(Rules(rows=1), pyramid=["KS"], stock=["KH"])
    assert list(map(str, exact(start, Goal.BEST_SCORE).moves)) == ["draw", "waste", "0"]
    assert list(map(str, exact(start, Goal.FEWEST_MOVES).moves)) == ["0"]


def test_only_the_best_score_has_a_line_for_a_lost_deal():
    start = deal(number=11)
    lost = Solution(Verdict.UNWINNABLE, (), 0, True)
    assert exact(start) == exact(start, Goal.FEWEST_MOVES) == lost
    best = exact(start, Goal.BEST_SCORE)
    assert best.verdict is Verdict.UNWINNABLE
    assert best.score > 0


@needs_speed
@pytest.mark.parametrize("goal", Goal)
def test_a_win_must_fit_in_the_moves_that_are_left(goal):
    start = deal(number=2)  # Its shortest win has 34 moves.
    assert len(exact(start._replace(move_count=MAX_MOVES - 34), goal).moves) == 34
    assert exact(start._replace(move_count=MAX_MOVES - 33), goal).verdict is Verdict.UNWINNABLE


def test_the_longest_talon_is_played_to_its_last_card():
    cards = names(sorted(2 * FULL_DECK))  # In order of rank, so that the pairs nest.
    rules = Rules(rows=1, decks=2, draw_count=1, passes=1, stock_playable=True, win=Win.ALL_CARDS)
    start = setup(rules, pyramid=[""], stock=cards)
    assert len(start.stock) == 104
    assert len(exact(start, Goal.FEWEST_MOVES).moves) == 48 + 48 + 8


@needs_speed
def test_threads_do_not_disturb_each_other():
    deals = [deal(number=number) for number in range(1, 61)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(exact, deals)) == list(map(exact, deals))


@needs_speed
def test_a_line_that_idles_under_a_target_is_cut_to_what_one_call_can_apply():
    scoring = Scoring(layout_card=10_000, move_cost=1)
    rules = Rules(layout="a.a", scoring=scoring, challenge=Challenge(score=1))
    # Ten thousand moves would pay for the first king, and let the second count too.
    start = setup(rules, pyramid=["KC", "KD"], stock="6C 7C")
    solution = solve(start, Goal.BEST_SCORE, Budget(None))
    assert (len(solution.moves), solution.score, solution.optimal) == (1, 9999, False)
