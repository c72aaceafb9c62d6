"""One search from start to end, within its budget.

It runs in short slices without the GIL, and looks at the budget between them. It starts with little
room, so that an easy position costs next to nothing, and starts again with more if that fills up.
"""

from kingtut.rules.position import Position
from kingtut.solver import native
from kingtut.solver.budget import Budget
from kingtut.solver.general.aim import Aim
from kingtut.solver.general.explorer import Explorer
from kingtut.solver.general.judge import Judge
from kingtut.solver.general.nodes import Nodes
from kingtut.solver.outcome import Goal, Solution, Verdict
from kingtut.solver.table.table import Table

_SLICE = 50_000 if native.COMPILED else 100  # Steps: a few milliseconds.
_SETUP_NODES = 100  # To set a search up takes about as long as to visit this many.
_SMALL_ROOMS = (2**18, 2**22)  # Bytes.
_MOST_ROOM = 2**33  # So that twice the index of a node's first word fits in 32 bits.
_MOST_MEMO_BITS = 17
_BYTES_A_MEMO_ENTRY = 512  # Of the room. An entry takes a sixteenth of that.


def improve(position: Position, goal: Goal, best: Solution, budget: Budget) -> Solution:
    """Search for a line that meets `goal` better than `best`, and return the better of the two."""
    most = min(budget.memory * 7 // 8, _MOST_ROOM)
    rooms = [room for room in _SMALL_ROOMS if room < most] + [most]
    found = Solution(best.verdict, best.moves, best.score, optimal=False)
    while rooms and not budget.is_spent:
        room = rooms.pop(0)
        try:
            found, is_cut_short = Run(position, goal, found, room).finish(budget)
            if not is_cut_short:
                break
        except (MemoryError, OSError):  # The system allows less than the budget does.
            if room > max(_SMALL_ROOMS):
                rooms = [room // 2]
    return found


class Run:
    def __init__(self, position: Position, goal: Goal, best: Solution, room: int) -> None:
        self._best, self.table = best, Table(position)
        self.table.forget_suits()
        self.aim = Aim(self.table, position, goal, best)
        memo_bits = min((room // _BYTES_A_MEMO_ENTRY).bit_length() - 1, _MOST_MEMO_BITS)
        self.judge, self.nodes = Judge(self.aim, memo_bits), Nodes(self.aim, room)
        self.explorer = Explorer(self.aim, self.judge, self.nodes)

    def finish(self, budget: Budget) -> tuple[Solution, bool]:
        """The best line, and whether the search was cut short."""
        charged = -_SETUP_NODES
        while True:
            budget.charge(self._visited() - charged)
            charged = self._visited()
            if self._is_done() or self.nodes.is_full or budget.is_spent:
                break
            left = budget.nodes_left
            until = charged + (_SLICE if left is None else min(_SLICE, left))
            thread = native.release_gil()
            self._slice(until)
            native.acquire_gil(thread)

        proved = self._is_done() and not self.explorer.has_left_lines_out
        verdict = self._best.verdict
        if self.aim.won:
            verdict = Verdict.WINNABLE
        elif proved and self.aim.must_win:
            verdict = Verdict.UNWINNABLE
        moves = self.explorer.best_line() if self.explorer.best else self._best.moves
        return Solution(verdict, moves, self.aim.score, proved), not self._is_done()

    def _slice(self, until: int) -> None:
        turns = _SLICE  # A dead end visits nothing, yet takes time, so the turns are limited too.
        while turns and self._visited() < until and not (self._is_done() or self.nodes.is_full):
            self.explorer.expand_next()
            turns -= 1

    def _visited(self) -> int:
        return self.explorer.steps + self.judge.relaxation.steps

    def _is_done(self) -> bool:
        """A search that ran out of room may have dropped a node, so then it proves nothing."""
        return self.aim.is_met or not (self.explorer.frontier.size or self.nodes.is_full)
