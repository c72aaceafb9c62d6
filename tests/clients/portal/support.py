"""What the portal's tests share."""

import random
import re
from datetime import UTC, datetime, timedelta
from itertools import count

import httpx

from kingtut import Status, play
from kingtut.trust.keys import Keyring, parse_key
from kingtut.trust.sealing import unseal
from portal.refusal import server_away
from tests.api.direct import as_json
from tests.servers import KEY

TENANT, API_KEY, RIVAL_KEY = "arcade", "arcade-key-0123456789", "rival-key-0123456789"
API_KEYS = f"{TENANT}:{API_KEY},rival:{RIVAL_KEY}"
# A past date, whose deal never changes, and which a cheat can get with the solver's help.
TODAY = "2025-03-02"
RANKED = "/ranked/kingtut.v1.GameService/"
CAMPAIGN = "/campaign/kingtut.v1.GameService/"
DRAW = {"draw": {}}

_http = httpx.Client(timeout=60, trust_env=False)


def call(server, path, body, key=None):
    headers = {"Authorization": f"Bearer {key}"} if key else {}
    response = _http.post(server.url + path, json=body, headers=headers)
    assert response.status_code == 200, response.text
    return response.json()


def winning_moves(server, token):
    """A win, found as a token's holder could: draw to see the stock, then ask a solver."""
    start = {"state": {"sealed": token}}
    game = call(server, "/v1/games:get", start)["game"]
    draws = [{"draw": {}}] * -(-game["table"]["stockCount"] // game["rules"]["drawCount"])
    table = call(server, "/v1/games:applyMoves", start | {"moves": draws})["game"]["table"]
    position = {"houseRules": game["rules"], "pyramid": table["pyramid"], "stock": table["waste"]}
    request = {"state": {"position": position}, "timeLimit": "30s"}
    solved = call(server, "/v1/games:solve", request, API_KEY)
    assert solved["verdict"] == "VERDICT_WINNABLE"
    return solved["moves"]


def won(server, token, detour=()):
    moves = [*detour, *winning_moves(server, token)]
    request = {"state": {"sealed": token}, "moves": moves}
    return call(server, "/v1/games:applyMoves", request)["game"]


def shortest_win(server, state):
    request = {"state": state, "goal": "GOAL_FEWEST_MOVES", "asTenant": True, "timeLimit": "30s"}
    return call(server, "/v1/games:solve", request, API_KEY)["moves"]


def extended(server, token, **limits):
    return call(server, "/v1/games:extend", {"state": {"sealed": token}} | limits, API_KEY)["game"]


def in_an_hour():
    return (datetime.now(UTC) + timedelta(hours=1)).isoformat()


def late_win(server, token):
    """Moves that run into the move limit, and the five or fewer more that would then win."""
    rules = call(server, "/v1/games:get", {"state": {"sealed": token}})["game"]["rules"]
    limit = rules["challenge"]["moveLimit"]
    moves = next(_slow_wins(server, extended(server, token, moveLimit=limit + 5), limit))
    return moves[:limit], moves[limit:]


def _slow_wins(server, game, limit):
    """The ways to win that take more than `limit` moves from the deal. Draws are tried first."""
    if game["status"] != "STATUS_PLAYING":
        return
    if game["moveCount"] == limit:
        yield shortest_win(server, game["state"])
        return
    state = {"state": game["state"]}
    rated = call(server, "/v1/games:rateMoves", state | {"asTenant": True}, API_KEY)["ratings"]
    for step in [each["move"] for each in rated if each["verdict"] == "VERDICT_WINNABLE"][::-1]:
        after = call(server, "/v1/games:applyMoves", state | {"moves": [step]})["game"]
        yield from ([step, *rest] for rest in _slow_wins(server, after, limit))


def random_game(token, seed=1):
    """Random moves to the end of the game, and how it ends."""
    chance, moves = random.Random(seed), []
    position = unseal(Keyring([parse_key(KEY)]), token)[1]
    while position.status is Status.PLAYING:
        moves.append(chance.choice(position.legal_moves))
        position = play(position, moves[-1])
    return as_json(moves), position.status


def moves_to_get_stuck(token):
    games = (random_game(token, seed) for seed in count())
    return next(moves for moves, status in games if status is Status.STUCK)


def settings_for(game_server, folder):
    settings = {
        "GAME_SERVER": game_server,
        "TENANT": TENANT,
        "API_KEY": API_KEY,
        "COOKIE_SECRET": "cookie secret",
        "DATABASE": str(folder / "portal.sqlite"),
    }
    return {f"PORTAL_{name}": value for name, value in settings.items()}


def be_away(method):
    raise server_away()


def signed_in(app, name):
    browser = app.test_client()
    assert browser.post("/sign-in", data={"name": name}).status_code == 303
    return browser


def state_on(browser, page):
    return re.search(r'<king-tut-game [^>]*state="([^"]+)"', browser.get(page).text)[1]


def board(browser, mode, round_name=""):
    page = browser.get(f"/{mode}/leaderboard?round={round_name}").text
    return re.findall(r"<bdi>(.*?)</bdi></td>\s*<td>(.*?)</td>\s*<td>(\d+)</td>", page)


def submit(browser, receipt):
    return browser.post("/daily/wins", json={"receipt": receipt})


def move(browser, handle, *moves, at=RANKED):
    return browser.post(at + "ApplyMoves", json={"state": {"sealed": handle}, "moves": moves})


def look(browser, handle, at=RANKED):
    return browser.post(at + "GetGame", json={"state": {"sealed": handle}})


def play_on(browser, handle, moves, at=RANKED):
    """The game after these moves, made one by one from where it stands."""
    game = look(browser, handle, at).json["game"]
    for step in moves:
        game = move(browser, game["state"]["sealed"], step, at=at).json["game"]
    return game
