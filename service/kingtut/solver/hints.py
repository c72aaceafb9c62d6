"""Hints that use only the cards seen, and that never lead in a circle.

Cards never return and limited passes run out, so the only circle is that of draws and redeals
with no limit on passes. Every stop on such a circle makes the same plan, from the circle's start,
for one removal somewhere on it. That removal is passed by only for another that is sure to be made.
"""

from dataclasses import dataclass
from enum import IntEnum
from itertools import islice

from kingtut.rules.errors import IllegalMoveError
from kingtut.rules.moves import DRAW, REDEAL, Move
from kingtut.rules.play import play, settle
from kingtut.rules.position import MAX_MOVES, Position, Status
from kingtut.solver.budget import Budget
from kingtut.solver.outcome import Goal, Verdict
from kingtut.solver.search import solve
from kingtut.solver.unseen import Knowledge, knowledge_of

_EXACT_NODES = 3_000_000
_SHORTENING_NODES = 300_000
_SAMPLES = 24
_GUESS_NODES = 200_000
# With this many redeals left, putting a removal off looks harmless in every sample, lap after lap.
_AMPLE_PASSES = 3
# More than the longest win that wastes no lap: 52 removals, each after a lap of 104 draws.
_AMPLE_MOVES = 10_000


class HintReason(IntEnum):
    KEEPS_WIN = 1
    EXPLORES_STOCK = 2
    BEST_GUESS = 3
    UNWINNABLE = 4


@dataclass(frozen=True, slots=True)
class Hint:
    move: Move | None
    """None when the game cannot be won."""
    reason: HintReason


_LOST = Hint(None, HintReason.UNWINNABLE)

_Plan = tuple[int, Move]
"""A move, and the length of the waste at which to make it."""


def hint(position: Position, *, see_all: bool = False, budget: Budget | None = None) -> Hint:
    """The next move, from the cards that the player has seen unless `see_all`.

    Its searches are limited in nodes, so it repeats. `budget` can only cut it short, to a guess.
    """
    if position.is_won:
        raise IllegalMoveError("GAME_OVER", "The game is already won.")
    known = Knowledge(position) if see_all else knowledge_of(position)
    return _hint(known, budget or Budget(None))


def _hint(known: Knowledge, budget: Budget) -> Hint:
    position = known.position
    moves = position.legal_moves
    if not moves or position.status is Status.STUCK:
        return _LOST
    for move in moves:
        if move.slots[:1] == (0,) and play(position, move).is_won:
            return Hint(move, HintReason.KEEPS_WIN)
    knows_stock = position.has_seen_stock or known.is_complete
    if not knows_stock and (moves == [DRAW] or _is_draw_free(position)):
        return Hint(DRAW, HintReason.EXPLORES_STOCK)
    lap = _lap(position) if knows_stock else []
    # With limited passes a lap costs one, so it is a circle for a guess but not for a proof.
    circle = [] if position.rules.passes else lap
    if known.is_complete:
        solution = solve(
            circle[0] if circle else position, Goal.WIN, budget.share(nodes=_EXACT_NODES)
        )
        if solution.verdict is Verdict.UNWINNABLE:
            return _LOST
        if solution.verdict is Verdict.WINNABLE:
            line = solution.moves
            move = _towards(position, _first_removal(circle, line)) if circle else line[0]
            move = _shorten(position, circle, move, budget)
            if move.kind == "remove" or not budget.is_spent:
                return Hint(move, HintReason.KEEPS_WIN)
    plans = _plans_on(lap) if lap else [(position.cursor, move) for move in moves]
    if not plans:
        return _LOST
    plan = _guess(known, plans, budget)
    if budget.is_spent:
        # A plan that was cut short may differ from the last hint's. Never passing a removal by
        # ends a circle whatever the other hints on it say.
        return Hint(min(moves, key=_by_tips), HintReason.BEST_GUESS)
    return Hint(_towards(position, plan), HintReason.BEST_GUESS)


