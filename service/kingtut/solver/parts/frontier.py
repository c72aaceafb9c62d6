"""The nodes that wait to be expanded, and whose turn is next.

Nodes wait in layers, by how many cards their layout holds. The search goes from the fullest layer
to the emptiest, round after round, taking the most promising few of each. So it reaches the
end as quickly as a depth-first search, but never gets stuck under one early mistake; and as the
rounds widen it turns into a breadth-first one, which meets each position by its best route first.
"""

from kingtut.solver import capacity, native

_PRIORITIES = 512
_WIDENING = 16  # Each round is wider than the last by one, and by a sixteenth on top.
_WIDTH_A_TURN = 4  # Each layer has one turn in a round, and one more for this much width.


class Frontier:
    """A node is the index of its first 64-bit word, whose first half links it to the next."""

    def __init__(self, nodes: native.Memory, layers: int) -> None:
        self.follow(nodes)
        self._block = bytearray(4 * _PRIORITIES * layers)
        self._queues = native.as_u32(self._block)
        if not native.COMPILED:
            self._waiting = native.array(capacity.LAYERS)
            self._first = native.array(capacity.LAYERS)
        self._layers, self._layer = layers, 0
        self._width = self._turns = self.size = 0

    def follow(self, nodes: native.Memory) -> None:
        """Say where the nodes now lie. The caller keeps that memory alive."""
        self._links = native.as_u32(nodes)

    def push(self, index: int, layer: int, priority: int) -> None:
        """Lower priorities go first, and among equals the newest."""
        queue = layer * _PRIORITIES + min(priority, _PRIORITIES - 1)
        self._links[2 * index], self._queues[queue] = self._queues[queue], index
        if not self._waiting[layer] or queue < self._first[layer]:
            self._first[layer] = queue
        self._waiting[layer] += 1
        self.size += 1

    def pop(self) -> int:
        while not (self._turns and self._waiting[self._layer]):
            if not self._layer:
                self._layer = self._layers
                self._width += 1 + self._width // _WIDENING
            self._layer -= 1
            self._turns = 1 + self._width // _WIDTH_A_TURN
        queue = self._first[self._layer]
        while not self._queues[queue]:
            queue += 1
        index = self._queues[queue]
        self._queues[queue] = self._links[2 * index]
        native.prefetch(self._links, 2 * self._queues[queue])
        self._first[self._layer] = queue
        self._waiting[self._layer] -= 1
        self.size -= 1
        return index

    def use_turn(self) -> None:
        """Count the last node against its layer's share of the round. Dead ends are free."""
        self._turns -= 1
