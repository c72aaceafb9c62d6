"""A rule that an engine has not been taught is refused, and never played as if it were absent."""

import datetime
from dataclasses import dataclass
from enum import IntEnum

import pytest

from kingtut import Challenge, InvalidError, Rules, deal
from kingtut.rules.fields import rule, terms_in_use
from kingtut.solver import Difficulty, daily_deck, hint, rate_moves, review, solve, winnable_deck
from kingtut.solver.dealing.building import Builder
from kingtut.solver.known_rules import KnownRules


@dataclass(frozen=True, kw_only=True)
class LaterRules(Rules):
    row_bonus: bool = rule(True, "a cleared row earns a bonus", version=2)


ANSWERS = {
    "solve": lambda rules: solve(deal(rules, number=1)),
    "hint": lambda rules: hint(deal(rules, number=1)),
    "rate_moves": lambda rules: rate_moves(deal(rules, number=1)),
    "review": lambda rules: review(deal(rules, number=1), ["draw"]),
    "winnable": winnable_deck,
    "graded": lambda rules: winnable_deck(rules, Difficulty.EASY),
    "daily": lambda rules: daily_deck(b"", repr(rules.row_bonus), datetime.date.min, rules),
    "built": Builder,
}


@pytest.mark.parametrize("answer", ANSWERS)
def test_a_new_rule_is_refused_unless_it_is_at_its_default(answer):
    assert ANSWERS[answer](LaterRules())
    with pytest.raises(InvalidError, match="cannot play with row_bonus") as refusal:
        ANSWERS[answer](LaterRules(row_bonus=False))
    assert refusal.value.reason == "INVALID_RULES"
    assert refusal.value.metadata == {"field": "rowBonus"}


def test_each_value_of_an_enum_and_each_part_of_a_rule_is_a_term_of_its_own():
    Scoring = IntEnum("Scoring", "ROWS CARDS TIME")

    @dataclass
    class Later:
        scoring: Scoring = rule(Scoring.ROWS, "", version=2)  # noqa: RUF009
        challenge: Challenge | None = rule(None, "", version=2)  # noqa: RUF009

    assert terms_in_use(Later()) == set()
    assert terms_in_use(Later(Scoring.TIME, Challenge(score=5))) == {
        "scoring.TIME",
        "challenge",
        "challenge.score",
    }


def test_a_new_rule_whose_parts_are_all_at_their_defaults_is_refused_too():
    @dataclass(frozen=True)
    class Jokers:
        count: int = rule(1, "", version=2)

    @dataclass(frozen=True, kw_only=True)
    class WithJokers(Rules):
        jokers: Jokers | None = rule(None, "", version=2)  # noqa: RUF009

    with pytest.raises(InvalidError, match="cannot play with jokers"):
        solve(deal(WithJokers(jokers=Jokers()), number=1))


@pytest.mark.parametrize("term", ["pases", "pairing", "challenge.time"])
def test_an_engine_cannot_declare_what_is_no_term(term):
    with pytest.raises(ValueError, match=term):
        KnownRules("An engine", f"rows {term}")
