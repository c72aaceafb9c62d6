"""Layouts, challenges, and the declarations that everything else is derived from."""

import pickle
import random
from dataclasses import asdict, replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kingtut import (
    ALL_VARIANTS,
    VARIANTS,
    Challenge,
    InvalidError,
    Loss,
    Pairing,
    Rules,
    Scoring,
    Status,
    deal,
    find_variant,
    play,
    setup,
)
from kingtut.generated import game_pb2 as pb
from kingtut.rules.fields import declared
from kingtut.rules.layout import MAX_COVERS, read_layout
from kingtut.rules.rule_set import RULE_FIELDS, format_version, house_rules_between
from kingtut.rules.sentences import rule_sentences
from kingtut.rules.variants import VARIANTS_BY_ID
from tests.strategies import LATER_RULES, any_level, random_game, random_layout

GIZA = find_variant("giza").rules


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"layout": ""}, "no card"),
        ({"layout": ". ./\n"}, "no card"),
        ({"layout": "a/a.A"}, 'Line 2 of the layout has "A" at character 3'),
        ({"layout": "a\ta"}, r'Line 1 of the layout has "\t" at character 2'),
        ({"layout": "é"}, 'has "é"'),
        ({"layout": "a\r\n.ab"}, "Line 2 of the layout has cards at characters 2 and 3"),
        ({"layout": "a/" + "." * 32 + "a"}, "Line 2 of the layout has 33 characters"),
        ({"layout": "a/" * 16 + "a"}, "Line 17"),
        ({"layout": "a.a.a.a.a/" * 13, "decks": 2}, "65 cards, and the most is 64: line 13"),
        ({"layout": "a.a.a.a.a/" * 11}, "55 cards, but one deck holds 52: line 11 goes over"),
        ({"layout": "a/a", "rows": 7}, "rows is 7, but the layout has 2"),
        ({"layout": 3}, "layout takes a value of type str"),
        ({"challenge": 3}, "challenge takes a value of type Challenge"),
        ({"challenge": {}}, "needs a rank and a count, a score or a move_limit"),
        ({"challenge": {"rank": 1}}, "go together"),
        ({"challenge": {"count": 1, "score": 5}}, "go together"),
        ({"challenge": {"rank": 14, "count": 1}}, "rank must be from 0 to 13, not 14"),
        ({"challenge": {"rank": 1, "count": 5}}, "at most 4 with one deck, not 5"),
        ({"challenge": {"rank": 1, "count": 9}, "decks": 2}, "count must be from 0 to 8"),
        ({"challenge": {"score": 1291}}, "from 0 to 1290"),
        ({"challenge": {"score": 1281}, "pairing": Pairing.NEIGHBORS}, "from 0 to 1280"),
        ({"challenge": {"score": -5}}, "not -5"),
        ({"challenge": {"score": "5"}}, "score takes a value of type int"),
        ({"challenge": {"move_limit": 2001}}, "move_limit must be from 0 to 2000"),
        ({"challenge": {"moves": 5}}, '"moves" is no part of a challenge'),
    ],
)
def test_a_bad_level_is_refused_with_the_cause(values, cause):
    with pytest.raises(InvalidError) as caught:
        Rules().with_house_rules(**values)
    assert caught.value.reason == "INVALID_RULES"
    assert cause in caught.value.message


def test_the_largest_layout():
    rules = Rules(decks=2, layout=("." * 25 + "a.a.a.a\n") * 16)
    assert (rules.rows, rules.slot_count) == (16, 64)
    assert rules.level.max_score == 5 * 56 + 1125 + 10 * 25


@given(st.integers(0, 10**6))
def test_covers_and_dealing_order_follow_the_picture(seed):
    picture = random_layout(random.Random(seed))
    layout, lines = read_layout(picture), picture.split("/")
    dealt = [(lines[slot.y][slot.x], slot.y, slot.x) for slot in layout.slots]
    assert dealt == sorted(set(dealt))
    assert len(dealt) == sum(map(str.isalpha, picture))
    for index, slot in enumerate(layout.slots):
        assert slot.covered_by == tuple(
            number
            for number, other in enumerate(layout.slots)
            if other.y == slot.y + 1 and abs(other.x - slot.x) <= 1
        )
        assert len(slot.covered_by) <= MAX_COVERS
        assert layout.rows[slot.row][slot.column] == index
    respelled = picture.replace(".", " ").replace("/", "\r\n") + "\n"
    assert read_layout(respelled).picture == layout.picture


