"""Whether the talon holds the required pairs of every rank at once, without any two crossing.

`nesting` counts pairs of all ranks together, so spare pairs of one rank can hide a lack of another.
This backtracking search tells the ranks apart, and uses that count as its bound.

Holds for: sums of 13, where a win clears the talon.
"""

from kingtut.solver import capacity, native
from kingtut.solver.bits import tallies
from kingtut.solver.bits.tallies import Tally

# When a call runs out of steps, its answer is a harmless True. The first call is about the position
# given, so it can settle the whole search.
_MOST_STEPS = 5000
_MOST_FIRST_STEPS = 2_000_000


class Brackets:
    def __init__(self) -> None:
        self.steps = 0
        if not native.COMPILED:
            # For the right card of each open pair: the end of the stretch that holds the pair,
            # and the most pairs that fit anywhere to the card's right.
            self._outer_end = native.array(capacity.TALON + 1)
            self._pairs_beyond = native.array(capacity.TALON + 1)

    def may_fit(
        self, ranks: list[int], size: int, apart: int, most: memoryview, required: Tally
    ) -> bool:
        """False if the first `size` of `ranks` cannot pair off the tally `required`.

        The first `apart` cannot pair with each other. `most` is Nussinov's table for them all.
        """
        self._ranks, self._size, self._apart, self._most = ranks, size, apart, most
        self._last_step = self.steps + (_MOST_STEPS if self.steps else _MOST_FIRST_STEPS)
        self._pairs_beyond[size] = 0
        cards = tallies.EMPTY
        for index in range(size):
            cards += tallies.one(ranks[index])
        return self._fits(0, size, tallies.total(required) // 2, required, cards - required)

    def _fits(self, first: int, end: int, pairs: int, required: Tally, spare: Tally) -> bool:
        """Whether the cards from `first` on make `pairs` more pairs, of the tally `required`.

        The innermost open pair closes at `end`. The tally `spare` may stay unpaired.
        """
        width = self._size + 1
        while pairs and self.steps < self._last_step:
            self.steps += 1
            beyond = self._pairs_beyond[end]
            if self._most[first * width + end] + beyond < pairs:
                return False
            if first == end:
                first, end = first + 1, self._outer_end[end]
                continue
            rank = self._ranks[first]
            if tallies.count(required, rank):
                rest = required - tallies.one(rank) - tallies.one(tallies.KING - rank)
                for mate in range(max(first + 1, self._apart), end):
                    if self._ranks[mate] + rank == tallies.KING:
                        self._outer_end[mate] = end
                        self._pairs_beyond[mate] = self._most[(mate + 1) * width + end] + beyond
                        if self._fits(first + 1, mate, pairs - 1, rest, spare):
                            return True
            if not tallies.count(spare, rank):
                return False
            first, spare = first + 1, spare - tallies.one(rank)
        return True
