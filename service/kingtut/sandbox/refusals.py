"""A refusal on demand. The real code words each, for a sample request that earns it."""

from collections.abc import Callable
from dataclasses import replace
from typing import NoReturn

from kingtut.api.access import key_required
from kingtut.api.calls import request_too_large
from kingtut.api.config import Config
from kingtut.api.pool import solver_busy
from kingtut.api.reading import MAX_MOVES_IN_CALL, invalid_request
from kingtut.rules.errors import KingTutError, Reason, quoted
from kingtut.rules.position import MAX_MOVES
from kingtut.sandbox.calling import apply_moves, ask
from kingtut.sandbox.states import ready_state
from kingtut.sandbox.world import STANDING_TIME, fixed
from kingtut.shapes import Json
from kingtut.solver.dealing.picking import no_deal
from kingtut.transport.pipeline import server_failed
from kingtut.transport.routes import not_found, wrong_method

_TABLE: Json = {"houseRules": {"rows": 2}, "pyramid": ["KS", "6H", "7C"]}

_BAD_DEALS: dict[str, Json] = {
    Reason.INVALID_REQUEST: {"number": "0"},
    Reason.UNKNOWN_VARIANT: {"variant": "klondike"},
    Reason.INVALID_RULES: {"houseRules": {"rows": 10}},
    Reason.INVALID_DECK: {"deck": "AS 2S"},
    Reason.INVALID_STATE: {"sameDealAs": {"sealed": "cut-short"}},
    Reason.DATE_IN_FUTURE: {"daily": {"date": "2999-01-01"}},
    Reason.DAILY_NOT_CONFIGURED: {"daily": {}},
    Reason.ASSISTANCE_NOT_ALLOWED: {"daily": {}, "open": True},
}
# Each has the name of a ready state or an open position, and the moves to try in it.
_BAD_MOVES: dict[str, tuple[str | Json, str]] = {
    Reason.INVALID_POSITION: (_TABLE | {"pyramid": ["KS", "6H"]}, ""),
    Reason.INVALID_MOVE: ("dealt", "28"),
    Reason.TOO_MANY_MOVES: ("dealt", "draw " * (MAX_MOVES_IN_CALL + 1)),
    Reason.GAME_OVER: ("won", "draw"),
    Reason.NO_CARD: ("dealt", "21+waste"),
    Reason.STOCK_NOT_PLAYABLE: ("dealt", "21+stock"),
    Reason.CARD_COVERED: ("dealt", "2"),
    Reason.NOT_A_PAIR: ("dealt", "23+24"),
    Reason.STOCK_EMPTY: ("stuck", "draw"),
    Reason.STOCK_NOT_EMPTY: ("dealt", "redeal"),
    Reason.NO_PASSES_LEFT: ("stuck", "redeal"),
    Reason.MOVE_LIMIT_REACHED: (_TABLE | {"moveCount": MAX_MOVES}, "1+2"),
    Reason.TIME_UP: ("time-up", "draw"),
    Reason.NO_FREE_CELL: ("dealt", "store+21"),
}
# No request is sure to earn these.
_MISHAPS: dict[str, Callable[[], KingTutError]] = {
    Reason.NO_WINNABLE_DEAL: lambda: no_deal("winnable", None),
    Reason.API_KEY_REQUIRED: key_required,
    Reason.REQUEST_TOO_LARGE: request_too_large,
    Reason.SOLVER_BUSY: solver_busy,
    Reason.NOT_FOUND: lambda: not_found("/v1/game"),
    Reason.METHOD_NOT_ALLOWED: lambda: wrong_method("/v1/games", "POST", "GET"),
    # As deploy/nginx.conf has it.
    Reason.UNAVAILABLE: lambda: KingTutError(
        Reason.UNAVAILABLE, "The game server is away. Try again in a moment."
    ),
}


def refuse(config: Config, reason: str, request_id: str) -> NoReturn:
    config = replace(fixed(config, STANDING_TIME, seed=b""), daily_secret=None)
    if reason in _BAD_DEALS:
        ask(config, "NewGame", _BAD_DEALS[reason])
    if reason in _BAD_MOVES:
        start, moves = _BAD_MOVES[reason]
        state = ready_state(config, start) if isinstance(start, str) else {"position": start}
        apply_moves(config, state, moves)
    if reason == Reason.INTERNAL:
        raise server_failed(request_id)
    if reason in _MISHAPS:
        raise _MISHAPS[reason]()
    raise invalid_request(
        f"x-kingtut-refuse takes a reason, not {quoted(reason)}. "
        f"The reasons are {', '.join(Reason)}."
    )
