"""The transposition table: the positions already met, and dominance among them.

One position *dominates* another with the same cards if draws and a redeal take it to the other's
cursor with no fewer redeals left and, where moves count, in no more moves. Whatever the second can
do, the first then can. A hash only says where to look: cards are always compared in full.

Holds for: all rules.
"""

from kingtut.solver import capacity, native
from kingtut.solver.bits import hashes, masks, tallies
from kingtut.solver.exact import records
from kingtut.solver.exact.game import Game
from kingtut.solver.exact.nodes import Nodes
from kingtut.solver.parts.memory import zeros

_HASH_BITS = 32


class Transpositions:
    """Nodes with the same cards form a ring, and each ring has an entry, found by linear probing.

    An entry keeps its hash, so that a probe seldom has to fetch a node with other cards.
    """

    def __init__(self, game: Game, nodes: Nodes, bits: int) -> None:
        self.game, self.nodes = game, nodes
        self._rivals, self.rival_count = native.array(capacity.RIVALS), 0
        self._block, self.bits = zeros(records.ENTRY_BYTES << bits), bits
        self._entries = native.address(self._block)
        self._unmoved = 0

    def resize(self, bits: int) -> None:
        """Change to a table of `2**bits` entries. `rehash` must finish before any other call."""
        block = zeros(records.ENTRY_BYTES << bits)
        self._old_block, self._old_entries = self._block, self._entries
        self._unmoved = masks.bit(self.bits)
        self._block, self._entries, self.bits = block, native.address(block), bits

    def rehash(self, most: int) -> bool:
        """Move up to `most` entries from the old table. True once none is left."""
        while most and self._unmoved:
            most -= 1
            self._unmoved -= 1
            old = records.entry_at(self._old_entries, self._unmoved)
            if old.node:
                place = self._first_place(old.hash)
                while records.entry_at(self._entries, place).node:
                    place = self._next_place(place)
                new = records.entry_at(self._entries, place)
                new.hash, new.node = old.hash, old.node
        return not self._unmoved

    def announce(self, draft: records.Node) -> None:
        """Hash a draft, and start to fetch its entry. Most of a lookup is the wait for memory."""
        mixed = hashes.mix(draft.slots) ^ draft.talon_size
        for word in range(self.nodes.talon_words):
            mixed = hashes.mix(mixed ^ draft.talon[word])
        draft.next_alike = hashes.top_bits(mixed, _HASH_BITS)
        records.prefetch(records.entry_at(self._entries, self._first_place(draft.next_alike)))

    def fetch_ring(self, draft: records.Node) -> None:
        """Start to fetch the node that an announced draft will most likely be compared with."""
        entry = records.entry_at(self._entries, self._first_place(draft.next_alike))
        records.prefetch(self.nodes.at(entry.node))

    def admit(self, draft: records.Node) -> bool:
        """Enter an announced draft unless it is dominated. Drop waiting nodes that it dominates."""
        entry = self._entry_for(draft)
        if not entry.node:
            entry.node = draft.next_alike = self.nodes.end
        elif self._is_dominated(draft, entry.node):
            return False
        else:
            first = self.nodes.at(entry.node)
            draft.next_alike, first.next_alike = first.next_alike, self.nodes.end
        draft.state = records.WAITING
        return True

    def _is_dominated(self, draft: records.Node, ring: int) -> bool:
        index = ring
        while True:
            other = self.nodes.at(index)
            if other.state != records.DROPPED:
                if self._dominates(other, draft.cursor, draft.redeals, draft.cost):
                    return True
                if other.state == records.WAITING and self._dominates(
                    draft, other.cursor, other.redeals, other.cost
                ):
                    other.state = records.DROPPED
            index = other.next_alike
            if index == ring:
                return False

    def open(self, index: int) -> None:
        """Mark a node as expanded. Those in its ring that already are become its rivals."""
        node = self.nodes.at(index)
        node.state = records.EXPANDED
        self.rival_count = 0
        while node.next_alike != index and self.rival_count < capacity.RIVALS:
            self._rivals[self.rival_count] = node.next_alike
            node = self.nodes.at(node.next_alike)
            self.rival_count += node.state == records.EXPANDED

    def was_tried(self, cursor: int, redeals: int, cost: int) -> bool:
        """Whether a rival dominates the open node once that has drawn this far."""
        for rival in range(self.rival_count):
            if self._dominates(self.nodes.at(self._rivals[rival]), cursor, redeals, cost):
                return True
        return False

    def _entry_for(self, node: records.Node) -> records.Entry:
        """The entry for this node's cards. If they have none, a free one is made ready."""
        hashed = node.next_alike
        place = self._first_place(hashed)
        while True:
            entry = records.entry_at(self._entries, place)
            if not entry.node:
                entry.hash = hashed
                return entry
            if entry.hash == hashed and self._same_cards(self.nodes.at(entry.node), node):
                return entry
            place = self._next_place(place)

    def _first_place(self, hashed: int) -> int:
        return hashed >> (_HASH_BITS - self.bits)

    def _next_place(self, place: int) -> int:
        return (place + 1) & masks.below(self.bits)

    def _same_cards(self, node: records.Node, other: records.Node) -> bool:
        differs = node.slots ^ other.slots
        for word in range(self.nodes.talon_words):
            differs |= node.talon[word] ^ other.talon[word]
        return not differs and node.talon_size == other.talon_size

    def _dominates(self, node: records.Node, cursor: int, redeals: int, cost: int) -> bool:
        if node.redeals < redeals:
            return False
        moves = self._draws(node, node.cursor, cursor)
        if moves < 0 and (self.game.endless or node.redeals > redeals):
            to_end = self._draws(node, node.cursor, node.talon_size)
            from_start = self._draws(node, 0, cursor)
            if to_end >= 0 and from_start >= 0:
                moves = to_end + 1 + from_start
        return moves >= 0 and (not self.game.counts_moves or node.cost + moves <= cost)

    def _draws(self, node: records.Node, start: int, goal: int) -> int:
        """The draws from one cursor to another, or -1 if they miss it or change the cards."""
        if goal < start:
            return -1
        draws = self.game.draws_for[goal - start]
        if min(start + draws * self.game.draw_count, node.talon_size) != goal:
            return -1
        if self.game.auto_kings:
            for drawn in range(draws + 1):
                if self._shows_king(node, min(start + drawn * self.game.draw_count, goal)):
                    return -1
        return draws

    def _shows_king(self, node: records.Node, cursor: int) -> bool:
        if cursor and records.talon_rank(node, cursor - 1) == tallies.KING:
            return True
        has_top = self.game.stock_playable and cursor < node.talon_size
        return has_top and records.talon_rank(node, cursor) == tallies.KING
