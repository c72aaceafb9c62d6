"""What a designer needs to know of a deal, to order levels and to set a par."""

from dataclasses import dataclass

from kingtut.rules.partly_known import PartlyKnown
from kingtut.rules.position import Position
from kingtut.rules.sight import unseen_places
from kingtut.solver.advice.following import moves_to_win_by_hints
from kingtut.solver.budget import Budget
from kingtut.solver.careful.player import CarefulPlayer
from kingtut.solver.careful.weights import family_of, weights_of
from kingtut.solver.outcome import Goal, Verdict
from kingtut.solver.solving import COMPILED, solve

_EASE_GAMES = 1000
# The games between two looks at the budget.
_BATCH = 10 if COMPILED else 1
_VERDICT_SHARE = 0.25
# The fallibility and the undos of the player who measures ease. Packets make a game a puzzle, to
# which the weights are a poor guide: a steadier player would never win one deal in six.
_STEADY_PLAYER = 8, 3
_PUZZLING_PLAYER = 32, 20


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
    """Rate the game from `position` on, within `budget` (10 s). Moves are counted from there."""
    budget = budget or Budget(10)
    verdict = solve(position, Goal.WIN, budget.share(_VERDICT_SHARE)).verdict
    if verdict is Verdict.UNWINNABLE:
        return DealRating(verdict, None, None, 0, complete=True)
    ease = _ease(position, budget)
    fair_moves = moves_to_win_by_hints(position, budget)
    is_in_time = not budget.is_spent
    # The shortest win comes last, since its proof can take all the time that there is.
    shortest = solve(position, Goal.FEWEST_MOVES, budget)
    if ease or fair_moves is not None:
        verdict = Verdict.WINNABLE
    elif verdict is Verdict.UNKNOWN:
        verdict = shortest.verdict
    fewest = len(shortest.moves) if shortest.optimal and verdict is Verdict.WINNABLE else None
    return DealRating(verdict, fewest, fair_moves, ease, is_in_time and shortest.optimal)


def _ease(position: Position, budget: Budget) -> int | None:
    family = family_of(position.rules)
    fallibility, undos = _PUZZLING_PLAYER if family == "packets" else _STEADY_PLAYER
    # The unseen cards keep their true order, since these games are played on this very deal.
    as_dealt = PartlyKnown(position, unseen_places(position))
    player, wins = CarefulPlayer(as_dealt, weights_of(family), fallibility), 0
    for _ in range(_EASE_GAMES // _BATCH):
        if budget.is_spent:
            return None
        wins += player.count_wins(_BATCH, undos)
    return wins
