"""Verdicts on a player's moves: those that are open now, and those that were made."""

from collections.abc import Iterable
from dataclasses import dataclass

from kingtut.rules.errors import KingTutError
from kingtut.rules.moves import Move
from kingtut.rules.play import play
from kingtut.rules.position import Position
from kingtut.solver.budget import Budget
from kingtut.solver.outcome import Goal, Solution, Verdict
from kingtut.solver.search import solve


@dataclass(frozen=True, slots=True)
class Rating:
    move: Move
    verdict: Verdict
    """The verdict on the position after `move`."""


@dataclass(frozen=True, slots=True)
class Review:
    verdict: Verdict
    """The verdict before the first move."""
    losing_move_index: int | None
    """The move that turned a winnable game into a lost one, if that was proved of any."""
    better_move: Move | None
    """A move that would have kept the win in its place."""
    complete: bool
    """False if the budget ran out first."""


def rate_moves(position: Position, budget: Budget | None = None) -> list[Rating]:
    """A verdict on each legal move, seeing every card, in the order of `legal_moves`."""
    budget = budget or Budget()
    verdicts = dict.fromkeys(position.legal_moves, Verdict.UNKNOWN)
    # A glance settles the easy moves, so that the hard ones divide nearly all of the budget
    # equally. The last round spends what the second left over.
    for parts in (20, 1, 1):
        undecided = [move for move, verdict in verdicts.items() if verdict is Verdict.UNKNOWN]
        for done, move in enumerate(undecided):
            share = budget.share(1 / (parts * len(undecided) - done))
            verdicts[move] = solve(play(position, move), Goal.WIN, share).verdict
    return [Rating(move, verdict) for move, verdict in verdicts.items()]


def review(position: Position, moves: Iterable[Move | str], budget: Budget | None = None) -> Review:
    """Find the move that threw the win away. A refused move raises with its `move_index`."""
    budget = budget or Budget()
    positions = _positions(position, moves)
    # A lost game stays lost, so one boundary lies between the last position that is proved
    # winnable and the first that is proved lost.
    winnable, lost = -1, len(positions)
    win: Solution | None = None
    for portion in (0.1, 0.5, 1.0):
        untried = list(range(winnable + 1, lost))
        while untried:
            index = _next_probe(untried, len(positions) - 1)
            solution = solve(positions[index], Goal.WIN, budget.share(portion))
            if solution.verdict is Verdict.WINNABLE:
                winnable, win = index, solution
            elif solution.verdict is Verdict.UNWINNABLE:
                lost = index
            elif budget.is_spent:
                break
            untried = [other for other in untried if winnable < other < lost and other != index]
            if solution.verdict is Verdict.UNKNOWN and index not in (0, len(positions) - 1):
                break  # Its neighbours are as hard, so go on to a larger portion.
    complete = lost == winnable + 1
    if win is None:
        return Review(Verdict.UNWINNABLE if complete else Verdict.UNKNOWN, None, None, complete)
    if complete and lost < len(positions):
        return Review(Verdict.WINNABLE, winnable, win.moves[0], complete)
    return Review(Verdict.WINNABLE, None, None, complete)


def _next_probe(untried: list[int], last: int) -> int:
    """The ends first, since either may settle the whole game; then the middle."""
    if untried[-1] == last:
        return last
    return 0 if untried[0] == 0 else untried[len(untried) // 2]


def _positions(position: Position, moves: Iterable[Move | str]) -> list[Position]:
    positions = [position]
    for index, move in enumerate(moves):
        try:
            positions.append(play(positions[-1], move))
        except KingTutError as error:
            raise error.at_move(index) from None
    return positions
