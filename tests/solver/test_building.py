import statistics
from collections import Counter
from itertools import pairwise

import pytest
from hypothesis import given, settings

from kingtut import ALL_VARIANTS, DRAW, IllegalMoveError, Rules, find_variant, replay
from kingtut.rules.cards import FULL_DECK, rank_of
from kingtut.rules.deals import dealt, lay_out, numbered_deck
from kingtut.solver import Budget, Verdict, solve
from kingtut.solver.dealing import building
from kingtut.solver.playout.players import Player, count_wins
from kingtut.solver.table.table import Table
from tests.strategies import any_level, deal_numbers

COLUMN = "/".join("a" * 16)


def build(rules, seed=b"", attempts=building.ATTEMPTS):
    builder = building.Builder(rules)
    return next(filter(None, (builder.attempt(seed, number) for number in range(attempts))), None)


@settings(max_examples=60)
@given(any_level, deal_numbers)
def test_any_level_that_a_simple_player_wins_gets_a_whole_winnable_deck(rules, number):
    # A deck comes back only after the rules engine has replayed its win.
    deck = build(rules, str(number).encode(), attempts=5000)
    if deck is None:
        table = Table(dealt(rules, numbered_deck(number, rules.decks)))
        assert not any(count_wins(table, player, 20) for player in Player)
    else:
        assert sorted(deck) == sorted(FULL_DECK * rules.decks)
        found = solve(lay_out(rules, deck), budget=Budget(None, nodes=3000))
        assert found.verdict is not Verdict.UNWINNABLE


@pytest.mark.parametrize(
    ("variant", "house_rules", "targets", "fewest"),
    [
        ("king-tut", {}, {}, 15),  # The apex has no partner in the pyramid: two kings, 13 pairs.
        ("king-tut", {"auto_kings": True}, {}, 12),
        ("king-tut", {}, {"rank": 1, "count": 4}, 4),
        ("king-tut", {}, {"rank": 13, "count": 4}, 4),
        ("king-tut", {}, {"score": 1290}, 36),  # 28 removals and 8 draws.
        ("king-tut", {"layout": COLUMN, "cover_pairs": True}, {}, 8),
        ("king-tut", {"layout": COLUMN, "cells": 1}, {}, 16),
        ("pyramid-seven", {}, {}, 15),
        ("cheops", {}, {"rank": 7, "count": 4}, 2),
        ("cheops", {}, {}, 26),
        ("pharaohs", {}, {}, 28),
        ("double-pyramid", {}, {"rank": 2, "count": 8}, 8),
    ],
)
def test_the_tightest_challenge_that_can_be_met_has_a_deal(variant, house_rules, targets, fewest):
    def rules(move_limit):
        challenge = {**targets, "move_limit": move_limit}
        return find_variant(variant).rules.with_house_rules(challenge=challenge, **house_rules)

    start = lay_out(rules(fewest), build(rules(fewest)))
    assert replay(start, solve(start, budget=Budget(None)).moves).is_won
    assert build(rules(fewest - 1), attempts=4200) is None


def test_a_deal_that_its_own_game_does_not_win_is_never_dealt(monkeypatch):
    monkeypatch.setattr(building, "_fill_in", lambda *_: numbered_deck(1, 1))
    with pytest.raises(IllegalMoveError):
        build(Rules())
    with pytest.raises(AssertionError, match="not won"):
        building.verified(Rules(), numbered_deck(1, 1), [DRAW])


@pytest.mark.parametrize("variant", ["king-tut", "triangle", "giza"])
def test_built_deals_look_much_like_shuffles(variant):
    rules = ALL_VARIANTS[variant].rules
    built = [build(rules, bytes([seed])) for seed in range(100)]
    shuffles = [numbered_deck(number, 1) for number in range(1, 101)]

    def partners_side_by_side(deck):
        return sum(rank_of(one) + rank_of(other) == 13 for one, other in pairwise(deck))

    def opening_moves(deck):
        return len(lay_out(rules, deck).legal_moves)

    for measure in (partners_side_by_side, opening_moves):
        assert statistics.mean(map(measure, built)) < 1.6 * statistics.mean(map(measure, shuffles))
    for cards in zip(*built, strict=True):
        ranks = Counter(map(rank_of, cards))
        assert len(ranks) >= 12
        assert max(ranks.values()) < 40
