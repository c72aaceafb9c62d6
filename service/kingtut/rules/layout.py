"""The pyramid's geometry, and what follows from which of its slots hold a card."""

from functools import cache, lru_cache
from math import isqrt
from typing import NamedTuple

ROW_BONUS = (500, 250, 150, 100, 75, 50, 25, 25, 25)
"""Points for clearing each row, from the apex down."""

_FILLED = bytes([0] + [1] * 255)


class Slot(NamedTuple):
    row: int
    column: int
    covered_by: tuple[int, ...]


@cache
def layout(rows: int) -> tuple[Slot, ...]:
    """The slots of a pyramid, from the apex, row by row, left to right."""
    slots: list[Slot] = []
    for row in range(rows):
        for column in range(row + 1):
            below = len(slots) + row + 1
            slots.append(Slot(row, column, (below, below + 1) if row + 1 < rows else ()))
    return tuple(slots)


class Shape(NamedTuple):
    """The outline of a pyramid, whatever its cards are."""

    exposed: tuple[int, ...]
    half_covered: tuple[tuple[int, int], ...]
    """Each slot that one exposed card alone still covers, with that card's slot."""
    rows_left: int
    """Rows empty from the bottom up, so these are the rows from the apex that hold a card."""
    bonus: int


def shape_of(slots: bytes) -> Shape:
    return _shape(slots.translate(_FILLED))


# Seven rows have only 1,430 outlines, so nearly every call is a hit.
@lru_cache(maxsize=2048)
def _shape(filled: bytes) -> Shape:
    rows = isqrt(2 * len(filled))
    geometry = layout(rows)
    covers = {
        index: [cover for cover in slot.covered_by if filled[cover]]
        for index, slot in enumerate(geometry)
        if filled[index]
    }
    rows_left = geometry[max(covers)].row + 1 if covers else 0
    return Shape(
        exposed=tuple(index for index, by in covers.items() if not by),
        half_covered=tuple(
            (index, by[0]) for index, by in covers.items() if len(by) == 1 and not covers[by[0]]
        ),
        rows_left=rows_left,
        bonus=sum(ROW_BONUS[rows_left:rows]),
    )
