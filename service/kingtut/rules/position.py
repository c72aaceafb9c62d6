"""A position, and everything that can be read from it: legal moves, status and score."""

from collections.abc import Iterator
from enum import IntEnum
from functools import cache
from typing import NamedTuple

from kingtut.rules.cards import KING, RANK_OF, names
from kingtut.rules.layout import shape_of
from kingtut.rules.moves import DRAW, REDEAL, Move
from kingtut.rules.variants import Pairing, Rules, Win

MAX_MOVES = 1_000_000
REMOVAL_POINTS = 5

# A place is a slot, or one of these two, which sort after every slot.
WASTE, STOCK = 254, 255

PARTNERS = {
    Pairing.SUM_13: tuple(1 << KING - rank if 0 < rank < KING else 0 for rank in range(14)),
    Pairing.NEIGHBORS: tuple(7 << rank - 1 & 0x3FFE if rank else 0 for rank in range(14)),
}
"""For each pairing and rank, the ranks that pair with it, as a mask with bit `r` for rank `r`."""

LONERS = {Pairing.SUM_13: 1 << KING, Pairing.NEIGHBORS: 0}
"""For each pairing, the mask of the ranks that go alone."""


class Status(IntEnum):
    PLAYING = 1
    WON = 2
    STUCK = 3


class Position(NamedTuple):
    """One moment of a game. It is immutable, so an undo is an older position.

    Get one from `deal` or `setup`, which check their input, and the next from `play`. The fields
    `slots`, `talon` and `cursor` are the engine's own; read `pyramid`, `stock` and `waste`.
    """

    rules: Rules
    slots: bytes
    talon: bytes
    """The waste from its bottom card, then the stock from its top. Draws never reorder it."""
    cursor: int
    """How much of the talon is waste."""
    pass_number: int
    move_count: int

    @property
    def pyramid(self) -> list[str]:
        """Each slot's card, face down or not; "" for an empty slot."""
        return names(self.slots)

    @property
    def stock(self) -> list[str]:
        """The stock, next card first."""
        return names(self.talon[self.cursor :])

    @property
    def waste(self) -> list[str]:
        """The waste, top card last."""
        return names(self.talon[: self.cursor])

    @property
    def exposed(self) -> tuple[int, ...]:
        """The slots whose card nothing covers, ascending."""
        return shape_of(self.slots).exposed

    @property
    def discard_count(self) -> int:
        return 52 * self.rules.decks - len(self.slots) + self.slots.count(0) - len(self.talon)

    @property
    def score(self) -> int:
        gone = self.discard_count
        if self.rules.pairing is Pairing.SUM_13:
            # A king is a whole removal, where any other card is half of one.
            gone += 4 * self.rules.decks - (self.slots + self.talon).translate(RANK_OF).count(KING)
        return REMOVAL_POINTS * (gone // 2) + shape_of(self.slots).bonus

    @property
    def is_won(self) -> bool:
        # The apex is the last pyramid card to go.
        return not self.slots[0] and (not self.talon or self.rules.win is Win.PYRAMID)

    @property
    def has_spare_pass(self) -> bool:
        return self.pass_number != self.rules.passes

    @property
    def has_seen_stock(self) -> bool:
        return self.pass_number > 1 or self.cursor == len(self.talon)

    @property
    def status(self) -> Status:
        if self.is_won:
            return Status.WON
        if self.has_seen_stock and not _can_reach_removal(self):
            return Status.STUCK
        return Status.PLAYING

    @property
    def legal_moves(self) -> list[Move]:
        """Every legal move: the removals, then the draw or the redeal."""
        if self.is_won or self.move_count >= MAX_MOVES:
            return []
        moves = _removals(self)
        if self.cursor < len(self.talon):
            moves.append(DRAW)
        elif self.talon and self.has_spare_pass:
            moves.append(REDEAL)
        return moves


def playable(position: Position) -> list[tuple[int, int]]:
    """The place and rank of each playable card: slots ascending, then the waste, then the stock."""
    rules, slots, talon, cursor, _, _ = position
    cards = [(slot, slots[slot] >> 2) for slot in shape_of(slots).exposed]
    if cursor:
        cards.append((WASTE, talon[cursor - 1] >> 2))
    if rules.stock_playable and cursor < len(talon):
        cards.append((STOCK, talon[cursor] >> 2))
    return cards


@cache
def removal(*places: int) -> Move:
    """The move that takes the cards in these places, given in ascending order."""
    slots = tuple(place for place in places if place < WASTE)
    return Move("remove", slots, WASTE in places, STOCK in places)


def _removals(position: Position) -> list[Move]:
    rules, slots = position.rules, position.slots
    partners, loners = PARTNERS[rules.pairing], LONERS[rules.pairing]
    cards = playable(position)
    moves = []
    earlier = 0
    for place, rank in cards:
        if loners >> rank & 1:
            moves.append(removal(place))
        elif partners[rank] & earlier:
            for other, other_rank in cards:
                if other < place and partners[rank] >> other_rank & 1:
                    moves.append(removal(other, place))
        earlier |= 1 << rank
    if rules.cover_pairs:
        for slot, cover in shape_of(slots).half_covered:
            if partners[slots[slot] >> 2] >> (slots[cover] >> 2) & 1:
                moves.append(removal(slot, cover))
    return moves


def reachable_cursors(position: Position) -> Iterator[int]:
    """Every length of waste that draws and redeals alone lead to, nearest first, with repeats."""
    size, step = len(position.talon), position.rules.draw_count
    yield from range(position.cursor, size, step)
    yield size
    if position.has_spare_pass:
        yield from range(0, size, step)


def _can_reach_removal(position: Position) -> bool:
    rules, slots = position.rules, position.slots
    partners = PARTNERS[rules.pairing]
    wanted = LONERS[rules.pairing]
    for slot in shape_of(slots).exposed:
        wanted |= partners[slots[slot] >> 2]
    # Rank 0 pads both ends: an empty pile's top, which pairs with nothing.
    ranks = b"\0" + position.talon.translate(RANK_OF) + b"\0"
    for cursor in reachable_cursors(position):
        waste_top = ranks[cursor]
        if wanted >> waste_top & 1:
            return True
        if rules.stock_playable and (wanted | partners[waste_top]) >> ranks[cursor + 1] & 1:
            return True
    return bool(_removals(position))
