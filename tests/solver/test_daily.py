import datetime
import json
import subprocess
import sys
from collections import OrderedDict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings

import kingtut
from kingtut import Challenge, KingTutError, Pairing, Rules, Scoring, Win, replay
from kingtut.rules.cards import names
from kingtut.rules.deals import dealt, lay_out, numbered_deck
from kingtut.rules.rule_set import RULE_NAMES
from kingtut.rules.variants import VARIANTS_BY_ID
from kingtut.solver import Budget, cached_daily_deck, daily_deck, solve
from kingtut.solver.dealing import building, frozen_search, pinned
from kingtut.solver.dealing.frozen_search import FrozenSearch
from kingtut.solver.playout.players import Player, count_wins
from kingtut.solver.table.table import Table
from tests import vectors
from tests.strategies import deal_numbers, house_rules, levels, tables

# These never change. If one fails, the code has changed the daily deals of past dates.
FROZEN, FROZEN_2, HOUSE_RULES, TABLES = (
    json.loads((Path(__file__).parents[1] / "frozen" / name).read_text())
    for name in ("daily.json", "daily-2.json", "daily-house-rules.json", "daily-tables.json")
)
QUICK = [vector for vector in FROZEN_2 if not vector.get("slow")]
SECRET = bytes(range(32))
DAY = datetime.date(2027, 1, 1)


@pytest.fixture(autouse=True)
def empty_cache(monkeypatch):
    monkeypatch.setattr(pinned, "_cache", OrderedDict())


def arguments(vector):
    date = datetime.date.fromisoformat(vector["date"])
    return bytes.fromhex(vector["secret"]), vector["tenant"], date, vectors.rules_of(vector)


def outcome(vector):
    return " ".join(names(daily_deck(*arguments(vector))))


@pytest.mark.parametrize("vector", FROZEN + QUICK, ids=lambda v: f"{vectors.label(v)}-{v['date']}")
def test_daily_deals_never_change(vector):
    assert outcome(vector) == vector["deck"]


@pytest.mark.parametrize("frozen", [HOUSE_RULES, TABLES], ids=["levels", "tables"])
def test_daily_deals_and_their_grading_never_change_under_any_mix_of_house_rules(frozen):
    for vector in frozen:
        assert outcome(vector) == vector["deck"], vector
        table = Table(dealt(vectors.rules_of(vector), daily_deck(*arguments(vector))))
        assert count_wins(table, Player.HASTY, 200) == vector["hastyWins"], vector


@pytest.mark.system
def test_a_day_on_which_every_shuffle_fails_has_a_built_deal():
    (vector,) = (vector for vector in FROZEN_2 if vector.get("slow"))
    assert outcome(vector) == vector["deck"]


@pytest.mark.parametrize("variant", VARIANTS_BY_ID)
def test_a_daily_deal_is_winnable(variant):
    vector = next(vector for vector in FROZEN + FROZEN_2 + TABLES if vector["variant"] == variant)
    start = kingtut.deal(vectors.rules_of(vector), deck=vector["deck"])
    assert replay(start, solve(start, budget=Budget(None)).moves).is_won


INTERPRETED = """
import pathlib, sys
from importlib.machinery import FileFinder, SourceFileLoader
for folder in map(str, pathlib.Path(sys.argv[1], "solver").iterdir()):
    sys.path_importer_cache[folder] = FileFinder(folder, (SourceFileLoader, [".py"]))
from kingtut.solver.dealing import blank_game, frozen_search
from kingtut.solver.table import table
from tests.solver.test_daily import FROZEN, QUICK, TABLES, outcome
assert all(module.__file__.endswith(".py") for module in (blank_game, frozen_search, table))
built = [vector for vector in QUICK if "challenge" in vector["houseRules"]]
step = int(sys.argv[2])
for vector in FROZEN[::step] + built[::step] + TABLES[:12:step]:
    assert outcome(vector) == vector["deck"], vector
"""


@pytest.mark.parametrize("step", [len(FROZEN), pytest.param(1, marks=pytest.mark.system)])
def test_the_interpreted_search_picks_the_same_deals(step):
    command = [sys.executable, "-c", INTERPRETED, kingtut.__path__[0], str(step)]
    subprocess.run(command, cwd=Path(__file__).parents[2], check=True)


@settings(max_examples=80)
@given(house_rules(max_rows=4) | levels(4, 12) | tables(4, 12), deal_numbers)
def test_the_frozen_search_wins_only_what_can_be_won(rules, number):
    rules, deck = replace(rules, challenge=None), numbered_deck(number, rules.decks)
    search = FrozenSearch(Table(dealt(rules, deck)))
    if search.attempt(2000):
        assert replay(lay_out(rules, deck), search.winning_moves()).is_won


