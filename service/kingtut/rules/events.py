"""What a move did, in the order that a frontend would animate it."""

from dataclasses import dataclass

from kingtut.rules.layout import ROW_BONUS
from kingtut.rules.level import REMOVAL_POINTS


@dataclass(frozen=True, slots=True)
class Drawn:
    """Cards went onto the waste; the last is its new top."""

    cards: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Redealt:
    """The waste became the stock."""


@dataclass(frozen=True, slots=True)
class Removed:
    """Cards left the table: those of `slots` in order, then the waste's, then the stock's."""

    cards: tuple[str, ...]
    slots: tuple[int, ...]
    waste: bool
    stock: bool
    automatic: bool


@dataclass(frozen=True, slots=True)
class Revealed:
    """A card turned face up, in `slot` or, with none, on top of the stock."""

    card: str
    slot: int | None


@dataclass(frozen=True, slots=True)
class RowCleared:
    row: int


@dataclass(frozen=True, slots=True)
class Won:
    """The game is won."""


Event = Drawn | Redealt | Removed | Revealed | RowCleared | Won


def points_of(event: Event) -> int:
    """What an event earns. The events of a game add up to its score."""
    if isinstance(event, RowCleared):
        return ROW_BONUS[event.row]
    return REMOVAL_POINTS if isinstance(event, Removed) else 0
