"""Whether all the cards divide into pairs of neighbors that could meet: a perfect matching.

Neighbors do not fall into two sides, as a couple does, so this is a backtracking search. It pairs
the lowest card first. What is left then differs in two ranks only, and a memo covers most of it.

Holds for: neighbors, where a win clears the talon.
"""

from kingtut.solver.exact import capacity, native, records
from kingtut.solver.exact.memo import Memo
from kingtut.solver.exact.tableau import Tableau

_MOST_STEPS = 2000  # In one call. After that the answer is a harmless True.


class PerfectMatching:
    """The talon is two tallies: `apart` cards cannot pair with each other, and `free` ones can."""

    def __init__(self, tableau: Tableau, memo_bits: int) -> None:
        self.tableau, self.memo = tableau, Memo(3, memo_bits)
        self.steps = 0

    def allows(self, outline: records.Outline, free: int, apart: int) -> bool:
        self._last_step = self.steps + _MOST_STEPS
        return self._pair_off(outline.slots, free, apart, 1)

    def _pair_off(self, slots: int, free: int, apart: int, rank: int) -> bool:
        """None of these cards is lower than `rank`."""
        while not (slots & self.tableau.of_rank[rank] or native.count(free + apart, rank)):
            rank += 1
            if rank == capacity.RANKS:
                return True
        self._ask(slots, free, apart)
        known = self.memo.recall()
        if known >= 0 or self.steps >= self._last_step:
            return known != 0
        self.steps += 1

        card, own = native.one(rank), slots & self.tableau.of_rank[rank]
        if own:
            slot = native.lowest(own)
            mates = self.tableau.mating.mates[slot]
            fits = self._finds_partner(slots & ~native.bit(slot), free, apart, rank, mates, apart)
        elif native.count(apart, rank):
            mates = self.tableau.takers[rank]
            fits = self._finds_partner(slots, free, apart - card, rank, mates, 0)
        else:
            mates = self.tableau.takers[rank]
            fits = self._finds_partner(slots, free - card, apart, rank, mates, apart)
        self._ask(slots, free, apart)
        self.memo.store(fits)
        return fits

    def _finds_partner(
        self, slots: int, free: int, apart: int, rank: int, mates: int, apart_mates: int
    ) -> bool:
        """Whether these cards pair off once one of them has left with a card of `rank`.

        It can take the slots `mates`, the tally `apart_mates` and any free card.
        """
        mates &= slots
        for other in range(rank, min(rank + 2, capacity.RANKS)):
            untried, card = mates & self.tableau.of_rank[other], native.one(other)
            while untried:
                if self._pair_off(slots & ~native.bit(native.lowest(untried)), free, apart, rank):
                    return True
                untried = native.without_lowest(untried)
            if native.count(apart_mates, other) and self._pair_off(slots, free, apart - card, rank):
                return True
            if native.count(free, other) and self._pair_off(slots, free - card, apart, rank):
                return True
        return False

    def _ask(self, slots: int, free: int, apart: int) -> None:
        self.memo.key[0], self.memo.key[1], self.memo.key[2] = slots, free, apart
