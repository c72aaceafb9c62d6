"""Verdicts on the moves that are open to a player."""

from dataclasses import dataclass

from kingtut.rules.moves import Move
from kingtut.rules.play import play
from kingtut.rules.position import Position
from kingtut.solver.budget import Budget
from kingtut.solver.outcome import Goal, Verdict
from kingtut.solver.solving import solve

# Each round divides one part in this many of the budget equally among the undecided moves. The
# first settles the easy moves cheaply, and the last spends what the second left over.
_ROUNDS = (20, 1, 1)


@dataclass(frozen=True, slots=True)
class Rating:
    move: Move
    verdict: Verdict
    """The verdict on the position after `move`."""


def rate_moves(position: Position, budget: Budget | None = None) -> list[Rating]:
    """A verdict on each legal move, seeing every card, in the order of `legal_moves`."""
    budget = budget or Budget()
    verdicts = dict.fromkeys(position.legal_moves, Verdict.UNKNOWN)
    for parts in _ROUNDS:
        undecided = [move for move, verdict in verdicts.items() if verdict is Verdict.UNKNOWN]
        for done, move in enumerate(undecided):
            shares_left = parts * len(undecided) - done
            share = budget.share(1 / shares_left)
            verdicts[move] = solve(play(position, move), Goal.WIN, share).verdict
        if budget.is_spent:
            break
    return [Rating(move, verdict) for move, verdict in verdicts.items()]
