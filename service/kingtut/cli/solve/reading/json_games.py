"""Decks and positions in JSON, in the shapes of the API."""

import json
import re
from difflib import get_close_matches
from itertools import chain
from typing import Any

from kingtut.cli.rule_options import RuleChoice
from kingtut.cli.solve.reading.games import (
    BadGame,
    Span,
    WrittenGame,
    deck_of,
    position_of,
    refusal,
    slots_of_rows,
)
from kingtut.cli.solve.reading.words import (
    GAP,
    holds_cards,
    is_card_or_gap,
    is_rank,
    split_words,
    with_unknowns_parted,
)
from kingtut.rules.errors import InvalidError, quoted
from kingtut.rules.partly_known import PartlyKnown
from kingtut.rules.rule_set import Rules

_WRAPPERS = ("game", "state", "position")
_PLACES = ("deck", "pyramid", "stock", "waste", "removed")
_RULE_KEYS = ("variant", "houserules")
_KEYS = (*_PLACES, *_RULE_KEYS, "passnumber", "movecount")
_NUMBER = re.compile(r"-?[0-9]+(\.[0-9]+)?(e[-+]?[0-9]+)?", re.IGNORECASE)
_PILES_WANTED = '"piles" is a list with one {"cards": [...]} for each pile, top card last.'
_KEYS_OF_A_REPLY = (
    "table",
    "events",
    "rules",
    "slots",
    "legalmoves",
    "rulesentences",
    "rulephrases",
    "playerid",
)
"""What the API puts beside a state that may look like cards, but is no other game."""


def read_object(
    value: dict[str, Any], source: Span, choice: RuleChoice
) -> WrittenGame | BadGame | None:
    """None if it has no key of the API."""
    try:
        fields = _unwrapped(value)
        if fields.keys().isdisjoint([*_KEYS, "sealed"]):
            return None
        table, unknown = _table(fields, choice)
        return WrittenGame(source, table, unknown=unknown)
    except InvalidError as error:
        return BadGame(source, error.message)
    except RecursionError:
        return BadGame(source, "The JSON is nested too deeply.")


