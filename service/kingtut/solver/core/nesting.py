"""Whether the talon can shed, in pairs of its own, the cards that the pyramid cannot take.

Two talon cards pair only once all between them are gone, so such pairs nest like brackets and
never cross. The most that fit is found as for the folding of RNA, by Nussinov's recurrence.
"""

from kingtut.solver.core import matching, native, records
from kingtut.solver.core.game import Game


class Nesting:
    def __init__(self, game: Game, talon_size: int) -> None:
        self.game = game
        self._ranks = [0] * 104
        self._block = bytearray(4 * (talon_size + 1) ** 2 if self.game.all_cards else 4)
        self._most = native.as_u32(self._block)
        self.steps = 0

    def allows(self, node: records.Node, outline: records.Outline, tally: int) -> bool:
        """False if a win that needs every card gone is out of reach."""
        if self.game.neighbors:
            surplus, required = tally, (node.size - outline.size) // 2
        else:
            # Only ranks that the talon has too many of count, as only their pairs are required.
            surplus, required = matching.excess(tally, outline.offers), 0
            for rank in range(1, 7):
                required += native.count(surplus, rank)
        if required < 2:  # A single pair nearly always fits, so the check would not pay.
            return True
        size = 0
        for index in range(node.size):
            self._ranks[size] = native.nibble(node.talon[index >> 4], index & 15)
            size += native.count(surplus, self._ranks[size]) > 0
        self.steps += size * size // 64  # About as long as that many nodes take.
        return self._holds(size, required)

    def _holds(self, size: int, required: int) -> bool:
        # Row `first` of the table has, for each `end`, the most pairs from one up to the other.
        width = size + 1
        self._most[size * width + size] = 0
        for first in range(size - 1, -1, -1):
            row, without = first * width, (first + 1) * width
            self._most[row + first] = 0
            for end in range(first + 1, width):
                self._most[row + end] = self._most[without + end]
            for mate in range(first + 1, size):
                if self.game.partners[self._ranks[first]] >> self._ranks[mate] & 1:
                    inside, beyond = self._most[without + mate] + 1, (mate + 1) * width
                    for end in range(mate + 1, width):
                        pairs = inside + self._most[beyond + end]
                        self._most[row + end] = max(self._most[row + end], pairs)
            if self._most[row + size] >= required:
                return True
        return False
