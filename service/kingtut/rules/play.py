"""Making moves: the next position, and the events that lead to it."""

from collections.abc import Iterable
from functools import lru_cache

from kingtut.rules.cards import KING, NAMES, names, rank_of
from kingtut.rules.errors import KingTutError
from kingtut.rules.events import (
    Drawn,
    Event,
    Redealt,
    Removed,
    RemovedFromPiles,
    Revealed,
    RowCleared,
    Stored,
    Won,
)
from kingtut.rules.legality import check
from kingtut.rules.moves import Move, removal
from kingtut.rules.places import Place
from kingtut.rules.position import Position
from kingtut.rules.sight import face_down_slots, face_up_stock_card

_ON_THE_STOCK = [Revealed(name, None) for name in NAMES]


def play(position: Position, move: Move | str, events: list[Event] | None = None) -> Position:
    """The position after `move`. What happened is appended to `events`, if given.

    Raises `InvalidError` for a malformed move and `IllegalMoveError` for a forbidden one.
    """
    if isinstance(move, str):
        move = Move.parse(move)
    check(position, move)
    if move.kind == "remove":
        after = _remove(position, move, events, automatic=False)
    elif move.kind == "store":
        after = _store(position, move, events)
    else:
        after = position.turned()
        if events is not None:
            drawn = position.talon[position.cursor : after.cursor]
            events.append(_drawn(drawn) if drawn else Redealt())
            _reveal_stock(after, events)
    return settle(after, events)


def replay(position: Position, moves: Iterable[Move | str]) -> Position:
    """The position after all of `moves`. A refusal carries the `move_index` of its move."""
    for index, move in enumerate(moves):
        try:
            position = play(position, move)
        except KingTutError as error:
            raise error.at_move(index) from None
    return position


def settle(position: Position, events: list[Event] | None = None) -> Position:
    """Take the kings that `auto_kings` removes, one at a time."""
    if position.rules.level.auto_kings:
        while (king := automatic_king(position)) is not None:
            position = _remove(position, removal(king), events, automatic=True)
    return position


def automatic_king(position: Position) -> Place | None:
    """The place of the next king to leave by itself, if one does."""
    if not position.rules.level.auto_kings or position.is_won or position.is_cleared:
        return None
    kings = [place for place, card in position.playable().items() if rank_of(card) == KING]
    return kings[0] if kings else None


def _remove(
    position: Position, move: Move, events: list[Event] | None, automatic: bool
) -> Position:
    places = move.places
    after = position.without(places, moves=0 if automatic else 1)
    if events is not None:
        cards = tuple([NAMES[position.card_at(place)] for place in places])
        facts = cards, move.slots, move.waste, move.stock, automatic
        events.append(RemovedFromPiles(*facts, move.piles) if move.piles else Removed(*facts))
        _add_consequences(position, move, after, events)
    return after


def _store(position: Position, move: Move, events: list[Event] | None) -> Position:
    (place,), cell = move.places, position.free_cell
    assert cell is not None
    card, after = position.card_at(place), position.without([place], moves=1)
    after = after._replace(slots=after.slots[:cell] + bytes([card]) + after.slots[cell + 1 :])
    if events is not None:
        events.append(Stored(NAMES[card], move, cell))
        _add_consequences(position, move, after, events)
    return after


def _add_consequences(before: Position, move: Move, after: Position, events: list[Event]) -> None:
    """The events that follow when a move takes cards from their places."""
    if move.slots and before.rules.level.hides_covered_cards:
        still_hidden = face_down_slots(after)
        turned = [slot for slot in face_down_slots(before) if slot not in still_hidden]
        events += [Revealed(NAMES[before.slots[slot]], slot) for slot in turned]
    if move.stock:
        _reveal_stock(after, events)
    if move.slots:
        was, now = before.outline.cleared_rows, after.outline.cleared_rows
        if now != was:
            events += [RowCleared(row) for row in reversed(now) if row not in was]
    if after.is_won:
        events.append(Won())


@lru_cache(maxsize=4096)
def _drawn(cards: bytes) -> Drawn:
    """Cached, since a game turns the same cards on every pass."""
    return Drawn(tuple(names(cards)))


def _reveal_stock(position: Position, events: list[Event]) -> None:
    if card := face_up_stock_card(position):
        events.append(_ON_THE_STOCK[card])
