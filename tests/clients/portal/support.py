"""What the portal's tests share."""

import re

import httpx

TENANT, API_KEY, RIVAL_KEY = "arcade", "arcade-key-0123456789", "rival-key-0123456789"
API_KEYS = f"{TENANT}:{API_KEY},rival:{RIVAL_KEY}"
# A past date, whose deal never changes, and which a cheat can get with the solver's help.
TODAY = "2025-03-02"
RANKED = "/ranked/kingtut.v1.GameService/"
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


def move(browser, handle, *moves):
    return browser.post(RANKED + "ApplyMoves", json={"state": {"sealed": handle}, "moves": moves})


def look(browser, handle):
    return browser.post(RANKED + "GetGame", json={"state": {"sealed": handle}})
