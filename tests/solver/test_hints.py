import random
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kingtut import (
    DRAW,
    VARIANTS,
    Challenge,
    IllegalMoveError,
    Pairing,
    Rules,
    Scoring,
    Status,
    deal,
    play,
    remove,
    replay,
    setup,
)
from kingtut.rules.variants import VARIANTS_BY_ID
from kingtut.solver import Budget, Goal, Hint, HintReason, Verdict, hint, solve
from kingtut.solver.advice import guessing, hints
from tests import vectors
from tests.solver.reference import exhaust, level_endgame, table_endgame
from tests.strategies import (
    any_level,
    deal_numbers,
    house_rules,
    levels,
    random_game,
    tables,
    with_unseen_cards_shuffled,
)


def follow(position, budgets=lambda: None, **options):
    """Play the hints to the end, and fail if a position comes round again."""
    met, reasons = set(), []
    while not position.is_won:
        passes = position.pass_number if position.rules.passes else min(position.pass_number, 2)
        key = position.slots, position.talon, position.cursor, str(position.piles), passes
        assert key not in met
        met.add(key)
        advice = hint(position, budget=budgets(), **options)
        reasons.append(advice.reason)
        assert (advice.move is None) == (advice.reason is HintReason.UNWINNABLE)
        if advice.move is None:
            break
        position = play(position, advice.move)
    return position, reasons


@pytest.mark.usefixtures("quick_guesses")
@settings(max_examples=120)
@given(any_level, deal_numbers, st.integers(0, 40))
def test_unseen_cards_never_change_a_hint(rules, number, length):
    position = random_game(rules, number, length)[0][-1]
    if not position.is_won:
        twin = with_unseen_cards_shuffled(position, random.Random(number))
        assert hint(twin) == hint(position)


@pytest.mark.usefixtures("quick_guesses")
def test_seeing_all_does_use_unseen_cards():
    chance = random.Random(1)
    twins = [with_unseen_cards_shuffled(deal(number=1), chance) for _ in range(40)]
    assert {hint(twin) for twin in twins} == {Hint(DRAW, HintReason.EXPLORES_STOCK)}
    assert len({hint(twin, see_all=True) for twin in twins}) > 1


def test_hints_win_exactly_the_winnable_king_tut_deals():
    for number, fewest in enumerate(vectors.load("solutions")[0]["fewestMoves"][:16], 1):
        end, reasons = follow(deal(number=number))
        assert end.is_won == (fewest is not None)
        assert reasons[:8] == [HintReason.EXPLORES_STOCK] * 8
        assert set(reasons[8:]) == {HintReason.KEEPS_WIN if fewest else HintReason.UNWINNABLE}


@pytest.mark.parametrize("rules", [Rules(), Rules(rows=2), VARIANTS["pyramid"].rules])
def test_exact_hints_do_not_wander(rules):
    start = deal(rules, number=28)
    fewest = len(solve(start, Goal.FEWEST_MOVES, Budget(None)).moves)
    assert 0 < fewest <= follow(start, see_all=True)[0].move_count <= fewest + 2


def test_stops_that_each_wait_for_another_do_not_loop(monkeypatch):
    def always_a_lap_first(position, goal, budget):
        found = solve(position, Goal.WIN, budget)
        if goal is Goal.WIN or position.cursor % 3:
            return found
        lap, stop = [], position
        while not lap or stop.cursor != position.cursor:
            lap.append(stop.legal_moves[-1])
            stop = play(stop, lap[-1])
        return replace(found, moves=(*lap, *found.moves))

    monkeypatch.setattr(hints, "solve", always_a_lap_first)
    assert follow(deal(number=1))[0].is_won


@pytest.mark.system
def test_hints_win_every_winnable_deal_of_the_first_few_hundred():
    for number in range(1, 301):
        winnable = solve(deal(number=number), budget=Budget(None)).verdict is Verdict.WINNABLE
        assert follow(deal(number=number))[0].is_won == winnable


@pytest.mark.usefixtures("quick_guesses")
@settings(max_examples=150)
@given(
    house_rules(4) | levels(4, 12) | tables(4, 12), deal_numbers, st.integers(0, 40), st.booleans()
)
def test_a_hint_claims_only_what_is_true(rules, number, length, see_all):
    position = random_game(rules, number, length)[0][-1]
    if position.is_won:
        return
    advice = hint(position, see_all=see_all)
    before = solve(position, budget=Budget(None, nodes=20_000)).verdict
    if advice.move is None:
        assert before is not Verdict.WINNABLE
        return
    after = solve(play(position, advice.move), budget=Budget(None, nodes=20_000)).verdict
    if advice.reason is HintReason.KEEPS_WIN:
        assert after is not Verdict.UNWINNABLE
    elif advice.reason is HintReason.EXPLORES_STOCK:
        assert advice.move == DRAW
        assert (before, after) != (Verdict.WINNABLE, Verdict.UNWINNABLE)


