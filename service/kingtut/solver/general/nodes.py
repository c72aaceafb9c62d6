"""The nodes of one search, and its transposition table.

A node is known by the index of its first word, and 0 is none. One state *dominates* another with
the same cards in the same places if it has used no more passes and moves, as far as those count.
Where going round can pay, what it has gained must be equal too.

Holds for: all rules.
"""

from kingtut.solver import native
from kingtut.solver.bits import hashes
from kingtut.solver.general import records
from kingtut.solver.general.aim import Aim
from kingtut.solver.parts.memory import zeros
from kingtut.solver.table import states


class Nodes:
    def __init__(self, aim: Aim, size: int) -> None:
        """They take `size` bytes in all."""
        self.aim = aim
        self.table = self.aim.table
        self.stride = records.NODE_WORDS + self.table.words
        room = size // (8 * self.stride + 4)
        self._bits = room.bit_length() - 1
        self._buckets_block = zeros(4 << self._bits)
        self._buckets = native.as_u32(self._buckets_block)
        self.block = zeros(8 * self.stride * room + states.BYTES)
        self._memory = native.address(self.block)
        self.end, self._last = self.stride, self.stride * (room - 1)
        self.is_full = False

    def at(self, index: int) -> records.Node:
        return records.node_at(self._memory, index)

    def draft(self, parent: int) -> records.Node:
        """A new node, in whose copy of the table's state the table plays on.

        The next draft overwrites it, unless it is kept.
        """
        node = self.at(self.end)
        node.parent, node.turns, node.first, node.status = parent, 0, states.NOWHERE, records.CLOSED
        self.table.go_on_in(records.state_of(node))
        return node

    def keep(self) -> int:
        """The draft's index. Once that fills the room, the search must stop."""
        self.end += self.stride
        self.is_full = self.end >= self._last
        return self.end - self.stride

    def admit(self, draft: records.Node) -> bool:
        """Enter the draft unless it is dominated, and close the nodes that it dominates."""
        state = records.state_of(draft)
        bucket = self._bucket_for(state)
        index = self._buckets[bucket]
        while index:
            other = self.at(index)
            if self._are_alike(state, records.state_of(other)):
                if self._is_no_later(records.state_of(other), state):
                    return False
                if self._is_no_later(state, records.state_of(other)):
                    other.status = records.CLOSED
            index = other.next_alike
        draft.next_alike, self._buckets[bucket] = self._buckets[bucket], self.end
        return True

    def _bucket_for(self, state: states.State) -> int:
        hashed = self._gained_by_waiting(state)
        for index in range(states.FIRST_KEY_WORD, self.table.words):
            hashed = hashes.mix(hashed ^ states.word(state, index))
        return hashes.top_bits(hashes.mix(hashed), self._bits)

    def _are_alike(self, state: states.State, other: states.State) -> bool:
        for index in range(states.FIRST_KEY_WORD, self.table.words):
            if states.word(state, index) != states.word(other, index):
                return False
        return self._gained_by_waiting(state) == self._gained_by_waiting(other)

    def _gained_by_waiting(self, state: states.State) -> int:
        """The costs paid and the pass, as one number, where more of them may be better."""
        paid = self.table.points.paid(state) if self.aim.costs_help else 0
        passes = self.table.points.last_win_pass
        return paid * passes + (min(state.pass_number, passes) - 1 if self.aim.bonus_rises else 0)

    def _is_no_later(self, state: states.State, other: states.State) -> bool:
        if self.aim.counts_passes and state.pass_number > other.pass_number:
            return False
        return not self.aim.counts_moves or state.move_count <= other.move_count
