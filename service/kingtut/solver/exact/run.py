"""One search from start to end, within its budget.

It runs in short slices without the GIL. Between them it looks at the budget, lets Python handle a
Ctrl-C, and grows its tables, which start small so that an easy position costs next to nothing.
"""

from kingtut.rules.position import Position
from kingtut.solver import native
from kingtut.solver.bits import masks
from kingtut.solver.budget import MIN_MEMORY, Budget
from kingtut.solver.exact import records
from kingtut.solver.exact.explorer import Explorer
from kingtut.solver.exact.game import Game
from kingtut.solver.exact.judge import Judge
from kingtut.solver.exact.line import moves_to
from kingtut.solver.exact.nodes import Nodes
from kingtut.solver.exact.tableau import Tableau
from kingtut.solver.exact.transpositions import Transpositions
from kingtut.solver.known_rules import ONE_TALON, KnownRules
from kingtut.solver.outcome import Goal, Solution, Verdict

COMPILED = bool(native.COMPILED)

KNOWN_RULES = KnownRules("The fast search", ONE_TALON)

_SLICE = 30_000 if COMPILED else 100  # Nodes: about ten milliseconds.
_SETUP_NODES = 100  # To set a search up takes about as long as to visit this many.
_FIRST_NODES = 1_200  # Most searches need no more, and so never stop to grow.
_FIRST_CACHE_BITS = 10
_MOST_CACHE_BITS = 17
_CACHE_BYTES = 160  # For an entry in each of the caches, and in those that they replace.
_MOST_NODES_TO_MOVE = 2**14
_ENTRIES_A_SLICE = 32 * _SLICE  # Moved to a larger transposition table.
_MOST_NODES = 2**27  # So that the index of a node's first word fits in 32 bits.


def improve(position: Position, goal: Goal, best: Solution, budget: Budget) -> Solution:
    """Search for a line that meets `goal` better than `best`, and return the better of the two."""
    KNOWN_RULES.check(position.rules)
    if budget.is_spent:
        return best
    return Run(position, goal, best, budget).finish()


class Run:
    def __init__(self, position: Position, goal: Goal, best: Solution, budget: Budget) -> None:
        self._best, self._budget = best, budget
        must_win = goal is not Goal.BEST_SCORE or best.verdict is Verdict.WINNABLE
        self.game = Game(position, goal, must_win)
        self.tableau = Tableau(self.game, position)
        self.judge = Judge(self.game, self.tableau, best, _FIRST_CACHE_BITS)
        bits = _bits_for(max(_FIRST_NODES, 2 * self.game.most_children))
        self.nodes = Nodes(position, _most_load(1 << bits))
        # The tables grow once they hold this many nodes, so that one more expansion always fits.
        self._threshold = self.nodes.room - self.game.most_children
        self.seen = Transpositions(self.game, self.nodes, bits)
        self.explorer = Explorer(self.game, self.judge, self.nodes, self.seen)

    def finish(self) -> Solution:
        charged = 0
        while not self._is_done() and not self._budget.is_spent:
            if self._is_full() and not self._grow():
                break
            left = self._budget.nodes_left
            until = charged + (_SLICE if left is None else min(_SLICE, left))
            thread = native.release_gil()
            self._slice(until)
            native.acquire_gil(thread)
            self._budget.charge(self._visited() - charged)
            charged = self._visited()
        self._budget.charge(self._visited() - charged + _SETUP_NODES)

        proved, moves, verdict = self._is_done(), self._best.moves, self._best.verdict
        if self.explorer.best:
            moves = moves_to(self.tableau, self.nodes, self.explorer.best)
        if self.judge.won:
            verdict = Verdict.WINNABLE
        elif proved and self.game.must_win:
            verdict = Verdict.UNWINNABLE
        return Solution(verdict, moves, self.judge.score, proved)

    def _slice(self, until: int) -> None:
        # A dead end visits nothing, yet takes time, so the turns are limited as well.
        turns = _SLICE if self.seen.rehash(_ENTRIES_A_SLICE) else 0
        while turns and self._visited() < until and not self._is_done() and not self._is_full():
            self.explorer.expand_next()
            turns -= 1

    def _visited(self) -> int:
        return self.explorer.steps + self.judge.steps()

    def _is_done(self) -> bool:
        return not self.explorer.frontier.size or self.judge.move_limit < 0

    def _is_full(self) -> bool:
        return self.nodes.end > self._threshold * self.nodes.stride

    def _grow(self) -> bool:
        """Make room for four times the nodes, or as many as the memory allows."""
        spare = self._budget.memory - MIN_MEMORY  # The first tables fit in that much.
        for_caches = spare // 8
        for_tables = spare - for_caches
        bits = self.seen.bits + 2
        if self._room_within(for_tables, bits - 1) >= self._room_within(for_tables, bits):
            bits -= 1
        room = self._room_within(for_tables, bits)
        # A large table claims all of its addresses at once, so that it never moves again.
        most = min(for_tables // (8 * self.nodes.stride), _MOST_NODES)
        self._reserve(room if room <= _MOST_NODES_TO_MOVE else most)
        threshold = min(room, self.nodes.room) - self.game.most_children
        if threshold <= self._threshold:
            return False
        cache_bits = max(1, (for_caches // _CACHE_BYTES).bit_length() - 1)
        try:
            self.seen.resize(bits)
            self.judge.resize_caches(min(bits - 1, cache_bits, _MOST_CACHE_BITS))
        except (MemoryError, OSError):
            return False
        self._threshold = threshold
        return True

    def _room_within(self, memory: int, bits: int) -> int:
        """How many nodes fit beside a transposition table of `2**bits` entries and the old one."""
        entries, old_entries = masks.bit(bits), masks.bit(self.seen.bits)
        for_nodes = memory - records.ENTRY_BYTES * (entries + old_entries)
        return min(for_nodes // (8 * self.nodes.stride), _most_load(entries))

    def _reserve(self, room: int) -> None:
        while room > self.nodes.room:
            try:
                self.nodes.reserve(room)
                self.explorer.frontier.follow(self.nodes.block)
            except (MemoryError, OSError):  # The system allows less than the budget does.
                room //= 2


def _bits_for(nodes: int) -> int:
    """The size of the smallest transposition table that may hold this many nodes."""
    return (nodes * 4 // 3).bit_length()


def _most_load(entries: int) -> int:
    """The nodes that a transposition table may hold. Linear probing slows down beyond that."""
    return entries * 3 // 4