@settings(max_examples=120)
@given(
    house_rules(max_rows=6) | levels(6, 20, max_moves=2000) | tables(6, 20, max_moves=2000),
    deal_numbers,
    st.sampled_from([1, 10, 40, 5000]),
    st.booleans(),
)
def test_hints_never_loop_wherever_the_nodes_run_out(rules, number, nodes, see_all):
    endless = rules if rules.waste_piles > 1 else replace(rules, passes=0)
    start = random_game(endless, number, number % 20)[0][-1]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(hints, "_EXACT_NODES", nodes)
        patch.setattr(hints, "_SHORTENING_NODES", number % 300)
        patch.setattr(guessing, "_SAMPLES", 2)
        patch.setattr(guessing, "_TRIAL_NODES", 100)
        patch.setattr(guessing, "_SOLVING_NODES", 100)
        end, reasons = follow(start, see_all=see_all)
    assert end.is_won or reasons[-1] is HintReason.UNWINNABLE


@pytest.mark.usefixtures("quick_guesses")
@pytest.mark.parametrize("number", range(1, 9))
def test_hints_never_loop_when_some_are_cut_short(number):
    chance = random.Random(number)
    end, reasons = follow(deal(number=number), lambda: Budget(chance.choice([0, None])))
    assert end.is_won or reasons[-1] is HintReason.UNWINNABLE


@pytest.mark.usefixtures("quick_guesses")
@pytest.mark.parametrize("variant", VARIANTS_BY_ID)
def test_hints_play_every_variant_to_its_end(variant):
    end, _ = follow(deal(variant, number=2))
    assert end.is_won or solve(end).verdict is Verdict.UNWINNABLE


@pytest.mark.parametrize("number", [7, 8])
def test_guesses_do_not_idle_away_plentiful_passes(number):
    rules = replace(VARIANTS["dark-pyramid"].rules, passes=100)
    assert follow(deal(rules, number=number))[0].pass_number < 20


def test_a_hint_minds_the_move_limit():
    position = setup(Rules(rows=1), pyramid=["6S"], stock=["7H"], move_count=999_999)
    assert hint(position, see_all=True).reason is HintReason.UNWINNABLE


def test_a_search_that_runs_out_gives_a_guess_and_says_so(monkeypatch):
    monkeypatch.setattr(hints, "_EXACT_NODES", 1)
    position = deal(number=1)
    advice = hint(position, see_all=True)
    assert advice.reason is HintReason.BEST_GUESS
    assert advice.move in position.legal_moves


@pytest.mark.parametrize("passes", [0, 1])
def test_a_guess_among_hundreds_of_moves_keeps_to_its_nodes(passes):
    wide = "a/a/a/a/./" + "/./".join([".".join("a" * 16)] * 3)
    rules = Rules(layout=wide, decks=2, pairing=Pairing.NEIGHBORS, passes=passes, face_down=True)
    position = deal(rules, number=1)
    while not passes and not position.has_seen_stock:
        position = play(position, DRAW)
    budget = Budget(None, nodes=10**9)
    assert len(position.legal_moves) > 200
    assert hint(position, budget=budget).reason is HintReason.BEST_GUESS
    # A trial is never broken off, and one game here can take two million nodes.
    assert 10**9 - budget.nodes_left < 3_000_000


def test_a_servers_memory_does_not_change_its_hints(monkeypatch):
    offered = set()

    def noting_memory(position, goal, budget):
        offered.add(budget.memory)
        return solve(position, goal, budget)

    monkeypatch.setattr(hints, "solve", noting_memory)
    for megabytes in (64, 256, 4096):
        hint(deal(number=1), see_all=True, budget=Budget(None, memory=megabytes * 2**20))
    assert offered == {64 * 2**20}


@pytest.mark.parametrize(
    ("variant", "deals", "at_least"),
    [("double-pyramid", 40, 28), ("cheops", 40, 19), ("dark-pyramid", 100, 46)],
)
@pytest.mark.system
def test_guesses_win_their_share(variant, deals, at_least):
    ends = [follow(deal(variant, number=number))[0] for number in range(1, deals + 1)]
    assert sum(end.is_won for end in ends) >= at_least


def test_a_cancelled_hint_is_a_guess():
    budget = Budget()
    budget.cancel()
    assert hint(deal(number=1), see_all=True, budget=budget).reason is HintReason.BEST_GUESS


def test_a_winning_move_comes_before_exploring():
    position = setup(Rules(rows=1), pyramid=["KC"], stock="AC QC 2C JC")
    assert hint(position) == Hint(position.legal_moves[0], HintReason.KEEPS_WIN)


def test_a_stuck_game_has_no_hint_though_cards_are_face_down():
    rules = Rules(rows=2, face_down=True)
    position = setup(rules, pyramid=["QC", "AC", "2C"], waste="JC 3C TC", pass_number=2)
    assert position.status is Status.STUCK
    assert hint(position) == Hint(None, HintReason.UNWINNABLE)


def test_a_won_game_is_refused():
    won = replay(deal(number=1), solve(deal(number=1)).moves)
    with pytest.raises(IllegalMoveError) as refusal:
        hint(won)
    assert refusal.value.reason == "GAME_OVER"