def test_rows_is_the_same_game_as_the_picture_of_that_pyramid():
    plain, pictured = Rules(rows=3), Rules(layout="  a\n a a\na a a")
    assert pictured.level.layout.slots == plain.level.layout.slots
    games = [random_game(rules, 5)[0] for rules in (plain, pictured)]
    for first, second in zip(*games, strict=True):
        assert (first[1:], first.score, first.status) == (second[1:], second.score, second.status)


def test_rows_and_layout_replace_each_other():
    assert GIZA.with_house_rules(rows=3).layout is None
    assert GIZA.with_house_rules(layout="a/./a").rows == 2
    assert GIZA.with_house_rules(passes=2).layout == GIZA.layout
    assert Rules().with_house_rules(rows=10, layout=GIZA.layout).slot_count == 52


@given(any_level, st.sampled_from(list(VARIANTS_BY_ID.values())))
def test_rules_survive_every_round_trip(rules, variant):
    assert Rules(**asdict(rules)) == replace(rules) == rules
    assert variant.rules.with_house_rules(**house_rules_between(variant.rules, rules)) == rules
    assert pickle.loads(pickle.dumps(rules)).level.layout.slots == rules.level.layout.slots
    assert type(rules.rows) is int
    is_plain = all(getattr(rules, name) == getattr(Rules(), name) for name in LATER_RULES)
    assert (format_version(rules) == 1) == is_plain


def test_the_schema_has_each_declared_rule():
    for kind, message in ((Rules, pb.Rules), (Challenge, pb.Challenge), (Scoring, pb.Scoring)):
        assert [f.name for f in declared(kind)] == [f.name for f in message.DESCRIPTOR.fields]


def test_variants_holds_the_plain_pyramids_and_all_variants_the_eleven_of_1_1():
    new = ["triangle", "giza", "pharaohs", "two-pyramids", "up-and-down"]
    assert list(ALL_VARIANTS) == [*VARIANTS, *new]
    assert [len(deal(name).stock) for name in new] == [24, 0, 0, 48, 48]


def kings(**challenge):
    rules = Rules(layout="a/a/a.a", auto_kings=True, challenge=Challenge(**challenge))
    return setup(rules, pyramid=["KS", "KH", "6C", "7C"], waste=["KD", "5D", "8D"], stock=["KC"])


def test_automatic_kings_stop_at_the_win():
    after = play(kings(rank=13, count=1, move_limit=1), "2+3")
    assert (after.status, after.pyramid) == (Status.WON, ["KS", "", "", ""])


def test_automatic_kings_stop_when_the_layout_is_cleared():
    rules = Rules(rows=1, auto_kings=True, challenge=Challenge(rank=13, count=4))
    position = setup(rules, pyramid=["KS"], waste=["KD"])
    assert (position.loss, position.waste) == (Loss.TARGET_MISSED, ["KD"])


def test_a_win_after_the_limit_is_a_loss():
    rules = Rules(rows=1, challenge=Challenge(move_limit=5))
    at_limit, past_it = (setup(rules, pyramid=[""], move_count=count) for count in (5, 6))
    assert (at_limit.status, past_it.loss) == (Status.WON, Loss.OUT_OF_MOVES)


def test_the_sentences_state_the_challenge_and_the_house_rules():
    rules = GIZA.with_house_rules(challenge={"rank": 1, "count": 4, "move_limit": 20})
    assert rule_sentences(rules)[0] == "To win, remove 4 aces within 20 moves."
    assert "There is no stock." in rule_sentences(rules)


@pytest.mark.parametrize("field", RULE_FIELDS, ids=lambda field: field.name)
def test_every_rule_shows_in_the_sentences(field):
    others = {"layout": "a/a", "challenge": {"score": 5}, "waste_piles": 3, "scoring": {"card": 1}}
    changed = others.get(field.name) or field.kind(field.default + 1)
    usual = Rules(passes=2)
    assert rule_sentences(usual.with_house_rules(**{field.name: changed})) != rule_sentences(usual)
