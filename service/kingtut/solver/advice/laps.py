"""Laps: the draws and the redeal that lead from a position back to the same cards.

A *stop* is a position on a lap. The stops of a lap differ only in the length of their waste.
A game with several piles has no laps, since each redeal changes the order of its cards.

To *take* is to make a removal or a store. Neither can be undone by later moves.
"""

import math
from itertools import pairwise
from typing import NamedTuple

from kingtut.rules.moves import DRAW, REDEAL, Move
from kingtut.rules.play import settle
from kingtut.rules.position import MAX_MOVES, Position

# With this many redeals left, a lap costs next to nothing.
_AMPLE_PASSES = 3
# More than the longest win that wastes no lap: 104 moves that take, each after a lap of 104 draws.
_AMPLE_MOVES = 12_000
# The most, of the moves that a challenge leaves, that is worth spending to see the stock.
_LOOKING_SHARE = 1 / 8
# Any pass after the first will do for a stop, since the whole stock has then been seen.
_LATER_PASS = 2


class Plan(NamedTuple):
    """A move, and the length of the waste at which to make it."""

    cursor: int
    move: Move

    def next_move(self, position: Position) -> Move:
        """The planned move if it can be made here, or else the draw or redeal towards it."""
        if self.cursor == position.cursor or not self.move.tops:
            return self.move
        return DRAW if position.stock_count else REDEAL


def are_laps_free(position: Position) -> bool:
    """Whether a player could go round for ever, and be no further from a win."""
    level = position.rules.level
    return not (position.rules.passes or level.move_limit or do_laps_cost_the_target(position))


def do_laps_cost_points(position: Position) -> bool:
    scoring = position.rules.level.scoring
    return scoring.has_costs or any(then < first for first, then in pairwise(scoring.win))


def do_laps_cost_the_target(position: Position) -> bool:
    level = position.rules.level
    return level.target_score > 0 and level.scoring.has_costs


def can_look_through_stock(position: Position) -> bool:
    """Whether draws and a redeal are sure to lead back here, with plenty of moves to spare."""
    rules, level = position.rules, position.rules.level
    if rules.passes or level.auto_kings or position.cursor % rules.draw_count:
        return False
    if do_laps_cost_the_target(position):
        return False
    draws = _turns_to(position, len(position.talon))
    moves_left = level.move_limit - position.move_count
    return not level.move_limit or draws <= _LOOKING_SHARE * moves_left


def lap_of(position: Position) -> list[Position]:
    """The stops of a lap, from the empty waste on.

    There are none if drawing on does not lead back here, or would use one of the last few passes.
    """
    rules, size = position.rules, len(position.talon)
    if rules.waste_piles > 1 or do_laps_cost_the_target(position):
        return []
    if not _has_ample_passes(position):
        return []
    if not size or position.move_count > MAX_MOVES - _AMPLE_MOVES:
        return []
    cursors = [*range(0, size, rules.draw_count), size]
    if position.cursor not in cursors:
        return []
    stops = [stop_at(position, cursor) for cursor in cursors]
    if rules.level.auto_kings and any(settle(stop) != stop for stop in stops):
        return []
    return stops


def could_idle_with_piles(position: Position) -> bool:
    """Whether a game with piles is at the end of a second or later pass, with plenty more left."""
    is_late_redeal = position.pass_number > 1 and not position.stock_count
    return position.rules.waste_piles > 1 and is_late_redeal and _has_ample_passes(position)


def _has_ample_passes(position: Position) -> bool:
    passes = position.rules.passes
    return not passes or passes - position.pass_number >= _AMPLE_PASSES


def stop_at(position: Position, cursor: int) -> Position:
    """The position with a waste of `cursor` cards, and no count that the rules do not limit.

    So where laps are free, every stop of a lap gives the very same position for one `cursor`.
    """
    rules = position.rules
    if do_laps_cost_the_target(position):  # Then there is no lap, and no other stop than this.
        return position
    pass_number = position.pass_number if rules.passes else _LATER_PASS
    move_count = position.move_count + _turns_to(position, cursor) if rules.level.move_limit else 0
    return position._replace(cursor=cursor, pass_number=pass_number, move_count=move_count)


def _turns_to(position: Position, cursor: int) -> int:
    """The draws, and the redeal if one is needed, that lead to a stop."""
    here, there, last = (
        math.ceil(cards / position.rules.draw_count)
        for cards in (position.cursor, cursor, len(position.talon))
    )
    return (there - here) % (last + 1)


def takings_on(position: Position, lap: list[Position]) -> list[Plan]:
    """Every removal and store on the lap of `position`, in an order that suits every stop."""
    if position.rules.level.move_limit:
        lap = sorted(lap, key=lambda stop: stop.move_count)
    # A move within the slots is the same at every stop, so it is listed at the first alone.
    return [
        Plan(stop.cursor, move)
        for stop in lap
        for move in stop.legal_moves
        if move.tops or (move.slots and stop is lap[0])
    ]


def first_taking(lap: list[Position], line: tuple[Move, ...], start: int = 0) -> Plan:
    """The first removal or store of a line that begins at stop number `start`."""
    turns, move = next((index, move) for index, move in enumerate(line) if move.card_count)
    return Plan(lap[(start + turns) % len(lap)].cursor, move)