def test_a_lost_challenge_has_no_hint():
    lost = play(deal(Rules(challenge=Challenge(move_limit=1)), number=1), DRAW)
    assert lost.status is Status.LOST
    assert hint(lost) == hint(lost, see_all=True) == Hint(None, HintReason.UNWINNABLE)


def test_draws_are_not_free_where_moves_are_counted():
    rules = Rules(challenge=Challenge(rank=1, count=4, move_limit=12))
    assert hint(deal(rules, number=1)).reason is HintReason.BEST_GUESS


def test_with_moves_to_spare_hints_look_through_the_stock_and_then_win():
    for number in range(1, 8):
        start = deal(Rules(challenge=Challenge(move_limit=100)), number=number)
        assert hint(start) == Hint(DRAW, HintReason.BEST_GUESS)
        winnable = solve(start, budget=Budget(None)).verdict is Verdict.WINNABLE
        assert follow(start)[0].is_won == winnable


@pytest.mark.usefixtures("quick_guesses")
def test_a_guess_leaves_a_king_that_would_waste_the_last_moves():
    rules = Rules(layout="a.a.a.a.a", challenge=Challenge(rank=1, count=2, move_limit=2))
    position = setup(rules, pyramid=["KC", "AC", "QC", "AD", "QD"], stock="AH AS QH QS")
    end, reasons = follow(position)
    assert (end.is_won, reasons) == (True, [HintReason.BEST_GUESS, HintReason.KEEPS_WIN])


def test_an_unseen_automatic_king_is_no_proof_of_a_win():
    challenge = Challenge(rank=13, count=4)
    rules = Rules(layout="a/a/a.a", face_down=True, auto_kings=True, challenge=challenge)
    # With the two face-down cards in the other order, taking the pair would free the last king.
    position = setup(rules, pyramid=["KC", "2C", "6C", "7C"], waste=["JC"])
    assert hint(position) == Hint(remove(2, 3), HintReason.BEST_GUESS)


@pytest.mark.parametrize("move_limit", [30, 60, 2000])
def test_hints_that_see_all_meet_every_challenge_that_can_be_met(move_limit):
    rules = Rules(challenge=Challenge(rank=1, count=4, move_limit=move_limit))
    starts = [deal(rules, number=number) for number in range(1, 9)]
    winnable = [solve(start, budget=Budget(None)).verdict is Verdict.WINNABLE for start in starts]
    assert any(winnable)
    assert [follow(start, see_all=True)[0].is_won for start in starts] == winnable


@pytest.mark.parametrize("parts", [(), ("cards", "moves"), ("kings",), ("score", "moves")])
def test_hints_that_see_all_win_exactly_the_endgames_that_can_be_won(parts):
    for seed in range(30):
        start = level_endgame(seed, parts, 10)
        assert follow(start, see_all=True)[0].is_won == (exhaust(start)[0] is not None)


@pytest.mark.parametrize("table", ["piles", "reserve", "cells", "scoring"])
@pytest.mark.parametrize("parts", [(), ("cards", "moves"), ("score",)], ids="-".join)
def test_hints_that_see_all_win_exactly_the_tables_that_can_be_won(table, parts):
    for seed in range(20):
        start = table_endgame(seed, table, parts, 8)
        assert follow(start, see_all=True)[0].is_won == (exhaust(start)[0] is not None)


@pytest.mark.usefixtures("quick_guesses")
@pytest.mark.parametrize("cells", [0, 1])
@pytest.mark.parametrize("see_all", [False, True])
def test_hints_do_not_go_round_for_ever_where_laps_cost_points(cells, see_all):
    scoring = Scoring(removal=20, move_cost=1, redeal_cost=5)
    rules = Rules(rows=5, cells=cells, scoring=scoring, challenge=Challenge(score=150))
    ends = [follow(deal(rules, number=number), see_all=see_all)[0] for number in range(1, 9)]
    assert any(end.is_won for end in ends)


@pytest.mark.parametrize(
    ("scoring", "reason"),
    [
        (Scoring(win=[50], stock_card=5), HintReason.EXPLORES_STOCK),
        (Scoring(win=[50, 20]), HintReason.BEST_GUESS),
        (Scoring(redeal_cost=1), HintReason.BEST_GUESS),
    ],
)
def test_a_look_through_the_stock_is_called_free_only_if_it_costs_no_points(scoring, reason):
    assert hint(deal(Rules(scoring=scoring), number=1)) == Hint(DRAW, reason)


@pytest.mark.parametrize("number", [5, 6])
def test_guesses_do_not_use_up_the_passes_before_a_store(number):
    rules = Rules(waste_piles=3, passes=10, cells=1, face_down=True)
    assert follow(deal(rules, number=number))[0].pass_number < 7


def test_hints_store_a_card_where_too_few_moves_are_left_to_plan_a_lap():
    rules = Rules(rows=4, draw_count=2, face_down=True, cells=2)
    pyramid = ["JC", "7H", "6H", "7S", "", "", "6C", *[""] * 5]
    assert follow(setup(rules, pyramid=pyramid, waste="2C", move_count=990_000))[0].is_won
