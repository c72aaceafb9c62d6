"""Finding the move that threw a win away.

A lost game stays lost, so a game is a run of winnable positions and then a run of lost ones. Two
proofs settle it, one on each side of that boundary, and any other search only helps to find it.
Positions near the boundary are the hardest, so the searches that look for it are kept small.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import takewhile

from kingtut.rules.errors import KingTutError
from kingtut.rules.legality import check_all_known
from kingtut.rules.moves import Move
from kingtut.rules.play import play, replay
from kingtut.rules.position import Position
from kingtut.solver.advice import KNOWN_RULES
from kingtut.solver.budget import Budget
from kingtut.solver.outcome import Goal, Verdict
from kingtut.solver.solving import solve

# The size of the small searches, and the most that one may take of the budget that is left.
_PROBE_NODES = 60_000
_PROBE_SHARE = 0.25
# A search for one of the two proofs leaves a little time to learn how far the win lasts.
_PROOF_SHARE = 0.95
_FEW = 4


@dataclass(frozen=True)
class Review:
    verdict: Verdict
    """The verdict before the first move."""
    losing_move_index: int | None
    """The move that turned a winnable game into a lost one, if that was proved of any."""
    better_move: Move | None
    """A move that would have kept the win in its place."""
    complete: bool
    """False if the budget ran out first."""

    @property
    def winnable_after(self) -> int | None:
        """How many of the moves are proved to keep the win. None unless the verdict is WINNABLE.

        It is not a field, because programs compare and unpack a review as the four above.
        """
        return vars(self).get("winnable_after")

    def __setstate__(self, state: dict[str, object] | list[object]) -> None:
        """A pickle from release 1.0 holds a list of the four fields."""
        if isinstance(state, list):
            state = dict(zip(self.__match_args__, state, strict=True))
        vars(self).update(state)


def review(position: Position, moves: Iterable[Move | str], budget: Budget | None = None) -> Review:
    """Find the move that threw the win away. A refused move raises with its `move_index`."""
    check_all_known(position)
    KNOWN_RULES.check(position.rules)
    budget = budget or Budget()
    boundary = _Boundary(position, moves)
    boundary.narrow(budget, _PROBE_NODES)
    while boundary.undecided and not budget.is_spent:
        # A loss is the harder to prove the earlier it is, so the last position is the safe choice.
        # Of only a few, the first is likely to be needed anyway, and it may settle them all.
        index = boundary.undecided[0 if len(boundary.undecided) <= _FEW else -1]
        if boundary.probe(index, budget.share(_PROOF_SHARE)) is Verdict.UNKNOWN:
            boundary.narrow(budget, None)
            break
    return boundary.as_review()


class _Boundary:
    """What is proved about the positions of one game. Position `i` is the one after `i` moves."""

    def __init__(self, start: Position, moves: Iterable[Move | str]) -> None:
        self._positions = [start]
        self._moves: list[Move] = []
        for index, written in enumerate(moves):
            try:
                move = Move.parse(written) if isinstance(written, str) else written
                self._positions.append(play(self._positions[-1], move))
            except KingTutError as error:
                raise error.at_move(index) from None
            self._moves.append(move)
        self._last_winnable: int | None = None
        self._winning_line: tuple[Move, ...] = ()
        # A position whose move was safe has the verdict of the next one, so it needs no search.
        self.undecided = [
            index
            for index, move in enumerate(self._moves)
            if not _is_safe(self._positions[index], move)
        ]
        self.undecided.append(len(self._moves))

    def narrow(self, budget: Budget, nodes: int | None) -> None:
        """Close in from both sides by bisection, with searches of at most `nodes`."""
        too_hard: set[int] = set()

        def try_to_decide(index: int) -> None:
            if self.probe(index, budget.share(_PROBE_SHARE, nodes=nodes)) is Verdict.UNKNOWN:
                too_hard.add(index)

        # Either end may settle the whole game. A hard start says little about what follows it.
        try_to_decide(self.undecided[-1])
        if len(self.undecided) > 1:
            self.probe(self.undecided[0], budget.share(_PROBE_SHARE, nodes=nodes))
        while later := [index for index in self.undecided if index > max(too_hard, default=-1)]:
            try_to_decide(later[len(later) // 2])
        while earlier := list(takewhile(lambda index: index not in too_hard, self.undecided)):
            try_to_decide(earlier[len(earlier) // 2])

    def probe(self, index: int, budget: Budget) -> Verdict:
        """Search one undecided position, and strike off all those that its verdict decides."""
        solution = solve(self._positions[index], Goal.WIN, budget)
        if solution.verdict is Verdict.UNWINNABLE:
            self.undecided = [other for other in self.undecided if other < index]
        elif solution.verdict is Verdict.WINNABLE:
            reached, self._winning_line = self._follow(index, solution.moves)
            self._last_winnable = reached
            self.undecided = [other for other in self.undecided if other > reached]
        return solution.verdict

    def _follow(self, index: int, line: tuple[Move, ...]) -> tuple[int, tuple[Move, ...]]:
        """Carry a winning line through the player's moves, for as long as they only reorder it."""
        while index < len(self._moves) and self._moves[index] in line:
            place = line.index(self._moves[index])
            rest = line[:place] + line[place + 1 :]
            if place and not _wins(self._positions[index + 1], rest):
                break
            index, line = index + 1, rest
        return index, line

    def as_review(self) -> Review:
        index, complete = self._last_winnable, not self.undecided
        if index is None:
            return Review(Verdict.UNWINNABLE if complete else Verdict.UNKNOWN, None, None, complete)
        if complete and index < len(self._moves):
            found = Review(Verdict.WINNABLE, index, self._winning_line[0], complete)
        else:
            found = Review(Verdict.WINNABLE, None, None, complete)
        vars(found)["winnable_after"] = index
        return found


def _is_safe(position: Position, move: Move) -> bool:
    """Whether `move` is sure to keep a win: it is the only one, or takes a king that must go."""
    if len(position.legal_moves) == 1:
        return True
    rules = position.rules
    if rules.challenge or move.kind != "remove" or move.card_count != 1:
        return False
    # A king in the talon decides where a packet of several cards ends, so it may be worth keeping.
    return bool(move.slots) or (rules.draw_count == 1 and rules.level.must_clear_all)


def _wins(position: Position, line: tuple[Move, ...]) -> bool:
    try:
        return replay(position, line).is_won
    except KingTutError:
        return False
