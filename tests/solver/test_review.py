import random
from dataclasses import astuple
from functools import partial
from itertools import takewhile

import pytest
from hypothesis import given, settings

from bench.deals import first_legal_moves
from kingtut import (
    DRAW,
    REDEAL,
    Challenge,
    IllegalMoveError,
    Rules,
    Status,
    deal,
    play,
    remove,
    setup,
)
from kingtut.solver import Budget, Review, Solution, Verdict, rate_moves, review, solve
from kingtut.solver.advice import rating, reviews
from tests.solver.reference import exhaust, level_endgame, table_endgame
from tests.strategies import deal_numbers, random_game

CHALLENGES = [(), ("cards", "moves"), ("kings",), ("score",), ("score", "moves"), ("moves",)]
ENDGAMES = {
    **{"-".join(parts): partial(level_endgame, parts=parts, most_cards=10) for parts in CHALLENGES},
    **{
        table: partial(table_endgame, table=table, parts=(), most_cards=8)
        for table in ("piles", "reserve", "cells")
    },
    "scoring": partial(table_endgame, table="scoring", parts=("score",), most_cards=8),
}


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

    monkeypatch.setattr(rating, "solve", costly)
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
    assert (found.winnable_after is not None) == (found.verdict is Verdict.WINNABLE)
    if found.winnable_after is not None:
        assert verdict(positions[found.winnable_after]) is Verdict.WINNABLE


def test_an_illegal_move_is_refused_with_its_index():
    with pytest.raises(IllegalMoveError) as refusal:
        review(deal(number=1), [DRAW, DRAW, remove(0, 1)])
    assert (refusal.value.reason, refusal.value.move_index) == ("CARD_COVERED", 2)


def is_winnable(position):
    return exhaust(position)[0] is not None


@pytest.mark.parametrize("kind", ENDGAMES)
def test_ratings_under_any_rules_equal_an_unpruned_search(kind):
    for seed in range(15):
        position = ENDGAMES[kind](seed)
        assert [(r.move, r.verdict) for r in rate_moves(position, Budget(None))] == [
            (move, Verdict.WINNABLE if is_winnable(play(position, move)) else Verdict.UNWINNABLE)
            for move in position.legal_moves
        ]


@pytest.mark.parametrize("kind", ENDGAMES)
def test_reviews_under_any_rules_equal_an_unpruned_search(kind):
    thrown = 0
    for seed in range(80):
        chance, positions, moves = random.Random(seed), [ENDGAMES[kind](seed)], []
        while len(moves) < 15 and (legal := positions[-1].legal_moves):
            moves.append(chance.choice(legal))
            positions.append(play(positions[-1], moves[-1]))
        kept = len(list(takewhile(is_winnable, positions)))
        found = review(positions[0], moves, Budget(None))
        assert found.complete
        assert found.verdict is (Verdict.WINNABLE if kept else Verdict.UNWINNABLE)
        assert found.winnable_after == (kept - 1 if kept else None)
        if 0 < kept < len(positions):
            thrown += 1
            assert found.losing_move_index == kept - 1
            assert is_winnable(play(positions[kept - 1], found.better_move))
        else:
            assert (found.losing_move_index, found.better_move) == (None, None)
    assert thrown


def test_a_king_can_be_the_move_that_loses_a_challenge():
    rules = Rules(layout="a.a.a", challenge=Challenge(rank=1, count=1, move_limit=1))
    start = setup(rules, pyramid=["KC", "AC", "QC"], stock="AD AH AS QD QH QS")
    lost = play(start, "0")
    assert lost.status is Status.LOST
    assert review(start, ["0"]) == Review(Verdict.WINNABLE, 0, remove(1, 2), True)
    assert review(lost, []) == Review(Verdict.UNWINNABLE, None, None, True)
    assert rate_moves(lost) == []


def test_a_review_that_meets_hard_positions_says_how_far_the_win_lasts(monkeypatch):
    positions, moves = random_game(Rules(), 1, 60)
    blamed = review(positions[0], moves, Budget(None)).losing_move_index

    def hard_once_lost(position, goal, budget):
        if blamed < position.move_count < len(moves):
            return Solution(Verdict.UNKNOWN, (), 0, False)
        return solve(position, goal, budget)

    monkeypatch.setattr(reviews, "solve", hard_once_lost)
    found = review(positions[0], moves, Budget(None))
    assert found == Review(Verdict.WINNABLE, None, None, False)
    assert found.winnable_after == blamed


def test_moves_that_follow_a_found_line_need_no_search(monkeypatch):
    start = deal(number=1)
    moves = solve(start).moves[:-1]
    searched = []

    def hard_but_for_the_deal(position, goal, budget):
        searched.append(position.move_count)
        return solve(position, goal, budget if position == start else Budget(0))

    monkeypatch.setattr(reviews, "solve", hard_but_for_the_deal)
    found = review(start, moves, Budget(None))
    assert (found.complete, found.winnable_after) == (True, len(moves))
    assert searched == [len(moves), 0]


def test_a_review_is_still_its_four_fields():
    found = review(deal(number=1), [])
    assert found.winnable_after == 0
    assert astuple(found) == (Verdict.WINNABLE, None, None, True)
    assert {found} == {Review(*astuple(found))}


@pytest.mark.parametrize("number", [2, 4, 5, 7])
def test_slow_reviews_of_double_pyramid_are_complete(number):
    start = deal("double-pyramid", number=number)
    assert review(start, first_legal_moves(start), Budget(None, nodes=4_000_000)).complete
