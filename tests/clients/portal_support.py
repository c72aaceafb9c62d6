"""What the portal's tests share."""

TENANT, API_KEY, RIVAL_KEY = "arcade", "arcade-key-0123456789", "rival-key-0123456789"
API_KEYS = f"{TENANT}:{API_KEY},rival:{RIVAL_KEY}"


def call(server, path, body, key=API_KEY):
    response = server.post(path, body, headers={"Authorization": f"Bearer {key}"})
    assert response.status_code == 200, response.text
    return response.json()


def winning_moves(server, token):
    """A win, found as a token's holder could: draw to see the stock, then ask a solver."""
    start = {"state": {"sealed": token}}
    game = server.post("/v1/games:get", start).json()["game"]
    draws = [{"draw": {}}] * -(-game["table"]["stockCount"] // game["rules"]["drawCount"])
    table = server.post("/v1/games:applyMoves", start | {"moves": draws}).json()["game"]["table"]
    position = {"houseRules": game["rules"], "pyramid": table["pyramid"], "stock": table["waste"]}
    solved = call(server, "/v1/games:solve", {"state": {"position": position}, "timeLimit": "30s"})
    assert solved["verdict"] == "VERDICT_WINNABLE"
    return solved["moves"]
