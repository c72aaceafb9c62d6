"""Ready states, such as `sandbox:won`. Each is King Tut's deal 1, really dealt and played."""

from contextlib import suppress
from datetime import timedelta
from typing import NamedTuple

from google.protobuf.message import Message

from kingtut.api.config import Config
from kingtut.generated.game_pb2 import GameState
from kingtut.rules.errors import InvalidError, Reason, quoted
from kingtut.sandbox.calling import apply_moves, ask
from kingtut.sandbox.world import STANDING_TIME, fixed
from kingtut.shapes import Json
from kingtut.trust.sealing import seal, unseal

_PREFIX = "sandbox:"
_TEN_MOVES = "draw draw 23+waste 26+waste draw 25+waste 22+27 19+21 15+waste 16+20"
_ALL_BUT_THE_APEX = f"""
    {_TEN_MOVES} 14 10+24 17 18+waste draw draw 11+waste 12+13 8 9 7+waste draw draw 6+waste draw
    5+waste 3+waste redeal draw draw draw draw 4+waste draw redeal draw 2+waste draw 1+waste
"""
_ONE_PASS = "21+27 23+26" + " draw" * 8


class _Recipe(NamedTuple):
    deal: Json
    moves: str = ""
    age: timedelta = timedelta()
    """How long before the standing time the game was dealt and played."""


_RECIPES = {
    "dealt": _Recipe({}),
    "one-move-from-win": _Recipe({}, _ALL_BUT_THE_APEX),
    "won": _Recipe({}, f"{_ALL_BUT_THE_APEX} 0+waste"),
    "stuck": _Recipe({"houseRules": {"passes": 1}}, _ONE_PASS),
    "out-of-moves": _Recipe({"houseRules": {"challenge": {"moveLimit": 10}}}, _TEN_MOVES),
    "time-up": _Recipe({"timeAllowed": "300s"}, _TEN_MOVES, age=timedelta(minutes=6)),
}


def prepare_states(config: Config, request: Message, tenant: str) -> None:
    """Put a token in place of each name in the request, and give the tenant any game it sends."""
    for _, value in request.ListFields():
        if not isinstance(value, GameState):
            continue
        if value.sealed.startswith(_PREFIX):
            value.sealed = ready_state(config, value.sealed.removeprefix(_PREFIX))["sealed"]
        # So a test may get a game with no key, as a browser does, and then extend it with one.
        if tenant:
            with suppress(InvalidError):  # The call itself refuses a state that does not open.
                ticket, position = unseal(config.keyring, value.sealed)
                value.sealed = seal(config.keyring, ticket._replace(tenant=tenant), position)


def ready_state(config: Config, name: str) -> Json:
    if name not in _RECIPES:
        raise InvalidError(
            Reason.INVALID_STATE,
            f"The sandbox has no state {quoted(name)}. Its states are {', '.join(_RECIPES)}.",
        )
    deal, moves, age = _RECIPES[name]
    # States with the same deal are moments of one game, so they share its id.
    then = fixed(config, STANDING_TIME - age, seed=repr(deal).encode())
    dealt = ask(then, "NewGame", {"number": "1", "assistance": "ASSISTANCE_FULL", **deal})
    return apply_moves(then, dealt["game"]["state"], moves)
