"""The exact search: is there a win, which is the shortest, and what is the best score?"""

from dataclasses import replace

from kingtut.rules.position import Position
from kingtut.solver.budget import Budget
from kingtut.solver.exact import run
from kingtut.solver.known_rules import KnownRules
from kingtut.solver.outcome import Goal, Solution, Verdict

COMPILED: bool = run.COMPILED
"""False if the search runs interpreted, with the same answers but far more slowly."""

KNOWN_RULES = KnownRules(
    "The solver",
    """
    rows decks draw_count passes pairing.NEIGHBORS stock_playable face_down win.ALL_CARDS auto_kings
    cover_pairs layout challenge challenge.rank challenge.count challenge.score challenge.move_limit
    """,
)


def solve(position: Position, goal: Goal = Goal.WIN, budget: Budget | None = None) -> Solution:
    """Search `position`, seeing every card, until `goal` is proved or `budget` is spent."""
    KNOWN_RULES.check(position.rules)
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
    level = position.rules.level
    if scoring and won and level.must_clear_all and not level.has_target:
        return first  # Every such win has the same score.
    best = run.improve(position, goal, first, budget)
    # Without a verdict, the search for points may have passed over a win that scores less.
    return best if first.optimal else replace(best, optimal=False)
