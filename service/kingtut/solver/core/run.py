"""One search from start to end, within its budget.

It runs in short slices without the GIL. Between them it looks at the budget, lets Python handle a
Ctrl-C, and grows its tables, which start small so that an easy position costs next to nothing.
"""

from kingtut.rules.position import Position
from kingtut.solver.budget import MIN_MEMORY, Budget
from kingtut.solver.core import line, native
from kingtut.solver.core.explorer import Explorer
from kingtut.solver.core.game import Game
from kingtut.solver.core.judge import Judge
from kingtut.solver.core.nodes import Nodes
from kingtut.solver.core.pyramid import Pyramid
from kingtut.solver.core.seen import Seen
from kingtut.solver.outcome import Goal, Solution, Verdict

COMPILED = bool(native.COMPILED)

_SLICE = 30_000 if COMPILED else 100  # Nodes: about ten milliseconds.
_FIRST_BITS = 11
_MOST_CACHE_BITS = 18
_MOST_NODES = 2**27  # So that the index of a node's first word fits in 32 bits.
# Of one node: nine exposed cards with 23 partners each, taken from either pile, are 414; a pair or
# a king at each of 104 cursors, and the removals within the pyramid, make under 200 more.
_MOST_CHILDREN = 640


def improve(position: Position, goal: Goal, best: Solution, budget: Budget) -> Solution:
    """Search for a line that meets `goal` better than `best`, and return the better of the two."""
    return Run(position, goal, best, budget).finish()


class Run:
    def __init__(self, position: Position, goal: Goal, best: Solution, budget: Budget) -> None:
        self._best, self._budget = best, budget
        self.game = Game(position, goal)
        self.pyramid = Pyramid(self.game, position)
        won = best.verdict is Verdict.WINNABLE
        self.judge = Judge(self.game, self.pyramid, position, len(best.moves), best.score, won)
        self.nodes = Nodes(position, 1 << _FIRST_BITS)
        self.seen = Seen(self.game, self.nodes, _FIRST_BITS)
        self.explorer = Explorer(self.game, self.pyramid, self.judge, self.nodes, self.seen)
        self._room = self.nodes.capacity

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

        proved, moves = self._is_done(), self._best.moves
        if self.explorer.best:
            moves = line.moves_to(self.game, self.pyramid, self.nodes, self.explorer.best)
        verdict = Verdict.UNWINNABLE if proved else self._best.verdict
        return Solution(
            Verdict.WINNABLE if self.judge.won else verdict, moves, self.judge.score, proved
        )

    def _slice(self, until: int) -> None:
        # A dead end visits nothing, yet takes time, so the turns are limited as well.
        turns = _SLICE if self.seen.relink(4 * _SLICE) else 0
        while turns and self._visited() < until and not self._is_done() and not self._is_full():
            self.explorer.expand_next()
            turns -= 1

    def _visited(self) -> int:
        return self.explorer.steps + self.judge.loose.steps + self.judge.nesting.steps

    def _is_done(self) -> bool:
        return not self.explorer.frontier.size or self.judge.move_limit < 0

    def _is_full(self) -> bool:
        return self.nodes.end > (self._room - _MOST_CHILDREN) * self.nodes.stride

    def _grow(self) -> bool:
        """Make room for four times the nodes, or as many as the memory allows."""
        spare = self._budget.memory - MIN_MEMORY  # The first tables fit in that much.
        if self.seen.bits == _FIRST_BITS:
            # A sixteenth is for the easier game's cache, and ten bytes a node for `Seen`; both
            # figures cover an old table and the one that replaces it.
            self._reserve(min(spare * 15 // 16 // (8 * self.nodes.stride + 10), _MOST_NODES))
        capacity = self.nodes.capacity
        if capacity == self._room:
            return False
        bits = min(self.seen.bits + 2, (capacity - 1).bit_length())
        try:
            self.seen.resize(bits)
            self.judge.loose.resize(min(bits, _MOST_CACHE_BITS, (spare // 1024).bit_length()))
        except (MemoryError, OSError):
            return False
        self._room = min(1 << bits, capacity)
        return True

    def _reserve(self, capacity: int) -> None:
        """Claim all the nodes' addresses at once, so that they never move again."""
        while capacity > self.nodes.capacity:
            try:
                self.nodes.reserve(capacity)
            except (MemoryError, OSError):  # The system allows less than the budget does.
                capacity //= 2
