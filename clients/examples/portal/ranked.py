"""Ranked play: the portal holds the token, and the browser only a handle, `GAME_ID.TURN`."""

import json
from datetime import datetime

from portal.game_server import VARIANT, GameServer, Json
from portal.refusal import Refusal
from portal.rounds import round_named
from portal.store import Game, Store

# Each player gets a secret shuffle. In a day, a second account could scout a shared one.
DEAL: Json = {
    "variant": VARIANT,
    "difficulty": "DIFFICULTY_MEDIUM",
    "assistance": "ASSISTANCE_NONE",
}


def show(server: GameServer, store: Store, player: str, handle: str) -> Json:
    """The game as it now stands, however old the handle."""
    game = _find(store, player, handle)
    return _without_token(server.call("GetGame", {"state": {"sealed": game.token}}))


def play(
    server: GameServer, store: Store, player: str, now: datetime, handle: str, move: Json
) -> Json:
    """Make one move. A refused batch could hint at a card that it turned up."""
    game = _find(store, player, handle)
    move_text = json.dumps(move, sort_keys=True)
    if handle == f"{game.id}.{game.turn}":
        its_round = round_named(game.mode, game.day)
        if now >= its_round.closes:
            raise Refusal(409, "aborted", "This game has closed. Reload the page for the results.")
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
        if store.advance(moved, (now - its_round.starts).total_seconds()):
            return shown
        # Another request moved first. This reply may show a card, so the player must not see it.
        game = _find(store, player, handle)
    if (handle, move_text) == (f"{game.id}.{game.turn - 1}", game.last_move):
        # The component repeats a call whose reply was lost. That moves nothing and tells nothing.
        repeated: Json = json.loads(game.last_reply)
        return repeated
    raise Refusal(409, "aborted", "This game has moved on in another tab or on another device.")


def _find(store: Store, player: str, handle: str) -> Game:
    game = store.kept_game(handle.partition(".")[0], player)
    if game is None:
        raise Refusal(404, "not_found", "You have no such game.")
    return game


def _without_token(reply: Json) -> Json:
    game = reply["game"]
    return reply | {"game": game | {"state": {"sealed": f"{game['id']}.{game['moveCount']}"}}}
