"""The game of a player who takes every hint."""

from collections.abc import Iterator

from kingtut.rules.play import play
from kingtut.rules.position import Position
from kingtut.solver.advice.hints import hint
from kingtut.solver.budget import Budget


def follow_hints(position: Position, budget: Budget) -> Iterator[Position]:
    """The position, and each that the hints which do not peek lead to.

    It ends with the game, or else with the budget: a hint that was cut short is never played.
    """
    yield position
    while not position.is_won:
        move = hint(position, budget=budget).move
        if move is None or budget.is_spent:
            return
        position = play(position, move)
        yield position
