"""Verdicts on the moves that are open to a player."""

from collections import Counter
from dataclasses import dataclass
from itertools import islice
from typing import overload

from kingtut.rules.cards import RANK_OF
from kingtut.rules.moves import Move
from kingtut.rules.partly_known import PartlyKnown, every_arrangement, wins_at_once
from kingtut.rules.play import play
from kingtut.rules.position import Position
from kingtut.solver.budget import Budget
from kingtut.solver.outcome import Goal, Verdict
from kingtut.solver.solving import solve

# Each round divides one part in this many of the budget equally among the undecided moves. The
# first settles the easy moves cheaply, and the last spends what the second left over.
_ROUNDS = (20, 1, 1)

_MOST_CARDS_TO_ARRANGE = 5
_SAMPLE_SIZE = 100
# The nodes that one search may take in each round over the arrangements, so that the easy ones
# are counted before any time goes to a stubborn one.
_NODES_BY_ROUND = (4_000, 40_000, 400_000, 4_000_000, None)

_Verdicts = dict[Move, Verdict]


@dataclass(frozen=True, slots=True)
class Rating:
    move: Move
    verdict: Verdict
    """The verdict on the position after `move`."""


@dataclass(frozen=True, slots=True)
class CountedRating(Rating):
    """A rating where cards are unknown. Its verdict is UNKNOWN unless it holds however they lie."""

    winnable_in: int
    """The arrangements in which a player who then saw every card could win after `move`. No
    player does see them, so this overstates the chance."""
    arrangements: int
    """How many arrangements of the unknown cards were tried: the same ones for every move."""


@overload
def rate_moves(position: Position, budget: Budget | None = None) -> list[Rating]: ...
@overload
def rate_moves(position: PartlyKnown, budget: Budget | None = None) -> list[CountedRating]: ...
def rate_moves(
    position: Position | PartlyKnown, budget: Budget | None = None
) -> list[Rating] | list[CountedRating]:
    """A verdict on each legal move, seeing every card, in the order of `legal_moves`.

    Up to five unknown cards are tried in every arrangement, and more in a fixed sample.
    """
    budget = budget or Budget()
    if isinstance(position, PartlyKnown):
        return _count_wins(position, budget)
    return [Rating(move, verdict) for move, verdict in _judge(position, budget).items()]


def _judge(position: Position, budget: Budget) -> _Verdicts:
    verdicts = dict.fromkeys(position.legal_moves, Verdict.UNKNOWN)
    for parts in _ROUNDS:
        undecided = _undecided(verdicts)
        for done, move in enumerate(undecided):
            shares_left = parts * len(undecided) - done
            verdicts[move] = _verdict_after(position, move, budget.share(1 / shares_left))
        if budget.is_spent:
            break
    return verdicts


def _count_wins(known: PartlyKnown, budget: Budget) -> list[CountedRating]:
    is_sample = len(known.unseen) > _MOST_CARDS_TO_ARRANGE
    copies = _by_ranks(
        list(islice(known.possibilities(), _SAMPLE_SIZE) if is_sample else every_arrangement(known))
    )
    if known.is_complete:
        judged = {position: _judge(position, budget) for position in copies}
    else:
        judged = _judge_each(list(copies), known.legal_moves, budget)
    # An arrangement counts only if every move was decided in it, so that the counts compare.
    tried = {position: copies[position] for position in copies if not _undecided(judged[position])}
    ratings = []
    for move in known.legal_moves:
        found = {verdicts[move] for verdicts in judged.values()}
        is_proved = len(found) == 1 and (known.is_complete or not is_sample)
        verdict = found.pop() if is_proved else Verdict.UNKNOWN
        if wins_at_once(known.position, move):
            verdict = Verdict.WINNABLE
        wins = sum(tried[each] for each in tried if judged[each][move] is Verdict.WINNABLE)
        ratings.append(CountedRating(move, verdict, wins, sum(tried.values())))
    return ratings


def _by_ranks(positions: list[Position]) -> Counter[Position]:
    """One of each group that differs only in suits, with the size of the group."""
    firsts: dict[bytes, Position] = {}
    return Counter(
        firsts.setdefault((position.slots + position.talon).translate(RANK_OF), position)
        for position in positions
    )


def _judge_each(
    positions: list[Position], moves: list[Move], budget: Budget
) -> dict[Position, _Verdicts]:
    judged = {position: dict.fromkeys(moves, Verdict.UNKNOWN) for position in positions}
    for nodes in _NODES_BY_ROUND:
        for position, verdicts in judged.items():
            for move in _undecided(verdicts):
                if budget.is_spent:
                    return judged
                verdicts[move] = _verdict_after(position, move, budget.share(0.5, nodes=nodes))
    return judged


def _verdict_after(position: Position, move: Move, budget: Budget) -> Verdict:
    return solve(play(position, move), Goal.WIN, budget).verdict


def _undecided(verdicts: _Verdicts) -> list[Move]:
    return [move for move, verdict in verdicts.items() if verdict is Verdict.UNKNOWN]
