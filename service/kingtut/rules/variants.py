"""The variants: named sets of rules.

Stored pickles look for `Rules`, `Pairing` and `Win` in this module, so it must import all three.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from types import MappingProxyType

from kingtut.rules.errors import InvalidError, Reason, quoted
from kingtut.rules.level import Pairing, Win
from kingtut.rules.rule_set import RULE_FIELDS, Rules


@dataclass(frozen=True, slots=True)
class Variant:
    id: str
    name: str
    description: str
    rules: Rules


_RELAXED = Rules(draw_count=1, passes=3, stock_playable=True)
_PYRAMID = replace(_RELAXED, win=Win.ALL_CARDS)

# A stored game names its variant, so a released variant keeps its id and its rules for ever.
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
        _PYRAMID,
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
        replace(_PYRAMID, passes=1, pairing=Pairing.NEIGHBORS),
    ),
    Variant(
        "double-pyramid",
        "Double Pyramid",
        "Pyramid with two decks and nine rows.",
        replace(_PYRAMID, rows=9, decks=2),
    ),
    Variant(
        "triangle",
        "Triangle",
        "Pyramid upside down: one card is free at the deal.",
        _PYRAMID.with_house_rules(
            layout="a.a.a.a.a.a.a/.a.a.a.a.a.a/..a.a.a.a.a/...a.a.a.a/....a.a.a/.....a.a/......a",
        ),
    ),
    Variant(
        "giza",
        "Giza",
        "Every card lies face up, in a pyramid and eight piles of three. There is no stock.",
        _PYRAMID.with_house_rules(
            passes=1,
            layout=(
                ".......b/"
                "......b.b/"
                ".....b.b.b/"
                "....b.b.b.b/"
                "...b.b.b.b.b/"
                "..b.b.b.b.b.b/"
                ".b.b.b.b.b.b.b/"
                "./"
                "a.a.a.a.a.a.a.a/"
                "a.a.a.a.a.a.a.a/"
                "a.a.a.a.a.a.a.a"
            ),
        ),
    ),
    Variant(
        "pharaohs",
        "Pharaohs",
        "Every card lies face up, in three pyramids. There is no stock.",
        _PYRAMID.with_house_rules(
            passes=1,
            layout=(
                ".a......b/"
                "a.a....b.b/"
                "......b.b.b/"
                ".....b.b.b.b/"
                "....b.b.b.b.b/"
                "...b.b.b.b.b.b/"
                "..b.b.b.b.b.b.b/"
                "./"
                "........c/"
                ".......c.c/"
                "......c.c.c/"
                ".....c.c.c.c/"
                "....c.c.c.c.c/"
                "...c.c.c.c.c.c"
            ),
        ),
    ),
    Variant(
        "two-pyramids",
        "Two Pyramids",
        "Pyramid with two decks, and two pyramids side by side.",
        _PYRAMID.with_house_rules(
            decks=2,
            layout=(
                "......a.............b/"
                ".....a.a...........b.b/"
                "....a.a.a.........b.b.b/"
                "...a.a.a.a.......b.b.b.b/"
                "..a.a.a.a.a.....b.b.b.b.b/"
                ".a.a.a.a.a.a...b.b.b.b.b.b/"
                "a.a.a.a.a.a.a.b.b.b.b.b.b.b"
            ),
        ),
    ),
    Variant(
        "up-and-down",
        "Up and Down",
        "Pyramid with two decks and two pyramids, one of them upside down.",
        _PYRAMID.with_house_rules(
            decks=2,
            layout=(
                "......a...b.b.b.b.b.b.b/"
                ".....a.a...b.b.b.b.b.b/"
                "....a.a.a...b.b.b.b.b/"
                "...a.a.a.a...b.b.b.b/"
                "..a.a.a.a.a...b.b.b/"
                ".a.a.a.a.a.a...b.b/"
                "a.a.a.a.a.a.a...b"
            ),
        ),
    ),
    Variant(
        "apophis",
        "Apophis",
        "Pyramid with three waste piles. Each draw deals a card onto each of them.",
        replace(_PYRAMID, draw_count=3, waste_piles=3, stock_playable=False),
    ),
    Variant(
        "pyramid-seven",
        "Pyramid Seven",
        "Relaxed Pyramid with a reserve of seven cards, and a single pass through the stock.",
        replace(_RELAXED, reserve=7, passes=1),
    ),
)
VARIANTS_BY_ID = MappingProxyType({variant.id: variant for variant in _ALL})


def variants_for(rules_known: Collection[str]) -> Mapping[str, Variant]:
    """The variants by id that a frontend can draw, if it knows these of the rules since 1.0."""
    unknown = {rule.name for rule in RULE_FIELDS if rule.version > 1} - set(rules_known)
    return MappingProxyType(
        {variant.id: variant for variant in _ALL if not variant.rules.level.terms & unknown}
    )


VARIANTS = variants_for([])
"""The variants on a plain pyramid, which a program that knows no layouts can draw from `rows`."""
ALL_VARIANTS = variants_for(["layout"])
"""Those and the ones with a layout. Programs offer each, so it has none with piles or a reserve."""


def find_variant(name: str = "") -> Variant:
    """The variant with this id, forgiving case, spaces and underscores. Blank is King Tut."""
    variant = VARIANTS_BY_ID.get(name)
    if variant:
        return variant
    wanted = (
        "".join(name.lower().replace("_", "").replace("-", "").split(maxsplit=100)) or "kingtut"
    )
    for variant in _ALL:
        if variant.id.replace("-", "") == wanted:
            return variant
    raise InvalidError(
        Reason.UNKNOWN_VARIANT,
        f"There is no variant {quoted(name)}. The variants are {', '.join(VARIANTS_BY_ID)}.",
    )
