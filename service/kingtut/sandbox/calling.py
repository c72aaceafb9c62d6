"""The sandbox's own calls to the real handlers, from which its states and refusals come."""

import orjson

from kingtut.api.calls import CALLS
from kingtut.api.config import Config
from kingtut.rules.moves import Move
from kingtut.shapes import Json, move_json
from kingtut.transport.protojson.reader import read_json

_CALLS = {call.name: call for call in CALLS}


def ask(config: Config, name: str, request: Json) -> Json:
    """The reply to a call that needs no search. The request is as REST spells it."""
    call = _CALLS[name]
    reply = call.handle(config, read_json(orjson.dumps(request), call.request_type), "")
    assert isinstance(reply, dict)
    return reply


def apply_moves(config: Config, state: Json, moves: str) -> Json:
    """The state after moves such as "draw 21+27"."""
    made = [move_json(Move.parse(move)) for move in moves.split()]
    after: Json = ask(config, "ApplyMoves", {"state": state, "moves": made})["game"]["state"]
    return after
