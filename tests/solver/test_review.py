import pytest
from hypothesis import given, settings

from kingtut import DRAW, REDEAL, IllegalMoveError, Rules, deal, play, remove
from kingtut.solver import Budget, Review, Solution, Verdict, analysis, rate_moves, review, solve
from tests.strategies import deal_numbers, random_game


def verdict(position):
    return solve(position, budget=Budget(None)).verdict


@settings(max_examples=40)
@given(deal_numbers)
def test_each_legal_move_is_rated_by_where_it_leads(number):
    position = random_game(Rules(rows=6), number, number % 30)[0][-1]
    assert [(rating.move, rating.verdict) for rating in rate_moves(position, Budget(None))] == [
        (move, verdict(play(position, move))) for move in position.legal_moves
    ]


def test_a_hard_move_leaves_the_others_their_share(monkeypatch):
    position = deal("cheops", number=1)
    first, *others = (play(position, move) for move in position.legal_moves)

    def costly(after, _goal, budget):
        enough = after != first and budget.nodes_left >= 900
        budget.charge(900 if enough else budget.nodes_left)
        return Solution(Verdict.WINNABLE if enough else Verdict.UNKNOWN, (), 0, False)

    monkeypatch.setattr(analysis, "solve", costly)
    ratings = rate_moves(position, Budget(None, nodes=1000 * (len(others) + 1)))
    assert len(others) > 1
    assert [r.verdict for r in ratings] == [Verdict.UNKNOWN] + [Verdict.WINNABLE] * len(others)


def test_with_no_time_every_move_is_still_listed():
    position = deal(number=1)
    ratings = rate_moves(position, Budget(0))
    assert [rating.move for rating in ratings] == position.legal_moves
    assert Verdict.UNKNOWN in {rating.verdict for rating in ratings}


def test_review_names_the_first_move_after_which_the_game_is_lost():
    thrown = 0
    for number in range(1, 41):
        positions, moves = random_game(Rules(rows=6), number, 50)
        verdicts = [verdict(position) for position in positions]
        found = review(positions[0], moves, Budget(None))
        if verdicts[0] is verdicts[-1]:
            assert found == Review(verdicts[0], None, None, True)
            continue
        thrown += 1
        index = verdicts.index(Verdict.UNWINNABLE) - 1
        assert found == Review(Verdict.WINNABLE, index, found.better_move, True)
        assert verdict(play(positions[index], found.better_move)) is Verdict.WINNABLE
    assert 10 < thrown < 40


def test_a_won_game_and_an_unplayed_one_have_no_losing_move():
    start = deal(number=1)
    for moves in (solve(start).moves, []):
        assert review(start, moves) == Review(Verdict.WINNABLE, None, None, True)


def test_two_thousand_moves_are_reviewed():
    positions, moves = random_game(Rules(), 1, 60)
    short = review(positions[0], moves, Budget(None))
    long = review(positions[0], ([DRAW] * 8 + [REDEAL]) * 215 + moves, Budget(None))
    assert long.losing_move_index == short.losing_move_index + 9 * 215


@pytest.mark.parametrize("nodes", [0, 1, 10, 100, 1000, 10_000])
def test_a_review_that_runs_out_says_so_and_blames_no_move(nodes):
    positions, moves = random_game(Rules(), 1, 60)
    found = review(positions[0], moves, Budget(None, nodes=nodes))
    if found.complete:
        assert nodes
        assert found.losing_move_index == review(positions[0], moves).losing_move_index
    else:
        assert found.verdict is not Verdict.UNWINNABLE
        assert (found.losing_move_index, found.better_move) == (None, None)


def test_an_illegal_move_is_refused_with_its_index():
    with pytest.raises(IllegalMoveError) as refusal:
        review(deal(number=1), [DRAW, DRAW, remove(0, 1)])
    assert (refusal.value.reason, refusal.value.move_index) == ("CARD_COVERED", 2)
