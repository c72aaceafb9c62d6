"""Scorings, by example. test_properties.py works the score out for random ones."""

from dataclasses import asdict, replace

import pytest

from kingtut import (
    InvalidError,
    Rules,
    Scoring,
    Status,
    Won,
    deal,
    find_variant,
    play,
    replay,
    setup,
)
from kingtut.rules.fields import declared
from kingtut.rules.sentences import rule_sentences

USUAL = {"removal": 5, "rows": [500, 250, 150, 100, 75, 50, 25]}
EVERY_PART = Scoring(
    start=1000,
    removal=10,
    card=2,
    layout_card=3,
    rows=[40, 20],
    move_cost=1,
    redeal_cost=15,
    win=[50, 35],
    stock_card=4,
)


@pytest.mark.parametrize(
    ("scoring", "cause"),
    [
        ({"start": 10_001}, "start must be from 0 to 10000, not 10001"),
        ({"card": -1}, "card must be from 0 to 10000, not -1"),
        ({"move_cost": 1001}, "move_cost must be from 0 to 1000, not 1001"),
        ({"redeal_cost": 1001}, "redeal_cost must be from 0 to 1000, not 1001"),
        ({"rows": [5, -5]}, "rows must be from 0 to 10000, not -5"),
        ({"win": [1] * 17}, "win takes up to 16 values, not 17"),
        ({"win": 50}, "win takes a list of whole numbers"),
        ({"rows": [1.5]}, "rows takes a list of whole numbers"),
        ({"removal": "5"}, "removal takes a value of type int"),
        ({"pair": 5}, '"pair" is no part of a scoring'),
        (5, "scoring takes a value of type Scoring"),
    ],
)
def test_a_bad_scoring_is_refused_with_the_cause(scoring, cause):
    with pytest.raises(InvalidError) as caught:
        Rules(scoring=scoring)
    assert (caught.value.reason, caught.value.metadata) == ("INVALID_RULES", {"field": "scoring"})
    assert cause in caught.value.message


@pytest.mark.parametrize(
    "scoring", [USUAL, asdict(Scoring(**USUAL)), USUAL | {"rows": [*USUAL["rows"], 25], "win": [0]}]
)
def test_the_defaults_spelled_out_are_the_same_rules(scoring):
    assert Rules(reserve=0, cells=0, waste_piles=1, scoring=scoring) in {Rules()}


def test_a_scoring_replaces_the_whole_of_the_default():
    assert (
        replay(deal(Rules(rows=1, draw_count=1, scoring={}), number=1), ["draw", "0+waste"]).score
        == 0
    )


def test_a_challenge_may_ask_for_the_start_and_all_gains_but_those_of_a_win():
    most = 1000 + 28 * 10 + 52 * 2 + 28 * 3 + 40 + 6 * 20
    assert Rules(scoring=EVERY_PART, challenge={"score": most}).challenge.score == most
    with pytest.raises(InvalidError, match=f"from 0 to {most} "):
        Rules(scoring=EVERY_PART, challenge={"score": most + 1})


def test_a_challenge_that_the_start_meets_is_won_at_the_deal():
    events, rules = [], Rules(scoring=EVERY_PART, challenge={"score": 1000}, auto_kings=True)
    position = deal(rules, number=2, events=events)
    assert (position.status, position.discard_count, events) == (Status.WON, 0, [Won()])
    assert (position.progress.score.reached, position.score) == (1000, 1000 + 50 + 24 * 4)


def test_no_play_from_an_accepted_position_takes_the_score_out_of_int32():
    rules = Rules(rows=1, scoring={"move_cost": 1000, "redeal_cost": 1000})
    cards = {"pyramid": ["6H"], "waste": ["7H"], "move_count": 999_999}
    lowest = play(setup(rules, **cards, pass_number=1_147_483), "redeal")
    assert (lowest.score, lowest.legal_moves) == (-2_147_483_000, [])
    with pytest.raises(InvalidError, match="could take the score below") as caught:
        setup(rules, **cards, pass_number=1_147_484)
    assert caught.value.reason == "INVALID_POSITION"


def test_the_sentences_state_every_part():
    sentences = rule_sentences(Rules(rows=3, scoring=EVERY_PART, challenge={"score": 1100}))
    assert "Each removal, draw and redeal that you make is a move." in sentences
    assert sentences[-10:] == (
        "Your score starts at 1,000.",
        "A removal scores 10. Cleared rows score, from the top, 40, 20 and 20.",
        "Each card removed scores 2.",
        "Each card that leaves the pyramid scores 3.",
        "Each move costs 1.",
        "Each redeal costs 16.",
        "A win scores, pass by pass, 50 and 35.",
        "On any later pass it scores 35.",
        "At a win, each card left in the stock scores 4.",
        "Points for winning do not count towards the goal.",
    )


@pytest.mark.parametrize("part", declared(Scoring), ids=lambda part: part.name)
def test_a_part_alone_has_a_sentence_with_its_points(part):
    assert rule_sentences(Rules(scoring={}))[-1] == "No points are scored."
    scoring = {part.name: [77] if part.kind is tuple else 77}
    assert "77" in rule_sentences(Rules(scoring=scoring))[-1]


@pytest.mark.parametrize("variant", ["pyramid-seven", "giza"])
def test_no_sentence_prices_what_cannot_happen(variant):
    rules = find_variant(variant).rules
    unreachable = Scoring(redeal_cost=200, win=[0, 50], stock_card=5 * (variant == "giza"))
    assert rule_sentences(replace(rules, scoring=unreachable)) == rule_sentences(
        replace(rules, scoring=Scoring())
    )
