"""Whether the talon can shed, in pairs of its own, the cards that the tableau cannot take.

Two talon cards pair only once all between them are gone, so such pairs nest like brackets and
never cross. The most that fit is found as for the folding of RNA, by Nussinov's recurrence.
In the last pass, no two cards of the waste can pair at all.

Holds for: a win that clears the talon.
"""

from kingtut.solver import capacity, native
from kingtut.solver.bits import masks, sequences, tallies
from kingtut.solver.bits.tallies import Tally
from kingtut.solver.exact import records
from kingtut.solver.exact.brackets import Brackets
from kingtut.solver.exact.game import Game
from kingtut.solver.parts.memo import Memo

# Work in nodes that would take as long: the table's entries, and the steps of `Brackets`.
_ENTRIES_A_NODE = 128
_BRACKET_STEPS_A_NODE = 16


class Nesting:
    def __init__(self, game: Game, memo_bits: int) -> None:
        self.game, self.brackets = game, Brackets()
        self.memo = Memo(1 + sequences.needed_for(self.game.talon_size), memo_bits)
        if not native.COMPILED:
            self._ranks = native.array(capacity.TALON)
            # For each rank, the chain of the cards that have it: its first, and each one's next.
            self._first_of, self._next = native.array(capacity.RANKS), native.array(capacity.TALON)
        self._block = bytearray((self.game.talon_size + 1) ** 2)
        self._most = native.as_u8(self._block)
        self.steps = 0

    def allows(self, node: records.Node, census: records.Census, talon: Tally, apart: int) -> bool:
        """False if the node's talon, whose tally is `talon`, cannot be cleared.

        Its first `apart` cards cannot pair with each other.
        """
        if self.game.neighbors:
            surplus, required = talon, (node.talon_size - census.size) // 2
        else:
            # Only ranks that the talon has too many of count, as only their pairs are required.
            surplus = tallies.excess(talon, census.offers)
            required = tallies.total(surplus) // 2
        if required < 2:  # A single pair nearly always fits, so the check would not pay.
            return True

        self._size = 0
        self._gather(node, surplus, 0, apart)
        self._apart = self._size
        self._gather(node, surplus, apart, node.talon_size)
        self._ask(required if self.game.neighbors else surplus)
        known = self.memo.recall()
        if known >= 0:
            return known == 1
        fits = self._fits(surplus, required)
        self.memo.store(fits)
        return fits

    def _gather(self, node: records.Node, surplus: Tally, start: int, end: int) -> None:
        """Append to `_ranks` the cards between two cursors that have a rank of `surplus`."""
        size = self._size
        for index in range(start, end):
            rank = self._ranks[size] = records.talon_rank(node, index)
            size += tallies.count(surplus, rank) > 0
        self._size = size

    def _ask(self, requirement: int) -> None:
        """Write the memo's key: the requirement together with `_apart`, and then the ranks."""
        self.memo.key[0] = requirement * (capacity.TALON + 1) + self._apart
        for word in range(1, self.memo.width):
            ranks, end = sequences.EMPTY, word * sequences.LENGTH
            for index in range(end - sequences.LENGTH, min(end, self._size)):
                ranks = sequences.with_first(ranks, self._ranks[index])
            self.memo.key[word] = ranks

    def _fits(self, surplus: Tally, required: int) -> bool:
        self.steps += self._size * self._size // _ENTRIES_A_NODE
        self._fill_table()
        if self._most[self._size] < required:
            return False
        if self.game.neighbors:
            return True
        before = self.brackets.steps
        fits = self.brackets.may_fit(self._ranks, self._size, self._apart, self._most, surplus)
        self.steps += (self.brackets.steps - before) // _BRACKET_STEPS_A_NODE
        return fits

    def _fill_table(self) -> None:
        """Row `first` gets, for each `end`, the most pairs that fit from one up to the other."""
        size, most = self._size, self._most
        width = size + 1
        for rank in range(capacity.RANKS):
            self._first_of[rank] = size
        most[size * width + size] = 0
        for first in range(size - 1, -1, -1):
            row, rank = first * width, self._ranks[first]
            most[row + first] = 0
            for end in range(first + 1, width):
                most[row + end] = most[row + width + end]
            partners = self.game.partners[rank]
            while partners:
                mate = self._first_of[masks.lowest(partners)]
                partners = masks.without_lowest(partners)
                while mate < size:
                    self._try_pair(first, mate)
                    mate = self._next[mate]
            if first >= self._apart:
                self._next[first], self._first_of[rank] = self._first_of[rank], first

    def _try_pair(self, first: int, mate: int) -> None:
        """Raise row `first` to what fits if its card pairs with `mate`."""
        most, width = self._most, self._size + 1
        row, beyond = first * width, (mate + 1) * width
        inside = most[row + width + mate] + 1
        for end in range(mate + 1, width):
            pairs = inside + most[beyond + end]
            most[row + end] = max(most[row + end], pairs)
