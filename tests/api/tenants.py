"""Two tenants, a short game, and replicas whose clocks the tests set."""

from kingtut.trust.tenants import parse_api_key
from tests.api.direct import CONFIG, as_json, call, configure

NILE, DELTA = "nile-key-0123456789", "delta-key-0123456789"
API_KEYS = (parse_api_key(f"nile:{NILE}"), parse_api_key(f"delta:{DELTA}"))
KEYED = configure(api_keys=API_KEYS, allow_as_tenant=True)
# With one row, deal 1 is the jack of diamonds alone; the first draw turns up a two.
SHORT = {"number": "1", "houseRules": {"rows": 1, "drawCount": 1}}
WIN = ["draw", "0+waste"]


def at(time, **changes):
    """A replica at this time of the day on which `CONFIG` deals, at 13:00."""
    return configure(f"2026-06-15T{time}Z", **changes)


def moved(game, moves, config=CONFIG):
    reply = call("ApplyMoves", {"state": game["state"], "moves": as_json(moves)}, config)
    return reply.get("game", reply)
