"""No shortcut of either search changes an answer: each agrees with a search that takes none.

Each family fixes the rules under which some shortcuts apply, and leaves the rest to chance.
"""

import random
from itertools import cycle, islice

import pytest

from kingtut import Challenge, Pairing, Rules, Scoring, Win, deal, play, setup
from kingtut.rules.variants import VARIANTS_BY_ID
from kingtut.solver import Budget, solve
from tests.solver.reference import CHALLENGES, check, endgame, level_endgame, table_endgame
from tests.strategies import random_rules

SUMS, NEIGHBORS = {"pairing": Pairing.SUM_13}, {"pairing": Pairing.NEIGHBORS}
ALL_CARDS = {"win": Win.ALL_CARDS}

FAMILIES = {
    "any rules": {},
    "buried and forgotten cards": SUMS | {"stock_playable": False, "win": Win.PYRAMID},
    "packets that never shift": SUMS | {"stock_playable": False, "draw_count": 2, "rows": 3},
    "dominated cursors and passes": {"passes": 3, "draw_count": 2},
    "automatic kings": SUMS | {"auto_kings": True},
    "kings drawn singly": SUMS | {"draw_count": 1, "auto_kings": False},
    "cover pairs": {"cover_pairs": True},
    "neighbors": NEIGHBORS,
    "matched neighbors": NEIGHBORS | ALL_CARDS | {"passes": 2},
    "the last pass": ALL_CARDS | {"passes": 1, "stock_playable": True},
    "nested talon pairs": ALL_CARDS | {"rows": 2, "stock_playable": True},
    "every card with the pyramid": ALL_CARDS | {"rows": 5, "stock_playable": False},
}


TABLES = {
    "piles": ("piles", {}),
    "a reserve": ("reserve", {}),
    "a reserve that is kept for last": ("reserve cells", SUMS | {"draw_count": 1}),
    "cells": ("cells", {}),
    "cells under the relaxation": ("cells", SUMS | {"passes": 1, "win": Win.PYRAMID}),
    "a scoring": ("scoring", {}),
    "a scoring with laps": ("scoring", SUMS | {"passes": 0}),
    "a scoring with kings drawn singly": ("scoring reserve", SUMS | {"draw_count": 1}),
    "everything": ("piles reserve cells scoring", {}),
}


def table_endgames(family, first_seed, count, most_cards):
    table, fixed = TABLES[family]
    # Cells multiply the positions that the unpruned search must visit.
    cards = most_cards - 2 * ("cells" in table)
    seeds = enumerate(islice(cycle(["", "", *CHALLENGES]), count), first_seed)
    return (table_endgame(seed, table, parts, cards, **fixed) for seed, parts in seeds)


def assert_agrees(positions):
    outcomes = set()
    for position in positions:
        try:
            outcomes.add(check(position))
        except AssertionError as error:
            error.add_note(repr(position))
            raise
    assert outcomes == {True, False}


@pytest.mark.parametrize("family", FAMILIES)
def test_endgames(family):
    assert_agrees(endgame(seed, 13, **FAMILIES[family]) for seed in range(200))


@pytest.mark.parametrize("family", FAMILIES)
def test_endgames_of_levels(family):
    seeds = enumerate(CHALLENGES * 25, 200 * list(FAMILIES).index(family))
    assert_agrees(level_endgame(seed, parts, 12, **FAMILIES[family]) for seed, parts in seeds)


@pytest.mark.parametrize("family", TABLES)
def test_endgames_of_tables(family):
    assert_agrees(table_endgames(family, 200 * list(TABLES).index(family), 120, 9))


def test_endgames_near_the_move_limit():
    assert_agrees(endgame(seed, 12, moves_left=seed % 16) for seed in range(400))


def slots(text):
    return [card.strip("-") for card in text.split()]


