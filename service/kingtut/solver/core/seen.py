"""The positions already met, and which of them make another needless.

One position *outdoes* another with the same cards if draws and a redeal take it to the other's
cursor with no fewer redeals left and, where moves count, in no more moves. Whatever the second can
do, the first then can. A hash only says where to look: cards are always compared in full.
"""

from kingtut.solver.core import native, records
from kingtut.solver.core.game import Game
from kingtut.solver.core.memory import zeros
from kingtut.solver.core.nodes import Nodes

_MOST_RIVALS = 8  # Overlooking one only repeats some work.


class Seen:
    def __init__(self, game: Game, nodes: Nodes, bits: int) -> None:
        self.game, self.nodes = game, nodes
        self._rivals, self._rival_count = [0] * 8, 0
        self.resize(bits)

    def resize(self, bits: int) -> None:
        """Start again with `2**bits` lists. `relink` must then finish before any other call."""
        self._block = zeros(4 << bits)
        self._lists = native.as_u32(self._block)
        self.bits = bits
        self._linked, self._unlinked = 0, self.nodes.end

    def relink(self, most: int) -> bool:
        """List up to `most` of the nodes from before a resize. True once none is left."""
        while most and self._linked < self._unlinked:
            node = self.nodes.at(self._linked)
            if node.state != records.DROPPED:
                place = self._place(node)
                node.next_alike, self._lists[place] = self._lists[place], self._linked
            self._linked += self.nodes.stride
            most -= 1
        return self._linked == self._unlinked

    def admit(self, draft: records.Node) -> bool:
        """List the draft, unless a node outdoes it. Waiting nodes that it outdoes are dropped."""
        place = self._place(draft)
        index = self._lists[place]
        while index:
            other = self.nodes.at(index)
            if other.state != records.DROPPED and self._same_cards(other, draft):
                if self._outdoes(other, draft.cursor, draft.redeals, draft.cost):
                    return False
                if other.state == records.WAITING and self._outdoes(
                    draft, other.cursor, other.redeals, other.cost
                ):
                    other.state = records.DROPPED
            index = other.next_alike
        draft.next_alike, self._lists[place] = self._lists[place], self.nodes.end
        draft.state = records.WAITING
        return True

    def open(self, node: records.Node) -> None:
        """Mark `node` as expanded, and note for `was_tried` those with its cards that are too."""
        self._rival_count = 0
        index = self._lists[self._place(node)]
        while index and self._rival_count < _MOST_RIVALS:
            other = self.nodes.at(index)
            if other.state == records.EXPANDED and self._same_cards(other, node):
                self._rivals[self._rival_count] = index
                self._rival_count += 1
            index = other.next_alike
        node.state = records.EXPANDED

    def was_tried(self, cursor: int, redeals: int, cost: int) -> bool:
        """Whether an earlier expansion outdoes the open node once it has drawn this far."""
        for rival in range(self._rival_count):
            if self._outdoes(self.nodes.at(self._rivals[rival]), cursor, redeals, cost):
                return True
        return False

    def _place(self, node: records.Node) -> int:
        mixed = native.mix(node.outline << 8 | node.size)
        for word in range(self.nodes.talon_words):
            mixed = native.mix(mixed ^ node.talon[word])
        return mixed >> 64 - self.bits

    def _same_cards(self, node: records.Node, other: records.Node) -> bool:
        if node.outline != other.outline or node.size != other.size:
            return False
        differs = native.one(0)
        for word in range(self.nodes.talon_words):
            differs |= node.talon[word] ^ other.talon[word]
        return not differs

    def _outdoes(self, node: records.Node, cursor: int, redeals: int, cost: int) -> bool:
        if node.redeals < redeals:
            return False
        moves = self._draws(node, node.cursor, cursor)
        if moves < 0 and (self.game.endless or node.redeals > redeals):
            to_end, from_start = (
                self._draws(node, node.cursor, node.size),
                self._draws(node, 0, cursor),
            )
            if to_end >= 0 and from_start >= 0:
                moves = to_end + 1 + from_start
        return moves >= 0 and (not self.game.counts_moves or node.cost + moves <= cost)

    def _draws(self, node: records.Node, start: int, goal: int) -> int:
        """The draws from one cursor to another, or -1 if they miss it or change the cards."""
        if goal < start:
            return -1
        step = self.game.draw_count
        distance = goal - start + step - 1
        draws = distance // step
        if min(start + draws * step, node.size) != goal:
            return -1
        if self.game.auto_kings:
            for drawn in range(draws + 1):
                cursor = min(start + drawn * step, goal)
                if self.nodes.rank_at(node, cursor - 1) == native.KING or (
                    self.game.stock_playable and self.nodes.rank_at(node, cursor) == native.KING
                ):
                    return -1
        return draws
