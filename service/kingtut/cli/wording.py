"""The words that `play` and `solve` share. People count rows and piles from 1."""

from kingtut.rules.layout import SlotKind
from kingtut.rules.level import Level
from kingtut.rules.places import PILES, STOCK, WASTE, Place

HINT_REASONS = {
    "KEEPS_WIN": "The game can still be won after it.",
    "EXPLORES_STOCK": "It shows more of the stock, and loses nothing.",
    "BEST_GUESS": "It looks best, but that is not proved.",
}


def slots_of_kind(level: Level, kind: SlotKind) -> list[int]:
    """The slots of the reserve, or the cells."""
    numbered = enumerate(level.side_slots, len(level.layout.slots))
    return [slot for slot, side_slot in numbered if side_slot.kind is kind]


def slots_by_line(level: Level) -> dict[str, list[int]]:
    """The slots of "row 1" and each other row, then of any "reserve", and of any "cell"."""
    lines = {f"row {number}": list(row) for number, row in enumerate(level.layout.rows, 1)}
    lines |= {kind.name.lower(): slots_of_kind(level, kind) for kind in SlotKind}
    return {name: slots for name, slots in lines.items() if slots}


def top_name(place: Place) -> str:
    """The name of a place that is not a slot."""
    return {WASTE: "waste", STOCK: "stock"}.get(place) or f"pile {PILES.index(place) + 1}"


def counted(count: int, thing: str) -> str:
    """As in "1 move" and "-1,200 points"."""
    return f"{count:,} {thing}" + "s" * (abs(count) != 1)
