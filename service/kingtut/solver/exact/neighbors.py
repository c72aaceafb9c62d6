"""Whether all the cards divide into pairs of neighbors that could meet: a perfect matching.

Neighbors do not fall into two sides, as a couple does, so this is a backtracking search. It pairs
the lowest card first. What is left then differs in two ranks only, and a memo covers most of it.

Holds for: neighbors, where a win clears the talon.
"""

from kingtut.solver import capacity
from kingtut.solver.bits import masks, tallies
from kingtut.solver.bits.masks import Mask
from kingtut.solver.bits.tallies import Tally
from kingtut.solver.exact import records
from kingtut.solver.exact.tableau import Tableau
from kingtut.solver.parts.memo import Memo

_MOST_STEPS = 2000  # In one call. After that the answer is a harmless True.


class PerfectMatching:
    """The talon is two tallies: `apart` cards cannot pair with each other, and `free` ones can."""

    def __init__(self, tableau: Tableau, memo_bits: int) -> None:
        self.tableau, self.memo = tableau, Memo(3, memo_bits)
        self.steps = 0

    def allows(self, census: records.Census, free: Tally, apart: Tally) -> bool:
        self._last_step = self.steps + _MOST_STEPS
        return self._pair_off(census.slots, free, apart, 1)

    def _pair_off(self, slots: Mask, free: Tally, apart: Tally, rank: int) -> bool:
        """None of these cards is lower than `rank`."""
        while not (slots & self.tableau.of_rank[rank] or tallies.count(free + apart, rank)):
            rank += 1
            if rank == capacity.RANKS:
                return True
        self._ask(slots, free, apart)
        known = self.memo.recall()
        if known >= 0 or self.steps >= self._last_step:
            return known != 0
        self.steps += 1

        card, own = tallies.one(rank), slots & self.tableau.of_rank[rank]
        if own:
            slot = masks.lowest(own)
            mates = self.tableau.matching.mates[slot]
            fits = self._finds_partner(slots & ~masks.bit(slot), free, apart, rank, mates, apart)
        elif tallies.count(apart, rank):
            mates = self.tableau.takers[rank]
            fits = self._finds_partner(slots, free, apart - card, rank, mates, 0)
        else:
            mates = self.tableau.takers[rank]
            fits = self._finds_partner(slots, free - card, apart, rank, mates, apart)
        self._ask(slots, free, apart)
        self.memo.store(fits)
        return fits

    def _finds_partner(
        self, slots: Mask, free: Tally, apart: Tally, rank: int, mates: Mask, apart_mates: Tally
    ) -> bool:
        """Whether these cards pair off once one of them has left with a card of `rank`.

        It can take the slots `mates`, the tally `apart_mates` and any free card.
        """
        mates &= slots
        for other in range(rank, min(rank + 2, capacity.RANKS)):
            untried, card = mates & self.tableau.of_rank[other], tallies.one(other)
            while untried:
                if self._pair_off(slots & ~masks.bit(masks.lowest(untried)), free, apart, rank):
                    return True
                untried = masks.without_lowest(untried)
            if tallies.count(apart_mates, other) and self._pair_off(
                slots, free, apart - card, rank
            ):
                return True
            if tallies.count(free, other) and self._pair_off(slots, free - card, apart, rank):
                return True
        return False

    def _ask(self, slots: Mask, free: Tally, apart: Tally) -> None:
        self.memo.key[0], self.memo.key[1], self.memo.key[2] = slots, free, apart
