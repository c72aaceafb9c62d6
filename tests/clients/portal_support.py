"""What the portal's tests share."""

import httpx

TENANT, API_KEY, RIVAL_KEY = "arcade", "arcade-key-0123456789", "rival-key-0123456789"
API_KEYS = f"{TENANT}:{API_KEY},rival:{RIVAL_KEY}"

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
