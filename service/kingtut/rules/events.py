"""What a move did, in the order that a frontend would animate it."""

from dataclasses import dataclass, field

from kingtut.rules.level import Level
from kingtut.rules.moves import Move
from kingtut.rules.position import Position


@dataclass(frozen=True, slots=True)
class Drawn:
    """Cards went onto the waste, the last on top; or one onto each pile, from pile 0."""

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

    @property
    def piles(self) -> tuple[int, ...]:
        """The piles whose top cards went, which `cards` has in place of the waste's."""
        return ()


@dataclass(frozen=True, slots=True)
class RemovedFromPiles(Removed):
    piles: tuple[int, ...] = field()  # Or the property above would be taken for its default.


@dataclass(frozen=True, slots=True)
class Stored:
    """A card went from the place that the move `source` names into the cell in `slot`."""

    card: str
    source: Move
    slot: int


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


Event = Drawn | Redealt | Removed | Stored | Revealed | RowCleared | Won


def points_of(event: Event, later: Position) -> int:
    """What an event earns, less the cost of its move. `later` is any later position of its game.

    The events of a game add up to its score, less the points that it starts with.
    """
    level = later.rules.level
    scoring = level.scoring
    if isinstance(event, Drawn):
        return -scoring.move_cost
    if isinstance(event, Removed):
        gain = scoring.for_cards(1, len(event.cards), _in_layout(event.slots, level))
        return gain if event.automatic else gain - scoring.move_cost
    if isinstance(event, Revealed):
        return 0
    if isinstance(event, Redealt):
        return -scoring.cost(moves=1, redeals=1)
    if isinstance(event, Stored):
        return scoring.for_cards(0, 0, _in_layout(event.source.slots, level)) - scoring.move_cost
    if isinstance(event, RowCleared):
        return scoring.for_row(event.row)
    return scoring.for_win(later.pass_number, later.stock_count)


def _in_layout(slots: tuple[int, ...], level: Level) -> int:
    """How many of these slots are neither the reserve's nor cells."""
    if not level.side_slots:
        return len(slots)
    return sum(slot < len(level.layout.slots) for slot in slots)
