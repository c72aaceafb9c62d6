"""Open positions with "??", and their list of removed cards."""

import random

import pytest
from hypothesis import given, settings

from kingtut.rules.cards import FULL_DECK, names
from kingtut.rules.partly_known import PartlyKnown, written_out
from kingtut.shapes import piles_json, rules_json
from tests.api.direct import call, configure
from tests.api.test_access import KEYED
from tests.strategies import deal_numbers, hideable, levels, random_game, tables


def all_but(*cards):
    return [card for card in names(FULL_DECK) if card not in cards]


# One draw is allowed. It wins if it turns up the ace, and not the king.
UNKNOWN_STOCK = {
    "houseRules": {"rows": 1, "drawCount": 1, "challenge": {"moveLimit": 2}},
    "pyramid": ["QS"],
    "stock": ["??", "??"],
    "removed": all_but("QS", "AS", "KS"),
}


def ask(name, position):
    return call(name, {"state": {"position": position}})


def test_moves_are_rated_over_every_arrangement():
    assert ask("RateMoves", UNKNOWN_STOCK) == {
        "ratings": [{"move": {"draw": {}}, "verdict": "VERDICT_UNKNOWN", "winnableIn": 1}],
        "arrangements": 2,
    }


def test_a_game_that_is_over_has_no_ratings_and_no_hint():
    won = UNKNOWN_STOCK | {"pyramid": [""], "removed": all_but("KH", "KS")}
    assert ask("RateMoves", won) == {"ratings": [], "arrangements": 0}
    assert ask("Hint", won)["reason"] == "GAME_OVER"


@pytest.mark.parametrize("name", ["Hint", "RateMoves"])
def test_unknown_cards_need_an_api_key_like_any_open_position(name):
    refusal = call(name, {"state": {"position": UNKNOWN_STOCK}}, KEYED)
    assert refusal["reason"] == "API_KEY_REQUIRED"


def test_removed_cards_are_checked_before_a_king_leaves_by_itself():
    position = {"houseRules": {"rows": 2, "autoKings": True}, "pyramid": ["7S", "6H", "KC"]}
    listed = position | {"removed": all_but("7S", "6H", "KC")}
    for name in ("GetGame", "ApplyMoves", "Hint", "RateMoves"):
        assert ask(name, listed) == ask(name, position)
        assert (
            ask(name, position | {"removed": all_but("7S", "6H")})["reason"] == "INVALID_POSITION"
        )


@settings(max_examples=40)
@given(levels(max_rows=3, max_cards=6) | tables(max_rows=3, max_cards=6), deal_numbers)
def test_advice_for_unknown_cards_can_be_played_in_the_real_game(rules, number):
    chance = random.Random(number)
    real = chance.choice(random_game(rules, number, length=30)[0])
    places = hideable(real)
    hidden = chance.sample(places, min(len(places), 3))

    def as_json(unknown):
        typed = written_out(PartlyKnown(real, tuple(unknown)))
        del typed["rules"]
        return typed | {"houseRules": rules_json(rules), "piles": piles_json(real.piles)}

    state = {"state": {"position": as_json(hidden)}}
    rated = call("RateMoves", state, configure(max_time_limit=0.05))["ratings"]
    moves = [rating["move"] for rating in rated]
    moves += filter(None, [call("Hint", state).get("move")])
    legal = ask("GetGame", as_json(()))["game"]["legalMoves"]
    assert all(move in legal for move in moves)
