"""Limits that refuse an absurd JSON body before its values are converted, or even parsed.

A request that is only a little too long passes these, and meets the exact limit in its turn.
"""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from pydantic_core import from_json

from kingtut.api.playing import MAX_RULES_KNOWN
from kingtut.api.reading import MAX_MOVES_IN_CALL
from kingtut.rules.cards import MAX_CARDS
from kingtut.rules.errors import InvalidError, Reason
from kingtut.rules.fields import MAX_LIST_LENGTH
from kingtut.rules.places import MAX_PILES


class ListLimit(NamedTuple):
    items: int
    reason: Reason
    complaint: str
    metadata: Mapping[str, str] | None = None


_CARDS = ListLimit(MAX_CARDS, Reason.INVALID_POSITION, "No game has {count:,} cards in one place.")
_MOVES = ListLimit(
    MAX_MOVES_IN_CALL, Reason.TOO_MANY_MOVES, "A call takes up to {most:,} moves, not {count:,}."
)
_PLACES = ListLimit(4, Reason.INVALID_MOVE, "A move takes one or two cards, not {count:,}.")
_POINTS = ListLimit(
    MAX_LIST_LENGTH,
    Reason.INVALID_RULES,
    "A scoring's list takes up to {most} values, not {count:,}.",
    {"field": "scoring"},
)
LIST_LIMITS = {
    "ApplyMovesRequest.moves": _MOVES,
    "ReviewGameRequest.moves": _MOVES,
    "ListVariantsRequest.rules_known": ListLimit(
        MAX_RULES_KNOWN, Reason.INVALID_REQUEST, "rules_known takes up to {most} names."
    ),
    "Remove.slots": _PLACES,
    "Remove.piles": _PLACES,
    "Position.pyramid": _CARDS,
    "Position.stock": _CARDS,
    "Position.waste": _CARDS,
    "Position.removed": _CARDS,
    "Position.piles": ListLimit(MAX_PILES, Reason.INVALID_POSITION, "No game has {count:,} piles."),
    "Pile.cards": _CARDS,
    "Scoring.rows": _POINTS,
    "Scoring.win": _POINTS,
}
"""For each list in a request."""

_REASONS = {name.partition(".")[2]: limit.reason for name, limit in LIST_LIMITS.items()} | {
    "deck": Reason.INVALID_DECK,
    "layout": Reason.INVALID_RULES,
    "rulesKnown": Reason.INVALID_REQUEST,
}
# A value begins after each comma and opening bracket. Spelt out in full, a draw has six and a
# removal twelve, and a game has room for few removals.
_MAX_VALUES = 10 * MAX_MOVES_IN_CALL
_GLIMPSE_CHARACTERS = 8192


def check_value_count(text: str) -> None:
    if len(text) > _MAX_VALUES and _has_too_many_values(text):
        raise _swollen(*_swollen_field(text))


def _swollen(parent: str, name: str) -> InvalidError:
    """The refusal of a body whose values are mostly in this field."""
    where = f", most of them in {name}" if name in _REASONS else ""
    message = f"The body has over {_MAX_VALUES:,} values, nested or in a row{where}."
    if parent == "scoring" and name in ("rows", "win"):
        return InvalidError(Reason.INVALID_RULES, message, metadata={"field": parent})
    if name == "layout":
        return InvalidError(Reason.INVALID_RULES, message, metadata={"field": name})
    if name == "piles" and parent != "position":
        return InvalidError(Reason.INVALID_MOVE, message)
    return InvalidError(_REASONS.get(name, Reason.INVALID_REQUEST), message)


def _has_too_many_values(text: str) -> bool:
    """It counts a slice at a time, so that most of a swollen body is never read."""
    values = 0
    for start in range(0, len(text), _MAX_VALUES):
        values += sum(text.count(mark, start, start + _MAX_VALUES) for mark in ",[{")
        if values > _MAX_VALUES:
            return True
    return False


def _swollen_field(text: str) -> tuple[str, str]:
    """The longest list or string still open where a glimpse of `text` ends: its parent and name."""
    value: Any = None
    with suppress(ValueError):
        value = from_json(text[:_GLIMPSE_CHARACTERS], allow_partial="trailing-strings")
    name, lengths = "", {("", ""): 0}
    while value and isinstance(value, dict | list):
        parent = name
        name, value = value.popitem() if isinstance(value, dict) else ("", value[-1])
        if name and isinstance(value, list | str):
            lengths[parent, name] = len(value)
    return max(lengths, key=lengths.__getitem__)
