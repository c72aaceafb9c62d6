"""Hints and ratings for a position whose cards are not all known."""

import random
from itertools import permutations

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from kingtut import DRAW, InvalidError, PartlyKnown, Rules, deal, partly_known, play, setup
from kingtut.rules.partly_known import knowledge_of, written_out
from kingtut.solver import (
    Budget,
    Hint,
    HintReason,
    Solution,
    Verdict,
    hint,
    rate_deal,
    rate_moves,
    review,
    solve,
)
from kingtut.solver.advice import rating
from tests.solver.reference import endgame, exhaust, level_endgame, table_endgame
from tests.strategies import any_level, deal_numbers, hideable, random_game

ENDGAMES = {
    "plain": lambda seed: endgame(seed, 8),
    "cover-pairs": lambda seed: endgame(seed, 8, cover_pairs=True, face_down=False),
    "challenge": lambda seed: level_endgame(seed, ("cards", "moves"), 8),
    "piles": lambda seed: table_endgame(seed, "piles", (), 7),
    "cells": lambda seed: table_endgame(seed, "cells", (), 6),
}


def with_unknown(position, places):
    return partly_known(**written_out(PartlyKnown(position, tuple(places))))


def every_way(position, unknown):
    cards, count = bytearray(position.slots + position.talon), len(position.slots)
    for order in permutations([cards[index] for index in unknown]):
        for index, card in zip(unknown, order, strict=True):
            cards[index] = card
        yield position._replace(slots=bytes(cards[:count]), talon=bytes(cards[count:]))


@pytest.mark.parametrize("kind", ENDGAMES)
def test_the_counts_are_those_of_brute_force(kind):
    for seed in range(30):
        position = ENDGAMES[kind](seed)
        places = hideable(position)
        unknown = random.Random(seed).sample(places, min(len(places), 2 + seed % 3))
        ways = list(every_way(position, unknown))
        moves = [m for m in position.legal_moves if all(m in way.legal_moves for way in ways)]
        expected = []
        for move in moves:
            wins = sum(exhaust(play(way, move))[0] is not None for way in ways)
            verdict = {0: Verdict.UNWINNABLE, len(ways): Verdict.WINNABLE}.get(
                wins, Verdict.UNKNOWN
            )
            expected.append((move, verdict, wins, len(ways)))
        ratings = rate_moves(with_unknown(position, unknown), Budget(None))
        assert [(r.move, r.verdict, r.winnable_in, r.arrangements) for r in ratings] == expected


def test_a_sample_is_always_the_same_and_proves_nothing():
    known = knowledge_of(deal("pyramid", number=2))
    ratings = rate_moves(known, Budget(None))
    assert ratings == rate_moves(known, Budget(None))
    assert {(r.verdict, r.winnable_in, r.arrangements) for r in ratings} == {
        (Verdict.UNKNOWN, 100, 100)
    }


def test_a_move_that_wins_is_proved_without_a_search():
    position = setup(Rules(rows=1), pyramid=["KS"], stock="AC QC 2C JC 3C TC")
    ratings = rate_moves(knowledge_of(position), Budget(0))
    assert [(str(r.move), r.verdict, r.arrangements) for r in ratings] == [
        ("0", Verdict.WINNABLE, 0),
        ("draw", Verdict.UNKNOWN, 0),
    ]


def test_unknown_cards_of_one_rank_take_one_search_and_give_a_proof():
    position = setup(Rules(rows=1, decks=2), pyramid=["KS"], stock="KC KC KD KD KH KH")
    once, often = Budget(None, nodes=10**6), Budget(None, nodes=10**6)
    plain, counted = rate_moves(position, once), rate_moves(knowledge_of(position), often)
    assert [r.verdict for r in counted] == [r.verdict for r in plain] == [Verdict.WINNABLE] * 2
    assert once.nodes_left == often.nodes_left < 10**6


def test_a_stubborn_arrangement_is_left_out_of_every_count(monkeypatch):
    position = deal(number=1)
    known = with_unknown(position, [49, 50, 51])
    stubborn = play(known.position, known.legal_moves[0])

    def costly(after, goal, budget):
        if after != stubborn:
            return solve(after, goal)
        budget.charge(budget.nodes_left)
        return Solution(Verdict.UNKNOWN, (), 0, False)

    monkeypatch.setattr(rating, "solve", costly)
    first, *others = rate_moves(known, Budget(None, nodes=10_000))
    assert {r.arrangements for r in (first, *others)} == {5}
    assert (first.verdict, others[-1].verdict) == (Verdict.UNKNOWN, Verdict.WINNABLE)
    assert others[-1].winnable_in == 5


@pytest.mark.usefixtures("quick_guesses")
@settings(max_examples=150)
@given(any_level, deal_numbers, st.integers(0, 60))
def test_a_hint_is_a_legal_move_whatever_the_unknown_cards_are(rules, number, length):
    position = random_game(rules, number, length)[0][-1]
    assume(not position.is_over)
    chance, places = random.Random(number), hideable(position)
    unknown = chance.sample(places, chance.randint(0, len(places)))
    try:
        move = hint(with_unknown(position, unknown)).move
    except InvalidError as refusal:
        assert rules.cover_pairs
        assert "may pair with the card that covers it" in refusal.message
        return
    if move is None:
        assert solve(position, budget=Budget(None, nodes=20_000)).verdict is not Verdict.WINNABLE
    else:
        assert move in position.legal_moves


def test_a_hint_goes_by_the_named_cards_on_any_pass():
    start = deal(number=1)
    later = start._replace(pass_number=2)
    stock = range(len(start.slots), len(start.slots) + len(start.talon))
    assert hint(with_unknown(start, [])).reason is HintReason.KEEPS_WIN
    assert hint(with_unknown(later, stock)) == Hint(DRAW, HintReason.EXPLORES_STOCK)


@pytest.mark.parametrize(
    "call", [solve, rate_deal, lambda known: review(known, []), lambda known: play(known, DRAW)]
)
def test_any_other_call_names_those_that_take_unknown_cards(call):
    with pytest.raises(InvalidError, match="`hint` and `rate_moves`") as refusal:
        call(knowledge_of(deal(number=1)))
    assert refusal.value.reason == "INVALID_POSITION"
