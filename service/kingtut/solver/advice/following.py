"""The game of a player who takes every hint."""

from kingtut.rules.play import play
from kingtut.rules.position import Position
from kingtut.solver.advice.hints import hint
from kingtut.solver.budget import Budget
from kingtut.solver.outcome import Goal, Verdict
from kingtut.solver.solving import solve

_GLANCE_NODES = 500


def moves_to_win_by_hints(position: Position, budget: Budget) -> int | None:
    """How many moves the hints that do not peek take to win. None if they lose, or time runs out.

    A hint that was cut short is never played, since another replica would give a different one.
    """
    moves = 0
    while not position.is_won:
        # Hints go on long after a glance at every card shows that the game is lost.
        glance = solve(position, Goal.WIN, budget.share(nodes=_GLANCE_NODES))
        if glance.verdict is Verdict.UNWINNABLE:
            return None
        move = hint(position, budget=budget).move
        if move is None or budget.is_spent:
            return None
        position, moves = play(position, move), moves + 1
    return moves