def _is_draw_free(position: Position) -> bool:
    """Whether draws and a redeal are sure to lead back here."""
    rules = position.rules
    return not rules.passes and not rules.auto_kings and position.cursor % rules.draw_count == 0


def _lap(position: Position) -> list[Position]:
    """The positions of a whole pass, if drawing on leads back here at little cost. Else none."""
    passes = position.rules.passes
    is_costly = passes and passes - position.pass_number < _AMPLE_PASSES
    if is_costly or position.move_count > MAX_MOVES - _AMPLE_MOVES or not position.talon:
        return []
    size, step = len(position.talon), position.rules.draw_count
    cursors = [*range(0, size, step), size]
    if position.cursor not in cursors:
        return []
    circle = [_timeless(position, cursor) for cursor in cursors]
    if position.rules.auto_kings and any(settle(stop) != stop for stop in circle):
        return []
    return circle


def _timeless(position: Position, cursor: int) -> Position:
    """The position at `cursor`, without the counters that tell one lap from the next."""
    pass_number = position.pass_number if position.rules.passes else 2
    return position._replace(cursor=cursor, pass_number=pass_number, move_count=0)


def _first_removal(circle: list[Position], line: tuple[Move, ...]) -> _Plan:
    turns, move = next((index, move) for index, move in enumerate(line) if move.kind == "remove")
    return circle[turns % len(circle)].cursor, move


def _towards(position: Position, plan: _Plan) -> Move:
    cursor, move = plan
    if cursor == position.cursor or not (move.waste or move.stock):
        return move
    return DRAW if position.cursor < len(position.talon) else REDEAL


def _shorten(position: Position, circle: list[Position], planned: Move, budget: Budget) -> Move:
    """The first move of the shortest win that a smaller search finds, or else the planned one."""

    def shortest(stop: Position) -> tuple[Move, ...]:
        return solve(stop, Goal.FEWEST_MOVES, budget.share(nodes=_SHORTENING_NODES)).moves

    here = _timeless(position, position.cursor) if circle else position
    line = shortest(here)
    if not line:
        return planned
    if line[0].kind == "remove" or planned.kind != "remove" or not circle:
        return line[0]
    # Searches that run out can disagree, and each stop might then wait for another. So the
    # planned removal is made, unless the hint where this line leads will be a removal.
    start = circle.index(here)
    target, _ = _first_removal(circle[start:] + circle[:start], line)
    onward = shortest(_timeless(position, target))
    return line[0] if onward and onward[0].kind == "remove" else planned


def _plans_on(circle: list[Position]) -> list[_Plan]:
    """Every removal on a circle. Those within the pyramid are the same at every stop."""
    return [
        (stop.cursor, move)
        for stop in circle
        for move in stop.legal_moves
        if move.waste or move.stock or (move.slots and not stop.cursor)
    ]


def _guess(known: Knowledge, plans: list[_Plan], budget: Budget) -> _Plan:
    """The plan that wins in the most shuffles of the unseen cards; of equals, what tips favour."""
    plans = sorted(plans, key=lambda plan: _by_tips(plan[1]))
    if len(plans) == 1 or _is_pyramid_king(plans[0][1]):
        return plans[0]
    samples = 1 if known.is_complete else _SAMPLES
    nodes = _GUESS_NODES // (samples * len(plans))
    wins = dict.fromkeys(plans, 0)
    for sample in islice(known.possibilities(), samples):
        for cursor, move in plans:
            if not budget.is_spent:
                after = play(_timeless(sample, cursor), move)
                verdict = solve(after, Goal.WIN, budget.share(nodes=nodes)).verdict
                wins[cursor, move] += verdict is Verdict.WINNABLE
    return max(plans, key=wins.__getitem__)


def _is_pyramid_king(move: Move) -> bool:
    return len(move.slots) == 1 and not (move.waste or move.stock)


def _by_tips(move: Move) -> tuple[bool, bool, int]:
    """Sorts the pyramid's kings first, then by cards taken from the pyramid, and draws last."""
    return move.kind != "remove", not _is_pyramid_king(move), -len(move.slots)
