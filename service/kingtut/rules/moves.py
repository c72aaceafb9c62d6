"""Moves, and their short notation: `draw`, `redeal`, or places joined by `+`, as in `21+waste`.

A pile is `pile0`, `pile1` or `pile2`, and a store is `store+21`.
"""

import re
from collections.abc import Iterable
from functools import cache
from typing import Literal, NamedTuple

from kingtut.rules.errors import InvalidError, Reason, quoted
from kingtut.rules.places import PILES, STOCK, WASTE, Place

MAX_CARDS_IN_REMOVAL = 2

Kind = Literal["draw", "redeal", "remove", "store"]

_NUMBERED_PLACE = re.compile(r"(pile)?(\d{1,9})")


class Move(NamedTuple):
    kind: Kind
    slots: tuple[int, ...] = ()
    waste: bool = False
    stock: bool = False

    @property
    def piles(self) -> tuple[int, ...]:
        """The piles whose top cards it takes. Only a `PileMove` has any."""
        return ()

    @property
    def card_count(self) -> int:
        """How many cards it names: none for a draw or a redeal."""
        return len(self.slots) + len(self.piles) + self.waste + self.stock

    @property
    def tops(self) -> list[Place]:
        """The places that it names, other than slots."""
        return self.places[len(self.slots) :]

    @property
    def places(self) -> list[Place]:
        places = list(self.slots)
        if self.waste:
            places.append(WASTE)
        for pile in self.piles:
            places.append(PILES[pile])
        if self.stock:
            places.append(STOCK)
        return places

    def __str__(self) -> str:
        piles = [f"pile{pile}" for pile in self.piles]
        places = [*map(str, self.slots), *["waste"] * self.waste, *piles, *["stock"] * self.stock]
        return "+".join(places if self.kind == "remove" else [self.kind, *places])

    @staticmethod
    def parse(text: str) -> "Move":
        words = [word.strip() for word in text.lower().split("+")]
        if words == ["draw"]:
            return DRAW
        if words == ["redeal"]:
            return REDEAL
        make, places = (store, words[1:]) if words[0] == "store" else (remove, words)
        numbered = [match for place in places if (match := _NUMBERED_PLACE.fullmatch(place))]
        waste, stock = "waste" in places, "stock" in places
        if len(numbered) + waste + stock != len(places):
            raise InvalidError(
                Reason.INVALID_MOVE,
                f"{quoted(text)} is not a move. "
                "Write draw, redeal, or places such as 21+waste, 21+pile0 or store+21.",
            )
        slots = [int(match[2]) for match in numbered if not match[1]]
        piles = [int(match[2]) for match in numbered if match[1]]
        return make(*slots, waste=waste, stock=stock, piles=piles)


class _PileMoveFields(NamedTuple):
    kind: Kind
    slots: tuple[int, ...]
    waste: bool
    stock: bool
    piles: tuple[int, ...]


class PileMove(_PileMoveFields, Move):  # type: ignore[misc]
    """A move that names a pile. It has a fifth field, while programs unpack a `Move` into four."""

    __slots__ = ()


DRAW = Move("draw")
REDEAL = Move("redeal")


def remove(
    *slots: int, waste: bool = False, stock: bool = False, piles: Iterable[int] = ()
) -> Move:
    """The removal of the cards in these slots and on top of these piles."""
    return taking("remove", slots, waste, stock, piles)


def store(*slots: int, waste: bool = False, stock: bool = False, piles: Iterable[int] = ()) -> Move:
    """The move that puts a card into a cell. Name its one place as for `remove`."""
    return taking("store", slots, waste, stock, piles)


def taking(
    kind: Kind, slots: Iterable[int], waste: bool, stock: bool, piles: Iterable[int]
) -> Move:
    if piles := tuple(sorted(piles)):
        return PileMove(kind, tuple(sorted(slots)), waste, stock, piles)
    return Move(kind, tuple(sorted(slots)), waste, stock)


@cache
def removal(*places: Place) -> Move:
    """The move that removes the cards in these places."""
    return _from_places("remove", places)


@cache
def storing(place: Place) -> Move:
    return _from_places("store", (place,))


def _from_places(kind: Kind, places: tuple[Place, ...]) -> Move:
    slots = [place for place in places if place < WASTE]
    piles = [PILES.index(place) for place in places if place in PILES]
    return taking(kind, slots, WASTE in places, STOCK in places, piles)
