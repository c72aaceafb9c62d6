"""Layouts: where the cards lie and which cover which, read from a picture such as `.a/a.a`.

A character of the picture is half a card wide. A letter is a card, and a dot or a space is a gap.
"""

import re
from dataclasses import dataclass
from enum import IntEnum
from functools import cache, lru_cache
from string import ascii_lowercase
from typing import NamedTuple

from kingtut.rules.errors import quoted
from kingtut.rules.fields import invalid_rules

MAX_SLOTS = 64
MAX_LINES = 16
MAX_LINE_WIDTH = 32
MAX_COVERS = 2
"""The most cards that lie directly on one card, and the most that one card lies directly on."""

_LINE_END = re.compile(r"/|\r\n?|\n")
_FILLED = bytes([0] + [1] * 255)


class Slot(NamedTuple):
    row: int
    """Counted among the lines that hold a card."""
    column: int
    """The place within the row, from the left."""
    covered_by: tuple[int, ...]
    """The slots that lie on this one, ascending. They may come before it in dealing order."""
    x: int
    y: int


class SlotKind(IntEnum):
    RESERVE = 1
    CELL = 2


class SideSlot(NamedTuple):
    """A slot of the reserve, or a cell. It is in no row, covers nothing and is never covered."""

    kind: SlotKind
    column: int
    """The place among those of its kind, from the left."""
    x: int
    y: int


class Outline(NamedTuple):
    """What follows from which slots hold a card, whatever the cards are."""

    exposed: tuple[int, ...]
    cover_pairs: tuple[tuple[int, int], ...]
    """Each exposed slot with a slot that it alone still covers, the lower number first."""
    cleared_rows: tuple[int, ...]
    emptied: int
    """How many of the layout's own slots hold no card."""


@dataclass(frozen=True, slots=True, eq=False)
class Layout:
    """The cover graph. Get one from `read_layout` or `pyramid_layout`."""

    picture: str
    """In its one spelling: dots, slashes, no trailing gaps, and a dot for an empty line."""
    slots: tuple[Slot, ...]
    """In dealing order."""
    rows: tuple[tuple[int, ...], ...]
    """The slots of each row, from left to right."""

    @property
    def is_pyramid(self) -> bool:
        """Whether this is the plain pyramid of as many rows."""
        return self.picture == _pyramid_picture(len(self.rows))

    def outline(self, cards: bytes) -> Outline:
        """The outline of these cards: one for each slot and side slot, and 0 for none."""
        return _outline(self, cards.translate(_FILLED))

    def side_slots(self, reserve: int, cells: int) -> tuple[SideSlot, ...]:
        """A reserve and then cells, half a card apart, centred on a line clear of the layout."""
        gap = 1 if reserve and cells else 0
        width = max(slot.x for slot in self.slots) + 2
        left = max(0, (width - 2 * (reserve + cells) - gap) // 2)
        first_cell = left + 2 * reserve + gap
        y = max(slot.y for slot in self.slots) + 2
        return (
            *(SideSlot(SlotKind.RESERVE, nth, left + 2 * nth, y) for nth in range(reserve)),
            *(SideSlot(SlotKind.CELL, nth, first_cell + 2 * nth, y) for nth in range(cells)),
        )


@cache
def pyramid_layout(rows: int) -> Layout:
    return read_layout(_pyramid_picture(rows))


def _pyramid_picture(rows: int) -> str:
    return "/".join("." * (rows - cards) + ".".join("a" * cards) for cards in range(1, rows + 1))


@lru_cache(maxsize=256)
def read_layout(picture: str) -> Layout:
    """The layout that a picture shows. Raises INVALID_RULES, naming the line and the fault."""
    lines = _lines(picture)
    in_reading_order = [
        (x, y) for y, line in enumerate(lines) for x, mark in enumerate(line) if mark != "."
    ]
    if not in_reading_order:
        raise invalid_rules(
            "The layout has no card. Write a letter, a to z, for each card.", field="layout"
        )
    if len(in_reading_order) > MAX_SLOTS:
        _, y = in_reading_order[MAX_SLOTS]
        raise invalid_rules(
            f"The layout has {len(in_reading_order)} cards, and the most is {MAX_SLOTS}: "
            f"line {y + 1} goes over.",
            field="layout",
        )
    in_dealing_order = sorted(in_reading_order, key=lambda spot: lines[spot[1]][spot[0]])
    slot_at = {spot: slot for slot, spot in enumerate(in_dealing_order)}
    rows: dict[int, list[int]] = {}
    for x, y in in_reading_order:
        rows.setdefault(y, []).append(slot_at[x, y])

    def slot(x: int, y: int) -> Slot:
        below = ((x - 1, y + 1), (x, y + 1), (x + 1, y + 1))
        covers = sorted(slot_at[spot] for spot in below if spot in slot_at)
        return Slot(list(rows).index(y), rows[y].index(slot_at[x, y]), tuple(covers), x, y)

    return Layout(
        picture="/".join(line or "." for line in lines[: max(rows) + 1]),
        slots=tuple(slot(x, y) for x, y in in_dealing_order),
        rows=tuple(map(tuple, rows.values())),
    )


def _lines(picture: str) -> list[str]:
    """The lines of a picture, checked, with dots for gaps and none at the end."""
    lines = _LINE_END.split(picture, maxsplit=MAX_LINES)
    if not lines[-1]:
        lines.pop()
    if len(lines) > MAX_LINES:
        raise invalid_rules(
            f"Line {MAX_LINES + 1} of the layout is one too many: the most is {MAX_LINES} lines.",
            field="layout",
        )
    for number, line in enumerate(lines, 1):
        if fault := _fault(line):
            raise invalid_rules(f"Line {number} of the layout {fault}.", field="layout")
    return [line.replace(" ", ".").rstrip(".") for line in lines]


def _fault(line: str) -> str | None:
    if len(line) > MAX_LINE_WIDTH:
        return f"has {len(line):,} characters, and the most is {MAX_LINE_WIDTH}"
    for place, mark in enumerate(line, 1):
        if mark not in ascii_lowercase + ". ":
            return (
                f"has {quoted(mark)} at character {place}. "
                "Write a letter, a to z, for a card, and a dot or a space for a gap"
            )
    if touching := re.search("[a-z]{2}", line):
        return (
            f"has cards at characters {touching.start() + 1} and {touching.end()}, which overlap. "
            "Leave a gap between them"
        )
    return None


# A pyramid of seven rows has only 1,430 outlines, so for it nearly every call is a hit.
@lru_cache(maxsize=4096)
def _outline(layout: Layout, filled: bytes) -> Outline:
    covers = {
        index: [cover for cover in slot.covered_by if filled[cover]]
        for index, slot in enumerate(layout.slots)
        if filled[index]
    }
    rows_in_use = {layout.slots[index].row for index in covers}
    cleared_rows = tuple(row for row in range(len(layout.rows)) if row not in rows_in_use)
    at_the_side = [index for index in range(len(layout.slots), len(filled)) if filled[index]]
    return Outline(
        exposed=(*(index for index, by in covers.items() if not by), *at_the_side),
        cover_pairs=tuple(
            (min(index, by[0]), max(index, by[0]))
            for index, by in covers.items()
            if len(by) == 1 and not covers[by[0]]
        ),
        cleared_rows=cleared_rows,
        emptied=len(layout.slots) - len(covers),
    )
