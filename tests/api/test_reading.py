"""Huge lists and texts are refused unread, with the reason and in the order of any other fault."""

import tracemalloc
from itertools import repeat

import pytest

from kingtut import InvalidError, deal, setup
from kingtut.api.reading import read_rules
from kingtut.generated import game_pb2 as pb
from tests.api.direct import BY_NAME, CONFIG, as_json, call, new_game

MANY = 130_000
APOPHIS = {"variant": "apophis", "house_rules": {"rows": 1}, "pyramid": ["KS"]}


def test_a_huge_removal_is_refused_in_its_turn():
    huge = {"remove": {"slots": [1] * MANY}}
    state = new_game(number="1")["state"]
    refusal = call("ApplyMoves", {"state": state, "moves": [{"draw": {}}, huge]})
    assert (refusal["reason"], refusal["moveIndex"]) == ("INVALID_MOVE", 1)
    assert f"not {MANY}" in refusal["message"]
    earlier_move = call("ApplyMoves", {"state": state, "moves": [{"redeal": {}}, huge]})
    assert earlier_move["reason"] == "STOCK_NOT_EMPTY"
    assert (
        call("ApplyMoves", {"state": {"sealed": "x"}, "moves": [huge]})["reason"] == "INVALID_STATE"
    )


def moving(move):
    return {"state": {"position": APOPHIS}, "moves": [move]}


def at(**position):
    return {"state": {"position": APOPHIS | position}}


@pytest.mark.parametrize(
    ("name", "fields", "reason"),
    [
        ("ApplyMoves", moving({"remove": {"slots": [1] * MANY}}), "INVALID_MOVE"),
        ("ApplyMoves", moving({"remove": {"piles": [1] * MANY}}), "INVALID_MOVE"),
        ("ApplyMoves", moving({"store": {"piles": [1] * MANY}}), "INVALID_MOVE"),
        ("GetGame", at(piles=[{}] * MANY), "INVALID_POSITION"),
        ("GetGame", at(piles=[{}, {}, {"cards": [""] * MANY}]), "INVALID_POSITION"),
        ("GetGame", at(house_rules={"scoring": {"win": [1] * MANY}}), "INVALID_RULES"),
        ("NewGame", {"house_rules": {"scoring": {"rows": [1] * MANY}}}, "INVALID_RULES"),
        ("ListVariants", {"rules_known": [""] * MANY}, "INVALID_REQUEST"),
    ],
    ids=["slots", "piles", "store", "position", "cards", "win", "rows", "rules_known"],
)
def test_a_huge_list_in_a_binary_request_is_refused_and_not_copied(name, fields, reason):
    request = BY_NAME[name].request_type(**fields)
    tracemalloc.start()
    with pytest.raises(InvalidError) as caught:
        BY_NAME[name].handle(CONFIG, request, "")
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert caught.value.reason == reason
    assert peak < MANY


@pytest.mark.parametrize("name", ["ApplyMoves", "ReviewGame"])
@pytest.mark.parametrize("malformed", [{}, {"remove": {"slots": [0, 1, 2]}}])
@pytest.mark.parametrize(
    ("earlier", "reason", "index"),
    [("0", "CARD_COVERED", 0), ("1+2", "INVALID_MOVE", 1), ("1+2 0", "GAME_OVER", 2)],
)
def test_a_malformed_move_waits_for_its_turn(name, malformed, earlier, reason, index):
    state = {"position": {"houseRules": {"rows": 2}, "pyramid": ["KS", "6H", "7C"]}}
    refusal = call(name, {"state": state, "moves": [*as_json(earlier.split()), malformed]})
    assert (refusal["reason"], refusal["moveIndex"]) == (reason, index)


@pytest.mark.parametrize("word", ["AS", "AS ", "\u200b "], ids=ascii)
def test_a_huge_deck_is_refused_before_its_first_word_is_read(word):
    refusal = call("NewGame", {"deck": "XX " + word * MANY})
    assert refusal["reason"] == "INVALID_DECK"
    assert "too long" in refusal["message"]


def test_a_deck_may_have_any_amount_of_white_space():
    first = deal(number=1)
    assert deal(deck=(" " * 4000).join(first.pyramid + first.stock)) == first


@pytest.mark.parametrize("pile", ["pyramid", "stock", "waste"])
@pytest.mark.parametrize(
    ("entries", "cause"), [(repeat("XX"), "over 104 entries"), (["XX" * 50] * 100, "too long")]
)
def test_a_huge_pile_is_refused_before_its_first_entry_is_read(pile, entries, cause):
    with pytest.raises(InvalidError, match=cause) as caught:
        setup(**{"pyramid": [], pile: entries})
    assert caught.value.reason == "INVALID_POSITION"


@pytest.mark.parametrize("rule", ["challenge", "scoring"])
def test_an_unknown_part_of_a_rule_is_refused(rule):
    house_rules = pb.Rules(challenge={"score": 5})
    getattr(house_rules, rule).MergeFromString(b"\x78\x01")
    with pytest.raises(InvalidError, match="field number 15"):
        read_rules("", house_rules)


@pytest.mark.parametrize(("count", "words"), [(1, "field number 127"), (MANY, "full of")])
def test_a_mass_of_unknown_house_rules_is_refused_unread(count, words):
    with pytest.raises(InvalidError, match=words) as caught:
        read_rules("", pb.Rules.FromString(b"\xf8\x07\x01" * count))
    assert caught.value.reason == "INVALID_REQUEST"
