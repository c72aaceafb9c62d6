"""The exact search."""

from collections import deque

from kingtut.rules.moves import Move
from kingtut.rules.play import play
from kingtut.rules.position import Position
from kingtut.solver.budget import Budget
from kingtut.solver.outcome import Goal, Solution, Verdict

COMPILED: bool = False


def solve(position: Position, goal: Goal = Goal.WIN, budget: Budget | None = None) -> Solution:
    """Search `position`, seeing every card, until `goal` is proved or `budget` is spent."""
    budget = budget or Budget()
    fringe: deque[tuple[Position, tuple[Move, ...]]] = deque([(position, ())])
    seen = set()
    best = fringe[0]
    while fringe and not (budget.is_spent and not position.is_won):
        now, line = fringe.popleft() if goal is Goal.FEWEST_MOVES else fringe.pop()
        if now.is_won and goal is not Goal.BEST_SCORE:
            return Solution(Verdict.WINNABLE, line, now.score, True)
        if goal is Goal.BEST_SCORE and (now.is_won, now.score) > (best[0].is_won, best[0].score):
            best = now, line
        budget.charge(1)
        for move in reversed(now.legal_moves):
            after = play(now, move)
            key = after.slots, after.talon, after.cursor, after.rules.passes and after.pass_number
            if key not in seen:
                seen.add(key)
                fringe.append((after, (*line, move)))
    lost = Verdict.UNKNOWN if fringe else Verdict.UNWINNABLE
    return Solution(
        Verdict.WINNABLE if best[0].is_won else lost, best[1], best[0].score, not fringe
    )
