"""A relaxation: an easier game that can do all that the real one can, and so bounds its result.

In it the cards of the talon and the reserve are *free*: any of them can be played at any time. So
they are only a tally, and positions are few. The cards in cells are *held*, and are a tally too.

Holds for: sums of 13.
"""

from kingtut.solver.bits import masks, tallies
from kingtut.solver.bits.masks import Mask
from kingtut.solver.bits.tallies import Tally
from kingtut.solver.general.aim import Aim
from kingtut.solver.parts.memo import Memo

# The relaxation can itself be too large to search. So each call adds a few steps to an allowance,
# and when that runs out the answer is a harmless 0.
_STEPS_A_CALL = 32
_MOST_STEPS = 4096
_LOST = 2**30


class Relaxation:
    """The *shortfall* of a position is what its best line leaves of the layout's points."""

    def __init__(self, aim: Aim, card_worth: int, memo_bits: int) -> None:
        """A card that stays in the layout forgoes at least `card_worth` for its removal."""
        self.aim, self._card_worth = aim, card_worth
        self.table = self.aim.table
        self._memo = Memo(3, memo_bits)
        self._allowance, self.steps = _MOST_STEPS, 0

    def shortfall(self) -> int:
        """That of the table's state; larger than any score if a required card cannot go."""
        self._allowance = min(self._allowance + _STEPS_A_CALL, _MOST_STEPS)
        state, held = self.table.state, tallies.EMPTY
        for cell in range(self.table.cell_count):
            held += tallies.one(self.table.rank[state.cells[cell]])
        free = state.tally - state.layout_tally - held
        held &= ~tallies.field(tallies.KING)
        slots = state.slots & self.table.layout
        return self._least(slots, state.exposed & slots, state.layout_tally, free, held)

    def is_lost(self, shortfall: int) -> bool:
        return shortfall == _LOST

    def _least(self, slots: Mask, exposed: Mask, tally: Tally, free: Tally, held: Tally) -> int:
        """`tally` counts the cards of `slots`."""
        # Free cards beyond those that the layout and the cells can take make no difference.
        wanted = tallies.mirrored(tally + held)
        free &= ~tallies.field(tallies.KING)
        free -= tallies.excess(free, wanted)
        # A king competes for nothing, and nor does a couple with a free partner for every card.
        lacking, rest = wanted - free, exposed
        while rest:
            slot = masks.lowest(rest)
            rest = masks.without_lowest(rest)
            rank = self.table.rank[slot + 1]
            if not lacking & tallies.couple(rank):
                partner = tallies.one(tallies.KING - rank)
                return self._without(slot, slots, exposed, tally, free - partner, held)

        least = self._of_stopping(slots)
        if not least:
            return 0
        self._ask(slots, free, held)
        known = self._memo.recall()
        if known >= 0 or not self._allowance:
            return max(known, 0)
        self._allowance -= 1
        self.steps += 1
        rest = exposed
        while rest and least:
            least = min(least, self._moving(masks.lowest(rest), slots, exposed, tally, free, held))
            rest = masks.without_lowest(rest)
        if held and least:
            least = min(least, self._emptying_cells(slots, exposed, tally, free, held))
        if least or self._allowance:
            self._ask(slots, free, held)
            self._memo.store(least)
        return least

    def _of_stopping(self, slots: Mask) -> int:
        if slots & self.aim.required:
            return _LOST
        if not self.aim.counts_points:
            return 0
        return self.table.points.left_in(slots) + self._card_worth * masks.size(slots)

    def _moving(
        self, slot: int, slots: Mask, exposed: Mask, tally: Tally, free: Tally, held: Tally
    ) -> int:
        """The least shortfall if an exposed card is the next to leave the layout."""
        rank = self.table.rank[slot + 1]
        card, partner = tallies.one(rank), tallies.one(tallies.KING - rank)
        others = slots & ~masks.bit(slot)
        exposed_then = self.table.geometry.exposed_after(slot, exposed, others)
        mates = exposed & masks.below(slot)
        if self.table.cover_pairs:
            mates |= exposed_then & ~exposed
        mates &= self.table.takers[rank]

        least = _LOST
        while mates and least:
            mate = masks.lowest(mates)
            mates = masks.without_lowest(mates)
            least = min(least, self._without(mate, others, exposed_then, tally - card, free, held))
        if least and tallies.count(held, tallies.KING - rank):
            least = min(
                least, self._least(others, exposed_then, tally - card, free, held - partner)
            )
        if least and tallies.count(free, tallies.KING - rank):
            least = min(
                least, self._least(others, exposed_then, tally - card, free - partner, held)
            )
        if least and tallies.total(held) < self.table.cell_count:
            least = min(least, self._least(others, exposed_then, tally - card, free, held + card))
        return least

    def _emptying_cells(
        self, slots: Mask, exposed: Mask, tally: Tally, free: Tally, held: Tally
    ) -> int:
        """The least shortfall if a held card leaves next, with a free card or a held one."""
        least, rest = _LOST, held
        while rest and least:
            rank = tallies.lowest_rank(rest)
            rest &= ~tallies.field(rank)
            still_held, partner = held - tallies.one(rank), tallies.one(tallies.KING - rank)
            if tallies.count(held, tallies.KING - rank):
                least = min(least, self._least(slots, exposed, tally, free, still_held - partner))
            if least and tallies.count(free, tallies.KING - rank):
                least = min(least, self._least(slots, exposed, tally, free - partner, still_held))
        return least

    def _without(
        self, slot: int, slots: Mask, exposed: Mask, tally: Tally, free: Tally, held: Tally
    ) -> int:
        slots &= ~masks.bit(slot)
        exposed = self.table.geometry.exposed_after(slot, exposed, slots)
        return self._least(
            slots, exposed, tally - tallies.one(self.table.rank[slot + 1]), free, held
        )

    def _ask(self, slots: Mask, free: Tally, held: Tally) -> None:
        self._memo.key[0], self._memo.key[1], self._memo.key[2] = slots, free, held