def test_the_secret_the_tenant_the_date_and_every_rule_count():
    base = Rules(draw_count=1, stock_playable=True)
    changes = {"rows": 4, "decks": 2, "draw_count": 2, "passes": 9, "stock_playable": False}
    changes |= {"pairing": Pairing.NEIGHBORS, "win": Win.ALL_CARDS}
    changes |= dict.fromkeys(["face_down", "auto_kings", "cover_pairs"], True)
    changes |= {"layout": "/".join(["a.a"] * 7), "challenge": Challenge(move_limit=99)}
    changes |= {"reserve": 1, "cells": 1, "scoring": Scoring()}
    assert {*changes, "waste_piles"} == set(RULE_NAMES)
    in_threes = replace(base, draw_count=3, passes=3)
    challenges = [{"move_limit": 98}, {"score": 99}]
    challenges += [{"rank": rank, "count": count} for rank in (1, 2) for count in (1, 2)]
    calls = [
        (SECRET, "", DAY, base),
        (SECRET[::-1], "", DAY, base),
        (SECRET, "acme", DAY, base),
        (SECRET, "", DAY.replace(day=2), base),
        *((SECRET, "", DAY, replace(base, **{name: value})) for name, value in changes.items()),
        *((SECRET, "", DAY, replace(base, challenge=challenge)) for challenge in challenges),
        *((SECRET, "", DAY, replace(in_threes, waste_piles=piles)) for piles in (1, 3)),
        *((SECRET, "", DAY, replace(base, scoring=Scoring(win=win))) for win in ([1], [1, 2])),
    ]
    assert len({daily_deck(*call) for call in calls}) == len(calls)


def test_running_out_of_time_is_never_another_deck():
    budget = Budget()
    budget.cancel()
    with pytest.raises(KingTutError) as refusal:
        daily_deck(*arguments(FROZEN[0]), budget)
    assert refusal.value.reason == "SOLVER_BUSY"
    assert outcome(FROZEN[0]) == FROZEN[0]["deck"]


def test_the_cache_keeps_the_days_last_asked_for(monkeypatch):
    monkeypatch.setattr(pinned, "_CACHE_SIZE", 2)
    first, second, third = ((SECRET, "", DAY.replace(day=day), Rules(rows=3)) for day in (1, 2, 3))
    assert cached_daily_deck(*first) is None
    deck = daily_deck(*first)
    daily_deck(*second)
    assert daily_deck(*first, Budget(0)) == deck
    daily_deck(*third)
    assert (cached_daily_deck(*first), cached_daily_deck(*second)) == (deck, None)


def test_a_day_without_a_deal_is_remembered(monkeypatch):
    monkeypatch.setattr(pinned, "_PYRAMID_SHUFFLES", 3)
    monkeypatch.setattr(building, "ATTEMPTS", 3)
    call = SECRET, "", DAY, Rules(rows=1, win=Win.ALL_CARDS)
    for budget in (None, Budget(0)):
        with pytest.raises(KingTutError, match="no daily deal for 2027-01-01") as refusal:
            daily_deck(*call, budget)
        assert refusal.value.reason == "NO_WINNABLE_DEAL"
    assert cached_daily_deck(*call) is None


def test_threads_agree():
    with ThreadPoolExecutor(4) as pool:
        decks = list(pool.map(outcome, FROZEN[:3] * 4))
    assert decks == [vector["deck"] for vector in FROZEN[:3]] * 4


def test_the_number_of_candidates_and_their_steps_never_change():
    assert (pinned._PYRAMID_SHUFFLES, pinned._LAYOUT_SHUFFLES, building.ATTEMPTS) == (
        2000,
        200,
        20_000,
    )
    assert frozen_search.ATTEMPTS == ((400, 30), (2000, 10))


@pytest.mark.parametrize("challenge", [None, Challenge(rank=1, count=4)])
def test_the_picture_of_a_pyramid_has_the_deals_of_its_rows(challenge):
    by_rows, by_picture = (
        (SECRET, "", DAY, Rules(challenge=challenge, **shape))
        for shape in ({"rows": 3}, {"layout": "  a\n a a\na a a"})
    )
    deck = daily_deck(*by_picture)
    assert cached_daily_deck(*by_rows) == cached_daily_deck(*by_picture) == deck
    pinned._cache.clear()
    assert daily_deck(*by_rows) == deck


class Impatient(Budget):
    """A budget that is spent after it has been asked a number of times."""

    def __init__(self, looks):
        super().__init__(None)
        self.looks = looks

    @property
    def is_spent(self):
        self.looks -= 1
        return self.looks < 0


def test_an_interrupted_choice_goes_on_where_it_stopped():
    vector = next(vector for vector in QUICK if vector.get("afterShuffles"))
    reasons = []
    while not cached_daily_deck(*arguments(vector)) and len(reasons) < 2000:
        try:
            daily_deck(*arguments(vector), Impatient(50))
        except KingTutError as refusal:
            reasons.append(refusal.reason)
    assert set(reasons) == {"SOLVER_BUSY"}
    assert " ".join(names(cached_daily_deck(*arguments(vector)))) == vector["deck"]
