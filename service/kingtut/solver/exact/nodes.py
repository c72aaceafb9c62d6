"""The table of nodes, and their talons.

A node is known by the index of its first word. Node 0 is the position given, so 0 also ends a list.
A talon holds ranks only, so that positions which differ in suits alone are the same position.
"""

from kingtut.rules.cards import RANK_OF
from kingtut.rules.position import Position
from kingtut.solver import capacity, native
from kingtut.solver.bits import sequences
from kingtut.solver.exact import records
from kingtut.solver.parts.memory import zeros


class Nodes:
    def __init__(self, position: Position, room: int) -> None:
        ranks = position.talon.translate(RANK_OF)
        self.talon_words = sequences.needed_for(len(ranks))
        self.stride = records.NODE_WORDS + self.talon_words
        self.end = 0
        self.block: native.Memory = bytearray()
        self.reserve(room)
        root = self.at(self.keep())
        root.talon_size, root.cursor, root.state = len(ranks), position.cursor, records.DROPPED
        self._write_talon(root, ranks)

    def _write_talon(self, node: records.Node, ranks: bytes) -> None:
        for index in range(len(ranks)):
            word, place = index // sequences.LENGTH, index % sequences.LENGTH
            node.talon[word] |= sequences.placed(ranks[index], place)

    def reserve(self, room: int) -> None:
        """Move to a table with room for this many nodes."""
        block = zeros(8 * (room * self.stride + capacity.TALON_WORDS))
        used = 8 * self.end
        memoryview(block)[:used] = memoryview(self.block)[:used]
        self.block, self.room = block, room
        self._memory = native.address(block)

    def at(self, index: int) -> records.Node:
        return records.node_at(self._memory, index)

    def draft(self, parent: int, start: int, end: int) -> records.Node:
        """A node with the talon of `parent`, less the cards between two cursors.

        The next draft overwrites it, unless it is kept.
        """
        source, node = self.at(parent), self.at(self.end)
        node.parent, node.state = parent, records.DROPPED
        node.talon_size = source.talon_size - (end - start)
        for word in range(self.talon_words):
            node.talon[word] = source.talon[word]
        for _ in range(start, end):
            self._cut(node, start)
        return node

    def keep(self) -> int:
        self.end += self.stride
        return self.end - self.stride

    def redraft(self, index: int) -> records.Node:
        """Make the draft a copy of a node that lies beyond `end`."""
        if index != self.end:
            records.copy_words(self._memory, index, self.end, self.stride)
        return self.at(self.end)

    def _cut(self, node: records.Node, index: int) -> None:
        """Take a card out of the talon, and close the gap."""
        first, place = index // sequences.LENGTH, index % sequences.LENGTH
        node.talon[first] = sequences.without(node.talon[first], place)
        for word in range(first + 1, self.talon_words):
            carried = sequences.at(node.talon[word], 0)
            node.talon[word - 1] |= sequences.placed(carried, sequences.LENGTH - 1)
            node.talon[word] = sequences.without(node.talon[word], 0)

    def forget(self, node: records.Node, rank: int) -> None:
        """Give rank 0 to every talon card of `rank`."""
        for word in range(self.talon_words):
            node.talon[word] = sequences.blanked(node.talon[word], rank)
