"""What a designer needs to know of a deal, to order levels and to set a par."""

from dataclasses import dataclass

from kingtut.rules.position import Position
from kingtut.solver.advice.following import follow_hints
from kingtut.solver.budget import Budget
from kingtut.solver.outcome import Goal, Verdict
from kingtut.solver.playout.players import Player, count_wins
from kingtut.solver.solving import solve
from kingtut.solver.table.table import Table


@dataclass(frozen=True, slots=True)
class DealRating:
    verdict: Verdict
    fewest_moves: int | None
    """The length of the shortest win, if that was proved."""
    fair_moves: int | None
    """The moves that the hints take without peeking, if they win."""
    ease: int | None
    """How many of 1,000 fixed games an imperfect player wins. None if time ran out first."""
    complete: bool
    """False if the budget ran out before all of these were settled."""


def rate_deal(position: Position, budget: Budget | None = None) -> DealRating:
    """Rate the game from `position` on, seeing every card. Moves are counted from there."""
    budget = budget or Budget()
    ease = count_wins(Table(position), Player.HASTY, 1000)
    *_, end = follow_hints(position, budget)
    followed = not budget.is_spent
    shortest = solve(position, Goal.FEWEST_MOVES, budget)
    is_proved = shortest.optimal and shortest.verdict is Verdict.WINNABLE
    return DealRating(
        shortest.verdict,
        len(shortest.moves) if is_proved else None,
        end.move_count - position.move_count if end.is_won else None,
        ease,
        followed and shortest.optimal,
    )
