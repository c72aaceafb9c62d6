"""Fair deals, and the rating of a deal."""

import itertools
import json
import os
import pickle
import random
import subprocess
import sys
from collections import Counter

import pytest
from hypothesis import given, reject, settings

from kingtut import Challenge, KingTutError, Rules, Win, deal, play, replay
from kingtut.rules.deals import dealt, numbered_deck
from kingtut.rules.variants import VARIANTS_BY_ID
from kingtut.solver import (
    Budget,
    DealRating,
    Difficulty,
    Goal,
    Verdict,
    fair_deck,
    hint,
    rate_deal,
    solve,
)
from kingtut.solver.advice.following import moves_to_win_by_hints
from kingtut.solver.dealing import picking
from kingtut.solver.playout.players import Player, count_wins
from kingtut.solver.table.table import Table
from tests.strategies import deal_numbers, house_rules, levels, random_rules, tables

FOUR_ACES = Rules(challenge=Challenge(rank=1, count=4, move_limit=20))
ANOTHER_REPLICA = """
import json, pickle, sys
from kingtut import play
from kingtut.solver import Budget, hint

def moves(position):
    while not position.is_won:
        move = hint(position, budget=Budget(None, memory=2**30)).move
        position = play(position, move)
        yield str(move)

print(json.dumps([list(moves(start)) for start in pickle.load(sys.stdin.buffer)]))
"""


def winning_hints(position):
    moves = []
    while not position.is_won:
        moves.append(hint(position).move)
        assert moves[-1] is not None
        position = play(position, moves[-1])
    return moves


@pytest.mark.usefixtures("quick_guesses", "numbered_shuffles")
@settings(max_examples=60)
@given(house_rules(7) | levels(7, 28) | tables(7, 28), deal_numbers)
def test_hints_win_a_fair_deal_under_any_rules(rules, first):
    numbers = itertools.count(first)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(picking, "secret_deck", lambda decks, _: numbered_deck(next(numbers), decks))
        patch.setattr(picking, "_MOST_SHUFFLES", 20)
        patch.setattr(picking.building, "ATTEMPTS", 3)
        try:
            start = deal(rules, deck=fair_deck(rules, budget=Budget(None, nodes=500_000)))
        except KingTutError as refusal:
            assert refusal.reason == "NO_WINNABLE_DEAL"
            reject()
    assert replay(start, winning_hints(start)).is_won


@pytest.mark.usefixtures("numbered_shuffles")
def test_another_replica_gives_the_same_winning_hints():
    chance = random.Random(1)
    games = [FOUR_ACES, VARIANTS_BY_ID["dark-pyramid"].rules]
    games += [random_rules(chance, rows=4, decks=1, win=Win.PYRAMID) for _ in range(6)]
    starts = [deal(rules, deck=fair_deck(rules, budget=Budget(None))) for rules in games]
    output = subprocess.check_output(
        [sys.executable, "-c", ANOTHER_REPLICA],
        input=pickle.dumps(starts),
        env=os.environ | {"PYTHONHASHSEED": "12345"},
    )
    assert json.loads(output) == [list(map(str, winning_hints(start))) for start in starts]


@pytest.mark.system
@pytest.mark.usefixtures("numbered_shuffles")
@pytest.mark.parametrize("variant", VARIANTS_BY_ID)
def test_every_variant_has_fair_deals(variant):
    rules = VARIANTS_BY_ID[variant].rules
    start = deal(rules, deck=fair_deck(rules, budget=Budget(None)))
    assert replay(start, winning_hints(start)).is_won


@pytest.mark.usefixtures("numbered_shuffles")
@pytest.mark.parametrize("difficulty", Difficulty)
def test_a_fair_deal_has_the_grade_that_was_asked_for(difficulty):
    rules = VARIANTS_BY_ID["relaxed-pyramid"].rules
    deck = fair_deck(rules, difficulty, Budget(None))
    hasty_wins = count_wins(Table(dealt(rules, deck)), Player.HASTY, picking.GRADING_GAMES)
    assert picking.grade(rules, hasty_wins) is difficulty
    assert winning_hints(deal(rules, deck=deck))


def test_a_refusal_says_that_a_fair_deal_was_asked_for():
    with pytest.raises(KingTutError, match="No fair deal graded easy") as refusal:
        fair_deck(Rules(rows=1, win=Win.ALL_CARDS), Difficulty.EASY, Budget(0.05))
    assert refusal.value.reason == "NO_WINNABLE_DEAL"


def test_hints_that_were_cut_short_never_vouch_for_a_deal():
    start = deal(Rules(rows=3, passes=1), number=2)
    full = len(winning_hints(start))
    found = {moves_to_win_by_hints(start, Budget(None, nodes=4**power)) for power in range(13)}
    assert found == {None, full}


def test_a_rating_agrees_with_the_solver_and_the_hints():
    start = deal(number=1)
    rating = rate_deal(start, Budget(None))
    assert (rating.verdict, rating.complete) == (Verdict.WINNABLE, True)
    assert rating.fewest_moves == len(solve(start, Goal.FEWEST_MOVES, Budget(None)).moves)
    assert rating.fair_moves == len(winning_hints(start))
    assert rating == rate_deal(start, Budget(None))


def test_a_hopeless_deal_has_no_ease():
    start = deal(Rules(rows=1, win=Win.ALL_CARDS), number=1)
    assert rate_deal(start) == DealRating(Verdict.UNWINNABLE, None, None, 0, complete=True)


def test_a_deal_that_cannot_be_lost_has_full_ease():
    start = deal(Rules(rows=1), deck=" ".join(r + s for r in "KQJT98765432A" for s in "CDHS"))
    assert rate_deal(start) == DealRating(Verdict.WINNABLE, 1, 1, 1000, complete=True)


def test_a_rating_that_runs_out_of_time_is_incomplete():
    rating = rate_deal(deal("double-pyramid", number=239), Budget(0))
    assert rating == DealRating(Verdict.UNKNOWN, None, None, None, complete=False)


@pytest.mark.system
@pytest.mark.usefixtures("numbered_shuffles")
def test_ease_spreads_fair_king_tut_deals_out():
    starts = [deal(deck=fair_deck(Rules(), budget=Budget(None))) for _ in range(200)]
    eases = Counter(rate_deal(start, Budget(None)).ease for start in starts)
    assert max(eases.values()) <= 20
