"""Is there a win, which is the shortest, and what is the best score? Two exact searches answer.

`general` plays every rule. `exact` is far faster, and is used for the rules that it declares.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache

from kingtut.rules.legality import check_all_known
from kingtut.rules.play import replay
from kingtut.rules.position import Position
from kingtut.rules.rule_set import Rules
from kingtut.solver.budget import Budget
from kingtut.solver.exact import run as fast
from kingtut.solver.general import run as general
from kingtut.solver.outcome import Goal, Solution, Verdict
from kingtut.solver.table.table import KNOWN_RULES

COMPILED: bool = fast.COMPILED
"""False if the search runs interpreted, with the same answers but far more slowly."""

Search = Callable[[Position, Goal, Solution, Budget], Solution]
"""Looks for a line that meets the goal better than the one given, and returns the better."""


def solve(position: Position, goal: Goal = Goal.WIN, budget: Budget | None = None) -> Solution:
    """Search `position`, seeing every card, until `goal` is proved or `budget` is spent."""
    check_all_known(position)
    KNOWN_RULES.check(position.rules)
    return solve_by(_quickest_search, position, Goal(goal), budget or Budget())


def solve_by(improve: Search, position: Position, goal: Goal, budget: Budget) -> Solution:
    if position.is_won:
        return Solution(Verdict.WINNABLE, (), position.score, optimal=True)
    # A verdict comes first: it is the quickest to get, and any win is a line for the rest to beat.
    # A lost deal has a best score too, so some of the budget is kept for that.
    scoring = goal is Goal.BEST_SCORE
    nothing = Solution(Verdict.UNKNOWN, (), position.score, optimal=False)
    first = improve(position, Goal.WIN, nothing, budget.share(0.75) if scoring else budget)
    won = first.verdict is Verdict.WINNABLE
    if goal is Goal.WIN or not (won or scoring):
        return first
    rules, level = position.rules, position.rules.level
    if scoring and won and level.must_clear_all and not (level.has_target or rules.scoring):
        return first  # Every such win has the same score.
    best = improve(position, goal, first, budget)
    # Without a verdict, the search for points may have passed over a win that scores less.
    return best if first.optimal else replace(best, optimal=False)


def _quickest_search(position: Position, goal: Goal, best: Solution, budget: Budget) -> Solution:
    rules = position.rules
    if fast.KNOWN_RULES.knows(rules):
        return fast.improve(position, goal, best, budget)
    points_count = goal is Goal.BEST_SCORE or rules.level.target_score
    if points_count or not fast.KNOWN_RULES.knows(unscored := _with_usual_scoring(rules)):
        return general.improve(position, goal, best, budget)
    found = fast.improve(position._replace(rules=unscored), goal, best, budget)
    return replace(found, score=replay(position, found.moves).score)


@lru_cache(maxsize=256)
def _with_usual_scoring(rules: Rules) -> Rules:
    return replace(rules, scoring=None)
