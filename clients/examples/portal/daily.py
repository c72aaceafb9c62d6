"""The daily game: the browser holds the token, plays against the server, and brings a receipt."""

from datetime import datetime

from portal.game_server import VARIANT, GameServer, Json
from portal.refusal import Refusal
from portal.rounds import round_named
from portal.store import Store


def deal(day: str) -> Json:
    return {"variant": VARIANT, "daily": {"date": day}, "assistance": "ASSISTANCE_NONE"}


def submit(server: GameServer, store: Store, player: str, now: datetime, receipt: str) -> None:
    """Put a win on the leaderboard, if it is this player's win of a day that is still open."""
    claims = server.verify(receipt)
    day = claims["deal"]["date"]
    game = store.game_of("daily", day, player)
    # The signature proves only that someone won some game. These say which.
    checks = {
        "belongs to another site": claims.get("tenant") == server.tenant,
        "belongs to another player": claims.get("sub") == player,
        "is for other rules": claims["variant"] == VARIANT and claims["rules"] == server.rules,
        "is not for a daily deal": claims["deal"]["kind"] == "DEAL_KIND_DAILY",
        "is for a game with the solver's help": claims["assistance"] == "ASSISTANCE_NONE",
        # More time alone leaves the rules as they were.
        "is for a game that was extended": not claims.get("extended"),
        "is not for the game that you were dealt": game is not None and claims["jti"] == game.id,
    }
    for fault, passed in checks.items():
        if not passed:
            raise Refusal(403, "permission_denied", f"This receipt {fault}.")
    if game and game.score is None and now >= round_named("daily", day).closes:
        raise Refusal(409, "aborted", f"The game of {day} has closed.")
    if not store.record_win(claims["jti"], claims["score"], claims["moveCount"]):
        raise Refusal(409, "already_exists", "Your first win of the day stands.")
