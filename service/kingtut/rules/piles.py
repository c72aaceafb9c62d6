"""Positions of games with several waste piles."""

from collections.abc import Sequence
from typing import NamedTuple

from kingtut.rules.cards import names
from kingtut.rules.places import PILES, STOCK, Place
from kingtut.rules.position import Position, emptied, removals
from kingtut.rules.rule_set import Rules


class _PiledFields(NamedTuple):
    rules: Rules
    slots: bytes
    talon: bytes
    cursor: int
    pass_number: int
    move_count: int
    pile_sizes: tuple[int, ...]


class PiledPosition(_PiledFields, Position):  # type: ignore[misc]
    """A position with a seventh field, while programs unpack a `Position` into six.

    Its talon is in the order that a redeal gives: the last pile first, each from its bottom card
    up, and from the cursor on the stock.
    """

    __slots__ = ()

    @property
    def waste(self) -> list[str]:
        return []

    @property
    def piles(self) -> list[list[str]]:
        return [names(pile) for pile in self._piles()]

    def without(self, places: Sequence[Place], moves: int) -> Position:
        piles = [
            pile[:-1] if place in places else pile
            for place, pile in zip(PILES, self._piles(), strict=False)
        ]
        slots, stock = emptied(self.slots, places), self.talon[self.cursor + (STOCK in places) :]
        counters = self.pass_number, self.move_count + moves
        return position_of(self.rules, slots, piles, stock, *counters)

    def tops(self) -> dict[Place, int]:
        tops, end = {}, self.cursor
        for place, size in zip(PILES, self.pile_sizes, strict=False):
            if size:
                tops[place] = end - 1
            end -= size
        if self.stock_count:
            tops[STOCK] = self.cursor
        return tops

    def turned(self) -> Position:
        piles, stock = self._piles(), self.talon[self.cursor :]
        if stock:
            piles = [pile + stock[nth : nth + 1] for nth, pile in enumerate(piles)]
            stock, pass_number = stock[len(piles) :], self.pass_number
        else:
            piles, stock, pass_number = [], self.talon, self.pass_number + 1
        return position_of(self.rules, self.slots, piles, stock, pass_number, self.move_count + 1)

    def can_reach_removal(self) -> bool:
        """Each redeal changes the cards' order, so every pass that is left is played through."""
        position: Position = self
        while not removals(position):
            if not position.next_turn:
                return False
            position = position.turned()
        return True

    def _piles(self) -> list[bytes]:
        piles, end = [], self.cursor
        for size in self.pile_sizes:
            piles.append(self.talon[end - size : end])
            end -= size
        return piles


def position_of(
    rules: Rules,
    slots: bytes,
    piles: Sequence[bytes],
    stock: bytes,
    pass_number: int = 1,
    move_count: int = 0,
) -> Position:
    """The position of the class that the rules need. `piles` are the waste's, or none if empty."""
    drawn = b"".join(reversed(piles))
    fields = rules, slots, drawn + stock, len(drawn), pass_number, move_count
    if rules.waste_piles == 1:
        return Position(*fields)
    return PiledPosition(*fields, tuple(map(len, piles)) or (0,) * rules.waste_piles)
