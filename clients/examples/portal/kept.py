"""Games whose token the portal keeps. The browser has only a handle, `GAME_ID.TURN`."""

import json
from collections.abc import Callable

from portal.game_server import GameServer, Json
from portal.refusal import Refusal, moved_on
from portal.store import Game, Store

Keep = Callable[[Game], bool]
"""Stores a game after its turn, with `Store.advance`. False if another turn came first."""


def find(store: Store, player: str, handle: str, *modes: str) -> Game:
    game = store.game_with_handle(handle, player)
    if game is None or game.mode not in modes:
        raise Refusal(404, "not_found", "You have no such game.")
    return game


def show(server: GameServer, game: Game) -> Json:
    """The game as it now stands, however old the handle."""
    return _with_handle(server.call("GetGame", {"state": {"sealed": game.token}}), game.handle)


def play(server: GameServer, store: Store, game: Game, handle: str, move: Json, keep: Keep) -> Json:
    """Make one move. A refused batch could hint at a card that it turned up."""
    request = {"state": {"sealed": game.token}, "moves": [move]}
    return take_turn(store, game, handle, move, lambda: server.call("ApplyMoves", request), keep)


def take_turn(
    store: Store, game: Game, handle: str, action: Json, call: Callable[[], Json], keep: Keep
) -> Json:
    """Change the game by `call`, at most once for each handle. `action` says what that does."""
    action_text = json.dumps(action, sort_keys=True)
    if handle == game.handle:
        after = _after(game, action_text, call())
        # If another request came first, this reply may show a card that the player must not see.
        game = after if keep(after) else find(store, game.player, handle, game.mode)
    if (handle, action_text) != (f"{game.id}.{game.turn - 1}", game.last_move):
        raise moved_on()
    # A call whose reply was lost is repeated, and ends here too. That changes and tells nothing.
    reply: Json = json.loads(game.last_reply)
    return reply


def _after(game: Game, action_text: str, reply: Json) -> Game:
    token = reply["game"]["state"]["sealed"]
    game = game._replace(token=token, turn=game.turn + 1, last_move=action_text)
    return game._replace(last_reply=json.dumps(_with_handle(reply, game.handle)))


def _with_handle(reply: Json, handle: str) -> Json:
    return reply | {"game": reply["game"] | {"state": {"sealed": handle}}}
