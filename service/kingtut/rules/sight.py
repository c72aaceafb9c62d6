"""What a player sees of a position. Replies, events, refusals and fair hints all ask here."""

from typing import NamedTuple

from kingtut.rules.cards import NAMES
from kingtut.rules.position import Position

FACE_DOWN = "??"


class Sight(NamedTuple):
    """The table as the player sees it, field for field as the API's `Table`."""

    pyramid: list[str]
    """Each slot's card: "" for an empty slot, and `FACE_DOWN` for a hidden card."""
    exposed: tuple[int, ...]
    stock_count: int
    stock_top: str
    """Empty unless the stock's top card lies face up."""
    waste: list[str]
    pass_number: int
    discard_count: int
    piles: list[list[str]]


def table_of(position: Position) -> Sight:
    pyramid = position.pyramid
    for slot in face_down_slots(position):
        pyramid[slot] = FACE_DOWN
    return Sight(
        pyramid,
        position.exposed,
        position.stock_count,
        NAMES[face_up_stock_card(position)],
        position.waste,
        position.pass_number,
        position.discard_count,
        position.piles,
    )


def face_down_slots(position: Position) -> list[int]:
    """The slots whose card is hidden, ascending."""
    if not position.rules.level.hides_covered_cards:
        return []
    exposed = position.exposed
    return [slot for slot, card in enumerate(position.slots) if card and slot not in exposed]


def face_up_stock_card(position: Position) -> int:
    """The stock's top card if the player sees it, and otherwise 0."""
    is_shown = position.rules.level.shows_stock_top and position.cursor < len(position.talon)
    return position.talon[position.cursor] if is_shown else 0


def unseen_places(position: Position) -> tuple[int, ...]:
    """Where the cards lie that the player has never seen, as indexes into `slots + talon`."""
    places = face_down_slots(position)
    if not position.has_seen_stock:
        talon_start = len(position.slots)
        seen = position.cursor + bool(face_up_stock_card(position))
        places += range(talon_start + seen, talon_start + len(position.talon))
    return tuple(places)
