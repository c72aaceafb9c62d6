"""The daily game: the browser holds the token, plays against the server, and brings a receipt."""

import jwt

from portal.game_server import VARIANT, GameServer, Json
from portal.refusal import Refusal, server_away
from portal.store import Store


def deal(day: str) -> Json:
    return {"daily": {"date": day}, "assistance": "ASSISTANCE_HINTS"}


def submit(server: GameServer, store: Store, player: str, day: str, receipt: str) -> None:
    """Put a win on the leaderboard, if it is this player's win of this day's deal."""
    claims = _verified(server, receipt)
    game = store.game_of("daily", day, player)
    # The signature proves only that someone won some game. These say which.
    checks = {
        "belongs to another site": claims.get("tenant") == server.tenant,
        "belongs to another player": claims.get("sub") == player,
        "is for other rules": claims["variant"] == VARIANT and claims["rules"] == server.rules,
        "is not for a daily deal": claims["deal"]["kind"] == "DEAL_KIND_DAILY",
        "is not for today's deal": claims["deal"]["date"] == day,
        "is for a game with the solver's help": claims["assistance"] == "ASSISTANCE_HINTS",
        "is not for the game that you were dealt": game is not None and claims["jti"] == game.id,
    }
    for fault, passed in checks.items():
        if not passed:
            raise Refusal(403, "permission_denied", f"This receipt {fault}.")
    if not store.record_win(claims["jti"], claims["score"], claims["moveCount"]):
        raise Refusal(409, "already_exists", "Your first win of the day stands.")


def _verified(server: GameServer, receipt: str) -> Json:
    try:
        key = server.public_keys.get_signing_key_from_jwt(receipt)
        return jwt.decode(receipt, key, algorithms=["EdDSA"], issuer="kingtut")
    except jwt.PyJWKClientConnectionError as error:
        raise server_away() from error
    except jwt.PyJWTError as error:
        raise Refusal(403, "permission_denied", "This receipt is not genuine.") from error
