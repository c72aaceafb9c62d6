import datetime
import json
from pathlib import Path

import pytest

import kingtut
from kingtut import KingTutError, Rules, replay
from kingtut.rules.cards import names
from kingtut.rules.variants import VARIANTS_BY_ID
from kingtut.solver import Budget, daily_deck, seeded_deck, solve
from tests import vectors

# These never change. If one fails, the code has changed the levels of every campaign.
FROZEN = json.loads((Path(__file__).parents[1] / "frozen/seeded-1.json").read_text("utf-8"))
SECRET = bytes(range(32))
SMALL = Rules(rows=3)


def test_seeded_deals_never_change():
    assert {vector["variant"] for vector in FROZEN} >= set(VARIANTS_BY_ID)
    for vector in FROZEN:
        secret, rules = bytes.fromhex(vector["secret"]), vectors.rules_of(vector)
        deck = seeded_deck(secret, vector["tenant"], vector["seed"], rules)
        assert " ".join(names(deck)) == vector["deck"], vector


def test_seeded_deals_are_winnable():
    for vector in FROZEN:
        start = kingtut.deal(vectors.rules_of(vector), deck=vector["deck"])
        assert replay(start, solve(start, budget=Budget(None)).moves).is_won, vector


def test_no_tenant_and_seed_run_together_and_none_spells_a_daily_deal():
    pairs = [("a", "b:c"), ("a:b", "c"), ("", 'a", "b'), ("a", "b"), ("", "b"), ("", "B")]
    pairs += [("", "2027-01-01"), ("", "1:2027,1,1,3,1,3,0,1,1,0,0,0,0")]
    decks = [seeded_deck(SECRET, tenant, seed, SMALL) for tenant, seed in pairs]
    decks.append(daily_deck(SECRET, "", datetime.date(2027, 1, 1), SMALL))
    assert len(set(decks)) == len(decks)


def test_a_pyramid_has_the_same_deal_as_its_picture():
    picture = Rules(layout="..a/.a.a/a.a.a")
    assert seeded_deck(SECRET, "", "x", picture) == seeded_deck(SECRET, "", "x", SMALL)


def test_rules_that_cannot_be_won_name_the_seed():
    hopeless = Rules(challenge={"rank": 1, "count": 4, "move_limit": 1})
    with pytest.raises(KingTutError, match='no deal for the seed "x"') as refusal:
        seeded_deck(SECRET, "", "x", hopeless)
    assert refusal.value.reason == "NO_WINNABLE_DEAL"
