"""What the replies of older servers lack."""

from collections.abc import Sequence

import grpc

from kingtut_client._errors import KingTutError
from kingtut_client.generated.game_pb2 import DEAL_KIND_SEEDED, Game, Position, Rules, Scoring, Slot
from kingtut_client.generated.game_service_pb2 import NewGameRequest

_DEFAULT_ROWS = [500, 250, 150, 100, 75, 50, 25]


def with_coordinates(slots: Sequence[Slot]) -> Sequence[Slot]:
    """Sets a missing `x` and `y`. A 1.0 server has only plain pyramids, so rows decide them."""
    bottom_row = max((slot.row for slot in slots), default=0)
    for slot in slots:
        if not slot.HasField("x"):
            slot.x, slot.y = bottom_row - slot.row + 2 * slot.column, slot.row
    return slots


def check_dealt_as_asked(request: NewGameRequest, game: Game) -> None:
    """An older server, or a proxy, skips the fields that it does not know, and deals without."""
    lacks_clock = request.HasField("time_allowed") and not game.HasField("clock")
    is_no_copy = request.HasField("same_deal_as") and not game.deal.copy_of
    if lacks_clock or is_no_copy:
        raise _too_old("time_allowed and same_deal_as need a server of version 1.1 or later.")
    if request.fair and not game.deal.fair:
        raise _too_old("A fair deal needs a server of version 1.2 or later.")
    if request.HasField("seed") and game.deal.kind != DEAL_KIND_SEEDED:
        raise _too_old("A seeded deal needs a server of version 1.2 or later.")
    _check_house_rules(request.house_rules, game.rules)


def check_resumed_as_given(position: Position, game: Game) -> None:
    """A server that skips a position's piles takes their cards for removed."""
    _check_house_rules(position.house_rules, game.rules)
    if position.piles and not game.table.piles:
        raise _too_old("A position's piles need a server of version 1.2 or later.")


def _check_house_rules(asked: Rules, in_force: Rules) -> None:
    """A game's rules state each of these that it uses, and leave out those at their default."""
    is_used = {
        "reserve": asked.reserve > 0,
        "cells": asked.cells > 0,
        "waste_piles": asked.waste_piles > 1,
        "scoring": asked.HasField("scoring") and not _is_default(asked.scoring),
    }
    stated = {field.name for field, _ in in_force.ListFields()}
    for name in is_used:
        if is_used[name] and name not in stated:
            raise _too_old(f"The house rule {name} needs a server of version 1.2 or later.")


def _is_default(scoring: Scoring) -> bool:
    """Whether it only spells the default out. A list's last value repeats."""
    rows = list(scoring.rows)
    repeats = _DEFAULT_ROWS[-1:] * (len(rows) - len(_DEFAULT_ROWS))
    others = [scoring.start, scoring.card, scoring.layout_card, scoring.stock_card, *scoring.win]
    others += [scoring.move_cost, scoring.redeal_cost]
    return (scoring.removal, rows) == (5, _DEFAULT_ROWS + repeats) and not any(others)


def _too_old(message: str) -> KingTutError:
    return KingTutError(grpc.StatusCode.UNIMPLEMENTED, "", message)