def _without_twins(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len({_plain(key) for key, _ in pairs}) < len(pairs):
        raise ValueError("an object has a key twice")
    return dict(pairs)


DECODER = json.JSONDecoder(object_pairs_hook=_without_twins)


def _plain(key: str) -> str:
    return key.lower().replace("_", "")


def _unwrapped(value: dict[str, Any]) -> dict[str, Any]:
    fields = {_plain(key): each for key, each in value.items() if each is not None}
    wrapper = next((key for key in _WRAPPERS if isinstance(fields.get(key), dict)), None)
    if wrapper is None:
        return fields
    for key in fields.keys() - {wrapper, *_RULE_KEYS, *_KEYS_OF_A_REPLY}:
        if key in _PLACES or holds_cards(_words_of(fields[key])):
            raise refusal(f"{quoted(key)} holds cards beside {quoted(wrapper)}. Give one game.")
    rules = {key: fields[key] for key in _RULE_KEYS if key in fields}
    return rules | _unwrapped(fields[wrapper])


def _words_of(value: Any) -> list[str]:
    return split_words(json.dumps(value, ensure_ascii=False))


def _table(fields: dict[str, Any], choice: RuleChoice) -> PartlyKnown:
    if "sealed" in fields:
        raise refusal("A sealed state hides its cards. Give an open position.")
    variant = str(fields.get("variant", ""))
    rules = choice.joined_with(variant, _house_rules(variant or choice.variant, fields))
    _check_keys(fields, rules)
    cards = {key: _cards(fields[key]) for key in _PLACES if fields.get(key) not in (None, "")}
    if cards.get("removed") == []:
        del cards["removed"]  # In the API, an empty list is one that is left out.
    piles = _piles(fields.get("piles", []), rules)
    if rank := next(filter(is_rank, chain(*cards.values(), *piles)), None):
        raise refusal(f"{quoted(rank)} is only a rank. In JSON, every card needs its suit.")
    pass_number, move_count = _number(fields, "passnumber") or 1, _number(fields, "movecount")
    if cards.keys() == {"deck"} and (pass_number, move_count) == (1, 0) and not any(piles):
        return deck_of(rules, cards["deck"])
    if "pyramid" not in cards or {"deck", "stock"} <= cards.keys():
        raise refusal('Give a whole "deck" alone, or a position with "pyramid" and "stock".')
    if "deck" in cards:
        cards["stock"] = cards.pop("deck")
    given = fields["pyramid"]
    if isinstance(given, list) and any(isinstance(row, list) for row in given):
        cards["pyramid"] = _slots_of_lists([_cards(row) for row in given], rules)
    return position_of(rules, cards, piles, pass_number, move_count)


def _check_keys(fields: dict[str, Any], rules: Rules) -> None:
    """Any other key is a note, unless it may be a slip or hold cards of the game."""
    likely = [*_KEYS, "pass", "moves", "rules", *["piles"] * (rules.waste_piles > 1)]
    sides = [name for name in ("reserve", "cells") if getattr(rules, name)]
    for key in fields.keys() - {*_KEYS, "piles"}:
        words = _words_of(fields[key])
        if get_close_matches(key, sides, cutoff=0.6) and any(map(is_card_or_gap, words)):
            raise refusal(f'{quoted(key)} is not a key. Put its slots at the end of "pyramid".')
        if get_close_matches(key, likely, cutoff=0.8) or holds_cards(words):
            raise refusal(
                f"{quoted(key)} is not a key of a deck or a position. Those are variant, "
                "houseRules, and deck or else pyramid, stock, waste or piles, removed, passNumber "
                "and moveCount."
            )


def _slots_of_lists(lists: list[list[str]], rules: Rules) -> list[str]:
    """A list for each row, and then any reserve and cells."""
    row_count = len(rules.level.layout.rows) if rules.level.side_slots else len(lists)
    return [*slots_of_rows(rules, lists[:row_count]), *chain(*lists[row_count:])]


def _piles(value: Any, rules: Rules) -> list[list[str]]:
    if rules.waste_piles == 1:
        words = _words_of(value)
        if holds_cards(words) or any(map(is_card_or_gap, words)):
            raise refusal('These rules have one waste, not "piles". Check the variant.')
        return []
    if not isinstance(value, list):
        raise refusal(_PILES_WANTED)
    return [_pile(each) for each in value]


def _pile(value: Any) -> list[str]:
    """The API's `Pile`, or its cards alone."""
    if isinstance(value, dict):
        if any(_plain(key) != "cards" for key in value):
            raise refusal(_PILES_WANTED)
        value = next(iter(value.values()), None)
    return [] if value in (None, "") else _cards(value)


def _house_rules(variant: str, fields: dict[str, Any]) -> dict[str, Any]:
    """The values that are given, read as the API reads them."""
    if not fields.get("houserules"):
        return {}
    # Imported here, since protobuf takes longer to load than most files take to solve.
    from google.protobuf.json_format import Parse, ParseError

    from kingtut.api.reading import read_rules
    from kingtut.generated import game_pb2

    try:
        message = Parse(json.dumps(fields["houserules"]), game_pb2.Rules())
    except ParseError as error:
        raise refusal(f"Bad houseRules: {str(error).splitlines()[0][:200]}") from None
    _, rules = read_rules(variant, message)
    return {field.name: getattr(rules, field.name) for field, _ in message.ListFields()}


def _cards(value: Any) -> list[str]:
    if isinstance(value, list):
        return [card for item in value for card in _cards(item)]
    if not isinstance(value, str):
        raise refusal(f'The JSON holds {quoted(json.dumps(value))} for a card, such as "9H".')
    return with_unknowns_parted(split_words(value)) or [GAP]


def _number(fields: dict[str, Any], key: str) -> int:
    """As in the API, a whole number may be written 2, 2.0 or "2"."""
    written = str(fields.get(key, 0))
    number = float(written) if _NUMBER.fullmatch(written) else -1.0
    if not (number.is_integer() and 0 <= number < 10**9):
        raise refusal(f"passNumber and moveCount are whole numbers, not {quoted(written)}.")
    return int(number)
