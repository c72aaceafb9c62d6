"""Ranked play: a game that the portal keeps, with a deadline and a leaderboard."""

from datetime import datetime

from portal import kept
from portal.game_server import VARIANT, GameServer, Json
from portal.refusal import Refusal
from portal.rounds import round_named
from portal.store import Game, Store

MODES = ("ranked", "tournament")
# Each player gets a secret shuffle. In a day, a second account could scout a shared one.
DEAL: Json = {
    "variant": VARIANT,
    "difficulty": "DIFFICULTY_MEDIUM",
    "assistance": "ASSISTANCE_NONE",
}


def play(
    server: GameServer, store: Store, player: str, now: datetime, handle: str, move: Json
) -> Json:
    game = kept.find(store, player, handle, *MODES)
    its_round = round_named(game.mode, game.day)
    if handle == game.handle and now >= its_round.closes:
        raise Refusal(409, "aborted", "This game has closed.")
    seconds = (now - its_round.starts).total_seconds()
    return kept.play(
        server, store, game, handle, move, lambda moved: store.advance(_scored(moved), seconds)
    )


def _scored(game: Game) -> Game:
    """Only a plain win goes on the leaderboard: an extended game had more time, moves or passes."""
    latest = game.latest
    if latest["status"] != "STATUS_WON" or latest.get("extended"):
        return game
    return game._replace(score=latest["score"], move_count=latest["moveCount"])
