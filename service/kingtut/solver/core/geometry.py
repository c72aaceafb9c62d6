"""What the search needs to know of a pyramid's shape, whatever its cards are."""

from functools import cache
from itertools import accumulate
from typing import NamedTuple

from kingtut.rules.layout import ROW_BONUS, layout

_MOST_SLOTS = 45


class Geometry(NamedTuple):
    """The lists have an entry for each slot, and are padded to fit the largest pyramid."""

    covers: list[int]
    """The mask of the two slots that cover it."""
    apart: list[int]
    """The mask of the slots whose cards could be playable together with its own."""
    weights: list[int]
    """The weights of the slots that hold a card add up to a number unique to that outline."""
    outline_count: int
    row_masks: list[int]
    """By row, as is `bonuses`."""
    bonuses: list[int]
    """The points earned once this row and all below it are clear."""


@cache
def geometry(rows: int, cover_pairs: bool) -> Geometry:
    slots = layout(rows)
    covers = [sum(1 << cover for cover in slot.covered_by) for slot in slots]
    under = covers.copy()
    for index in reversed(range(len(slots))):
        for cover in slots[index].covered_by:
            under[index] |= under[cover]
    if cover_pairs:
        under = [far & ~near for far, near in zip(under, covers, strict=True)]
    apart = [
        sum(1 << b for b in range(len(slots)) if a != b and not under[min(a, b)] >> max(a, b) & 1)
        for a in range(len(slots))
    ]
    ways = _ways(rows)
    weights = [ways[slot.column][slot.row - slot.column] for slot in slots]
    padding = [0] * (_MOST_SLOTS - len(slots))
    return Geometry(
        covers + padding,
        apart + padding,
        weights + padding,
        sum(weights) + 1,
        [(2 << row) - 1 << row * (row + 1) // 2 for row in range(10)],
        [sum(ROW_BONUS[row:rows]) for row in range(10)],
    )


def _ways(rows: int) -> list[list[int]]:
    """By column and its height, the ways to fill the columns to its right.

    Columns empty from the bottom, and none is ever taller than the one to its left. Adding up the
    ways for every lower height of every column counts the outlines that sort before a given one.
    """
    ways = [[1, 1]]
    for _ in range(rows - 1):
        ways.insert(0, list(accumulate([*ways[0], 0])))
    return ways
