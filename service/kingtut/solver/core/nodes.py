"""The table of nodes, and their talons.

A node is known by the index of its first word. Node 0 is the position given, so 0 also ends a list.
A talon holds ranks only, so that positions which differ in suits alone are the same position.
"""

from kingtut.rules.position import Position
from kingtut.solver.core import native, records
from kingtut.solver.core.memory import zeros


class Nodes:
    def __init__(self, position: Position, capacity: int) -> None:
        cards = position.talon
        self.talon_words = len(cards) // 16 + (len(cards) % 16 > 0)
        self.stride = records.NODE_WORDS + self.talon_words
        self.end = 0
        self._block: native.Memory = bytearray()
        self.reserve(capacity)
        first = self.at(self.keep())
        first.size, first.cursor, first.state = len(cards), position.cursor, records.DROPPED
        for index in range(len(cards)):
            rank = cards[index] >> 2
            first.talon[index >> 4] |= native.bit(4 * (index & 15)) * rank

    def reserve(self, capacity: int) -> None:
        """Move to a table with room for `capacity` nodes."""
        block = zeros(8 * (capacity * self.stride + records.TALON_WORDS))
        block[: 8 * self.end] = self._block[: 8 * self.end]
        self._block, self.capacity = block, capacity
        self._memory = native.address(block)

    def at(self, index: int) -> records.Node:
        return records.node_at(self._memory, index)

    def draft(self, parent: int) -> records.Node:
        """A node with the talon of `parent`. The next draft overwrites it, unless it is kept."""
        source, node = self.at(parent), self.at(self.end)
        node.parent, node.size, node.state = parent, source.size, records.DROPPED
        for word in range(self.talon_words):
            node.talon[word] = source.talon[word]
        return node

    def keep(self) -> int:
        self.end += self.stride
        return self.end - self.stride

    def rank_at(self, node: records.Node, index: int) -> int:
        """The rank of a talon card, or 0 beyond either end."""
        return native.nibble(node.talon[index >> 4], index & 15) if 0 <= index < node.size else 0

    def unpack(self, node: records.Node, ranks: list[int], tallies: list[int]) -> None:
        """For each cursor, write the rank of the waste's top and the tally of the waste."""
        tally = native.one(0)
        for index in range(node.size):
            rank = native.nibble(node.talon[index >> 4], index & 15)
            tally += native.one(rank)
            ranks[index + 1], tallies[index + 1] = rank, tally
        ranks[node.size + 1] = 0

    def cut(self, node: records.Node, index: int) -> None:
        """Take a card out of the talon, and close the gap."""
        first, below = index >> 4, native.bit(4 * (index & 15)) - 1
        node.talon[first] = node.talon[first] & below | node.talon[first] >> 4 & ~below
        for word in range(first + 1, self.talon_words):
            node.talon[word - 1] |= (node.talon[word] & 15) << 60
            node.talon[word] >>= 4
        node.size -= 1

    def forget(self, node: records.Node, rank: int) -> None:
        """Give rank 0 to every talon card of `rank`."""
        ones = 0x1111111111111111
        for word in range(self.talon_words):
            differs = node.talon[word] ^ ones * rank
            differs |= differs >> 2
            node.talon[word] &= 15 * ((differs | differs >> 1) & ones)