# Traps that chance lays only once in a thousand endgames.
RARE = {
    "a redeal is not free": setup(
        Rules(rows=5, decks=2, passes=2, stock_playable=True, win=Win.ALL_CARDS, auto_kings=True),
        pyramid=slots("2H - JH - - 2D - - - - - - - - -"),
        waste="2S JS JD",
        stock="JC 2C",
    ),
    "an automatic king ends a walk": setup(
        Rules(rows=4, decks=2, draw_count=2, auto_kings=True),
        pyramid=slots("3S - TD - - 3D - - - 3C"),
        waste="KC 7C TS TH TC",
        stock="KD 6C 3H",
    ),
    "the first mate is the wrong one": setup(
        Rules(rows=5, decks=2, draw_count=1, stock_playable=True, win=Win.ALL_CARDS),
        pyramid=slots("3S 7C 6D TD 3D 3H TH - - TS - - - - 7D"),
        stock="2C 3C JC 6C TC",
    ),
    "the waste's card is the one to keep, and not the reserve's": setup(
        Rules(layout="a/a/a/a", draw_count=2, reserve=1),
        pyramid=slots("6D 9C 8C 6C 7D"),
        waste="2C 7C",
        stock="JC 4C 3C 5C TC",
    ),
    "a cell brings two cards of the last pass together": setup(
        Rules(rows=1, passes=1, cells=2, **NEIGHBORS, **ALL_CARDS),
        pyramid=slots("3C - -"),
        stock="5C 5D 4C",
    ),
    "a king stays in the talon for a later pass's bonus": setup(
        Rules(rows=1, draw_count=1, scoring=Scoring(win=[20, 3, 100])),
        pyramid=["KS"],
        stock="KC KD",
    ),
    "a draw's cost puts the target off until a larger gain": setup(
        Rules(
            rows=2,
            draw_count=1,
            passes=3,
            challenge=Challenge(score=260),
            scoring=Scoring(removal=10, rows=[20, 5], move_cost=2),
        ),
        pyramid=slots("7D 7C 6D"),
        stock="6C KC",
    ),
    "so does the cost of storing a reserve card": setup(
        Rules(
            rows=3,
            reserve=2,
            cells=2,
            passes=1,
            challenge=Challenge(score=151),
            scoring=Scoring(removal=5, layout_card=3, rows=[20, 5], move_cost=2),
        ),
        pyramid=slots("KD - KC - - - KH - - -"),
    ),
}


@pytest.mark.parametrize("trap", RARE)
def test_rare_traps(trap):
    assert check(RARE[trap])


def test_a_lost_game_scores_all_that_its_last_moves_allow():
    scoring = Scoring(card=15, layout_card=2, rows=[20])
    rules = Rules(rows=2, draw_count=1, passes=1, stock_playable=True, scoring=scoring, **ALL_CARDS)
    rules = rules.with_house_rules(challenge=Challenge(move_limit=6))
    assert not check(setup(rules, pyramid=slots("3C TC -"), stock="KD QC 6D 6C KC 7C AC 7D"))


def test_small_pyramids_with_a_whole_talon():
    rules = (
        random_rules(
            random.Random(seed), rows=1 + seed % 2, decks=1, stock_playable=False, passes=seed % 3
        )
        for seed in range(30)
    )
    assert_agrees(deal(each, number=number) for number, each in enumerate(rules, 1))


def late_positions(rules, numbers, cards):
    """Positions that follow a winning line until few cards are left, and then stray from it."""
    for number in numbers:
        position, chance = deal(rules, number=number), random.Random(number)
        for move in solve(position, budget=Budget(None, nodes=30_000)).moves:
            position = play(position, move)
            if 52 * rules.decks - position.discard_count <= cards:
                for _ in range(3):
                    if position.legal_moves:
                        position = play(position, chance.choice(position.legal_moves))
                yield position
                break


def test_late_positions_of_the_variants():
    assert_agrees(
        position
        for variant in VARIANTS_BY_ID.values()
        for position in late_positions(variant.rules, range(1, 9), 16)
    )


@pytest.mark.system
@pytest.mark.parametrize("family", FAMILIES)
def test_larger_endgames(family):
    assert_agrees(endgame(seed, 18, **FAMILIES[family]) for seed in range(1000, 1400))


@pytest.mark.system
@pytest.mark.parametrize("family", FAMILIES)
def test_larger_endgames_of_levels(family):
    seeds = enumerate(CHALLENGES * 25, 10_000 + 500 * list(FAMILIES).index(family))
    assert_agrees(level_endgame(seed, parts, 16, **FAMILIES[family]) for seed, parts in seeds)
