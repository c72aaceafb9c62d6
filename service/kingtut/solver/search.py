"""The exact search: is there a win, which is the shortest, and what is the best score?"""

from kingtut.rules.position import Position
from kingtut.rules.variants import Win
from kingtut.solver.budget import Budget
from kingtut.solver.core import run
from kingtut.solver.outcome import Goal, Solution, Verdict

COMPILED: bool = run.COMPILED
"""False if the search runs interpreted, with the same answers but far more slowly."""


def solve(position: Position, goal: Goal = Goal.WIN, budget: Budget | None = None) -> Solution:
    """Search `position`, seeing every card, until `goal` is proved or `budget` is spent."""
    goal, budget = Goal(goal), budget or Budget()
    if position.is_won:
        return Solution(Verdict.WINNABLE, (), position.score, optimal=True)
    # A verdict comes first: it is the quickest to get, and any win is a line for the rest to beat.
    # A lost deal has a best score too, so some of the budget is kept for that.
    scoring = goal is Goal.BEST_SCORE
    nothing = Solution(Verdict.UNKNOWN, (), position.score, optimal=False)
    first = run.improve(position, Goal.WIN, nothing, budget.share(0.75) if scoring else budget)
    won = first.verdict is Verdict.WINNABLE
    if goal is Goal.WIN or not (won or scoring):
        return first
    if scoring and won and position.rules.win is Win.ALL_CARDS:
        return first  # Every such win has the same score.
    return run.improve(position, goal, first, budget)
