"""The ranked game: the portal holds the token, and the browser only a handle, `GAME_ID.TURN`."""

import json

from portal.game_server import GameServer, Json
from portal.refusal import Refusal
from portal.store import Game, Store

# Each player gets a secret shuffle. A shared deal could be scouted from a second account.
DEAL: Json = {"difficulty": "DIFFICULTY_MEDIUM", "assistance": "ASSISTANCE_NONE"}


def show(server: GameServer, store: Store, player: str, handle: str) -> Json:
    """The game as it now stands, however old the handle."""
    game = _find(store, player, handle)
    return _without_token(server.call("GetGame", {"state": {"sealed": game.token}}))


def play(server: GameServer, store: Store, player: str, day: str, handle: str, move: Json) -> Json:
    """Make one move. A refused batch could hint at a card that it turned up."""
    game = _find(store, player, handle)
    if game.day != day:
        raise Refusal(409, "aborted", "This game's day is over. Reload the page for today's.")
    move_text = json.dumps(move, sort_keys=True)
    if handle == f"{game.id}.{game.turn}":
        reply = server.call("ApplyMoves", {"state": {"sealed": game.token}, "moves": [move]})
        after, shown = reply["game"], _without_token(reply)
        moved = game._replace(
            token=after["state"]["sealed"],
            turn=game.turn + 1,
            last_move=move_text,
            last_reply=json.dumps(shown),
        )
        if after["status"] == "STATUS_WON":
            moved = moved._replace(score=after["score"], move_count=after["moveCount"])
        if store.advance(moved):
            return shown
        # Another request moved first. This reply may show a card, so the player must not see it.
        game = _find(store, player, handle)
    if (handle, move_text) == (f"{game.id}.{game.turn - 1}", game.last_move):
        # The component repeats a call whose reply was lost. That moves nothing and tells nothing.
        repeated: Json = json.loads(game.last_reply)
        return repeated
    raise Refusal(409, "aborted", "This game has moved on. Reload the page to catch up.")


def _find(store: Store, player: str, handle: str) -> Game:
    game = store.ranked_game(handle.partition(".")[0], player)
    if game is None:
        raise Refusal(404, "not_found", "You have no such ranked game.")
    return game


def _without_token(reply: Json) -> Json:
    game = reply["game"]
    return reply | {"game": game | {"state": {"sealed": f"{game['id']}.{game['moveCount']}"}}}
