"""The states of a player's furthest attempt at a game, to undo to."""

from kingtut.solver import capacity, native
from kingtut.solver.table import states
from kingtut.solver.table.table import Table

# A state is kept before each removal or store, and a card is stored once at most.
_LONGEST = 2 * capacity.CARDS


class Trail:
    """The block holds the furthest attempt's states, and then those of the current one."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._block = bytearray(2 * _LONGEST * states.BYTES)
        self._memory = native.address(self._block)
        self.clear()

    def clear(self) -> None:
        self._fork = self._length = self._furthest = 0

    def note(self) -> None:
        attempt = states.state_at(self._memory, _LONGEST + self._length)
        states.copy(self._table.state, attempt, self._table.words)
        self._length += 1

    def undo(self) -> None:
        """End an attempt, and put the table back to some point of the furthest."""
        if self._length >= self._furthest:
            self._furthest = self._length
            for index in range(self._fork, self._length):
                attempt = states.state_at(self._memory, _LONGEST + index)
                states.copy(attempt, states.state_at(self._memory, index), self._table.words)
        self._fork = self._length = self._table.roll(self._furthest)
        if self._furthest:
            earlier = states.state_at(self._memory, self._fork)
            states.copy(earlier, self._table.state, self._table.words)
