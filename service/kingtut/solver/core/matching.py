"""Whether the cards that a win must remove can all find partners, in any order and at any time."""

from kingtut.solver.core import native, records
from kingtut.solver.core.game import Game

_EVEN = 0x0F0F0F0F0F0F  # Every other count of a tally, kings aside.
_GUARDS = 0x101010101010


def excess(tally: int, limit: int) -> int:
    """The tally of the cards, other than kings, that `tally` has beyond `limit`."""
    return _even_excess(tally, limit) | _even_excess(tally >> 4, limit >> 4) << 4


def _even_excess(tally: int, limit: int) -> int:
    # Six subtractions at once. Each borrows from its guard bit if it goes below zero.
    difference = (tally & _EVEN | _GUARDS) - (limit & _EVEN)
    kept = difference & _GUARDS
    return difference & kept - (kept >> 4)


class Matching:
    def __init__(self, game: Game) -> None:
        self.game = game

    def allows(self, outline: records.Outline, talon: int) -> bool:
        """False if the cards of this outline and this tally cannot be won."""
        # Talon cards pair with each other only as the tops of the waste and the stock.
        leans_on_pyramid = self.game.all_cards and not self.game.stock_playable
        if not self.game.neighbors:
            return not (
                excess(outline.needs, talon) or (leans_on_pyramid and excess(talon, outline.offers))
            )
        if self.game.all_cards and not _pair_off(talon + outline.offers):
            return False
        return _can_serve(outline.needs, talon) and (
            not leans_on_pyramid or _can_serve(talon, outline.offers)
        )

    def allows_waste(self, outline: records.Outline, waste: int, stock: int) -> bool:
        """False if this waste cannot be cleared in the last pass, where no two of it can meet."""
        if self.game.neighbors:
            return _can_serve(waste, outline.offers + stock)
        for rank in range(1, native.KING):
            partners = native.count(outline.offers, rank) + native.count(stock, 13 - rank)
            if native.count(waste, rank) > partners:
                return False
        return True


def _can_serve(demand: int, supply: int) -> bool:
    """Whether each card of `demand` can have a neighbor in `supply` to itself.

    Going up the ranks, the lowest neighbor is always the one to take: later cards need it least.
    """
    below, level, rank = 0, native.count(supply, 1), 1
    while demand:
        above = native.count(supply, rank + 1)
        level -= max(0, native.nibble(demand, 0) - below)
        if level + above < 0:
            return False
        below, level = max(0, level), above + min(0, level)
        demand >>= 4
        rank += 1
    return True


def _pair_off(tally: int) -> bool:
    """Whether the cards divide into neighbors. An odd one out must take one of the next rank."""
    carry = 0
    for rank in range(1, native.KING + 1):
        if native.count(tally, rank) < carry:
            return False
        carry = native.count(tally, rank) - carry & 1
    return not carry
