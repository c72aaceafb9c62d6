"""Rule values, and the named sets of them that are the variants."""

import re
from dataclasses import dataclass, fields, replace
from enum import IntEnum
from types import MappingProxyType
from typing import Any

from kingtut.rules.errors import InvalidError, quoted


class Pairing(IntEnum):
    SUM_13 = 1
    NEIGHBORS = 2


class Win(IntEnum):
    PYRAMID = 1
    ALL_CARDS = 2


_RANGES = {"rows": (1, 9), "decks": (1, 2), "draw_count": (1, 5), "passes": (0, 100)}


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """Every value that shapes a game. The defaults are King Tut's; `passes` 0 means no limit."""

    rows: int = 7
    decks: int = 1
    draw_count: int = 3
    passes: int = 0
    pairing: Pairing = Pairing.SUM_13
    stock_playable: bool = False
    face_down: bool = False
    win: Win = Win.PYRAMID
    auto_kings: bool = False
    cover_pairs: bool = False

    def __post_init__(self) -> None:
        for field in fields(self):
            value, kind = getattr(self, field.name), type(field.default)
            if type(value) is not kind:
                raise _invalid(
                    f"{field.name} takes a value of type {kind.__name__}, not {value!r}."
                )
        for name, (low, high) in _RANGES.items():
            if not low <= getattr(self, name) <= high:
                raise _invalid(f"{name} must be from {low} to {high}, not {getattr(self, name)}.")
        if self.cover_pairs and self.face_down:
            raise _invalid("cover_pairs and face_down exclude each other.")

    @property
    def slot_count(self) -> int:
        return self.rows * (self.rows + 1) // 2

    def with_house_rules(self, **house_rules: Any) -> "Rules":
        """These rules with some values overridden."""
        for name in house_rules:
            if name not in RULE_NAMES:
                known = ", ".join(RULE_NAMES)
                raise _invalid(f"{quoted(name)} is not a house rule. The house rules are {known}.")
        return replace(self, **house_rules) if house_rules else self


def _invalid(message: str) -> InvalidError:
    return InvalidError("INVALID_RULES", message)


RULE_NAMES = tuple(field.name for field in fields(Rules))


@dataclass(frozen=True, slots=True)
class Variant:
    id: str
    name: str
    description: str
    rules: Rules


_RELAXED = Rules(draw_count=1, passes=3, stock_playable=True)

# A sealed state names its variant by place in this list, so new ones go at the end.
_ALL = (
    Variant(
        "king-tut",
        "King Tut",
        "Remove pairs that total 13 to clear the pyramid. Draw three cards at a time, and turn "
        "the waste over as often as you like.",
        Rules(),
    ),
    Variant(
        "pyramid",
        "Pyramid",
        "Remove pairs that total 13 until every card is gone, in three passes through the stock.",
        replace(_RELAXED, win=Win.ALL_CARDS),
    ),
    Variant(
        "relaxed-pyramid",
        "Relaxed Pyramid",
        "Remove pairs that total 13 to clear the pyramid, in three passes through the stock.",
        _RELAXED,
    ),
    Variant(
        "dark-pyramid",
        "Dark Pyramid",
        "Relaxed Pyramid with each card face down until nothing covers it.",
        replace(_RELAXED, face_down=True),
    ),
    Variant(
        "cheops",
        "Cheops",
        "Remove pairs of equal or neighbouring rank until every card is gone, in a single pass.",
        replace(_RELAXED, passes=1, pairing=Pairing.NEIGHBORS, win=Win.ALL_CARDS),
    ),
    Variant(
        "double-pyramid",
        "Double Pyramid",
        "Pyramid with two decks and nine rows.",
        replace(_RELAXED, rows=9, decks=2, win=Win.ALL_CARDS),
    ),
)
VARIANTS = MappingProxyType({variant.id: variant for variant in _ALL})


def find_variant(name: str = "") -> Variant:
    """The variant with this id, forgiving case, spaces and underscores. Blank is King Tut."""
    variant = VARIANTS.get(name)
    if variant:
        return variant
    wanted = re.sub(r"[\s_-]+", "", name.lower()) or "kingtut"
    for variant in _ALL:
        if variant.id.replace("-", "") == wanted:
            return variant
    raise InvalidError(
        "UNKNOWN_VARIANT",
        f"There is no variant {quoted(name)}. The variants are {', '.join(VARIANTS)}.",
    )
