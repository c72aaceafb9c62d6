"""Hints that use only the cards seen, and that never lead in a circle.

Neither a removal nor a store can be undone, so the only way to repeat a position is a lap of draws
and a redeal. Hints could go round a lap for ever if each stop waited for a removal at another. To
rule that out, every stop plans from the lap's first stop, so that all of them agree on one move.
"""

from dataclasses import dataclass
from enum import IntEnum

from kingtut.rules.errors import IllegalMoveError, InvalidError, Reason
from kingtut.rules.moves import DRAW, Move
from kingtut.rules.partly_known import PartlyKnown, knowledge_of, unknown_under_cover, wins_at_once
from kingtut.rules.play import play
from kingtut.rules.position import Position, Status
from kingtut.solver.advice import KNOWN_RULES, laps
from kingtut.solver.advice.guessing import by_tips, guess
from kingtut.solver.advice.laps import Plan
from kingtut.solver.budget import Budget
from kingtut.solver.outcome import Goal, Solution, Verdict
from kingtut.solver.solving import solve

_EXACT_NODES = 2_000_000
_SHORTENING_NODES = 300_000
# Memory changes what a search finds within its nodes, so any budget with more is cut to this.
_MEMORY = 64 * 2**20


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


def hint(
    position: Position | PartlyKnown, *, see_all: bool = False, budget: Budget | None = None
) -> Hint:
    """The next move, from the cards that the player has seen unless `see_all`.

    Of a `PartlyKnown`, the player has seen exactly the cards that were named.

    Its searches are limited in nodes, so a position always gets the same hint. `budget` can only
    cut it short, to a guess. A lost game is UNWINNABLE, and a won one raises GAME_OVER.
    """
    if isinstance(position, PartlyKnown):
        known = position
    else:
        known = PartlyKnown(position) if see_all else knowledge_of(position)
    KNOWN_RULES.check(known.position.rules)
    if known.position.is_won:
        raise IllegalMoveError(Reason.GAME_OVER, "The game is already won.")
    budget = (budget or Budget(None)).share()
    budget.memory = min(budget.memory, _MEMORY)
    return _hint(known, budget)


def _hint(known: PartlyKnown, budget: Budget) -> Hint:
    position, moves, knows_stock = known.position, known.legal_moves, known.knows_stock
    if not moves or (knows_stock and position.status is Status.STUCK):
        return _without_a_move(known)
    for move in moves:
        if wins_at_once(position, move):
            return Hint(move, HintReason.KEEPS_WIN)
    if not knows_stock and (moves == [DRAW] or laps.can_look_through_stock(position)):
        is_free = laps.are_laps_free(position) and not laps.do_laps_cost_points(position)
        loses_nothing = moves == [DRAW] or is_free
        return Hint(DRAW, HintReason.EXPLORES_STOCK if loses_nothing else HintReason.BEST_GUESS)
    lap = laps.lap_of(position) if knows_stock else []
    if known.is_complete and (proved := _proved_hint(position, lap, budget)):
        return proved

    # To put a removal off looks harmless in every sample, so a guess that may choose to draw
    # would idle lap after lap. It chooses among the removals of one lap instead, or where there is
    # no lap, among those at hand.
    at_hand = [Plan(position.cursor, move) for move in moves]
    if knows_stock and (
        _could_go_round_at_a_cost(position) or laps.could_idle_with_piles(position)
    ):
        at_hand = [plan for plan in at_hand if plan.move.card_count] or at_hand
    on_lap = [
        plan for plan in laps.takings_on(position, lap) if plan.move.tops or plan.move in moves
    ]
    plans = on_lap if lap else at_hand
    if not plans:
        return _without_a_move(known)
    plan = guess(known, plans, budget)
    if budget.is_spent:
        # A guess that was cut short may disagree with the other stops of its lap. Taking any
        # removal or store at hand keeps the hints from going round and round.
        plan = min(at_hand, key=lambda plan: by_tips(position, plan))
    return Hint(plan.next_move(position), HintReason.BEST_GUESS)


def _could_go_round_at_a_cost(position: Position) -> bool:
    """Then no two stops have the same score, so they could never agree on a removal to wait for."""
    return not position.rules.passes and laps.do_laps_cost_the_target(position)


def _without_a_move(known: PartlyKnown) -> Hint:
    """The game is lost, unless an unknown card could pair with the card that covers it."""
    slot = unknown_under_cover(known)
    if slot is None or known.position.is_over or known.is_complete:
        return _LOST
    raise InvalidError(
        Reason.INVALID_POSITION,
        f'Name the "??" in slot {slot}. No other move is left, and it may pair with '
        "the card that covers it.",
    )


def _proved_hint(position: Position, lap: list[Position], budget: Budget) -> Hint | None:
    """The hint for a position whose cards are all known, unless the search runs out."""
    # A proof holds for every stop only if going round costs neither a pass nor a counted move.
    free_lap = lap if laps.are_laps_free(position) else []
    start = free_lap[0] if free_lap else position
    solution = solve(start, Goal.WIN, budget.share(nodes=_EXACT_NODES))
    if solution.verdict is Verdict.UNWINNABLE:
        return _LOST
    if solution.verdict is Verdict.UNKNOWN:
        return None
    if free_lap:
        planned = laps.first_taking(free_lap, solution.moves).next_move(position)
        move = _shorten_on_free_lap(position, free_lap, planned, budget)
    else:
        can_lap = bool(lap) or _could_go_round_at_a_cost(position)
        move = _shorten(position, can_lap, solution.moves[0], budget)
    if not move.card_count and budget.is_spent:
        return None
    return Hint(move, HintReason.KEEPS_WIN)


def _shorten(position: Position, can_lap: bool, planned: Move, budget: Budget) -> Move:
    """The first move of the shortest win that a smaller search finds, or else the planned one."""
    shortest = _shortest_win(position, budget)
    move = shortest.moves[0] if shortest.moves else planned
    if move.card_count or shortest.optimal or not can_lap:
        return move
    # Searches that run out can disagree, and so idle away the passes or the moves that are left.
    takings = [taking for taking in position.legal_moves if taking.card_count]
    trying = budget.share(nodes=_SHORTENING_NODES)
    for taking in takings:
        share = trying.share(nodes=_SHORTENING_NODES // len(takings))
        if solve(play(position, taking), Goal.WIN, share).verdict is Verdict.WINNABLE:
            return taking
    return move


def _shorten_on_free_lap(
    position: Position, lap: list[Position], planned: Move, budget: Budget
) -> Move:
    """The same, but it skips the lap's planned removal only for another that is sure to be made."""
    here = laps.stop_at(position, position.cursor)
    line = _shortest_win(here, budget).moves
    if not line:
        return planned
    if line[0].card_count or not planned.card_count:
        return line[0]
    # This line draws past the planned removal. Follow it only if the hint at its own first
    # removal will be a removal too.
    later = laps.first_taking(lap, line, lap.index(here))
    onward = _shortest_win(laps.stop_at(position, later.cursor), budget).moves
    return line[0] if onward and onward[0].card_count else planned


def _shortest_win(position: Position, budget: Budget) -> Solution:
    return solve(position, Goal.FEWEST_MOVES, budget.share(nodes=_SHORTENING_NODES))
