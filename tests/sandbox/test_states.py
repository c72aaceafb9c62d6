"""The sandbox's ready states."""

import jwt
import pytest

from tests.api.direct import as_json
from tests.sandbox.support import NAMES, TENANT, game, ready
from tests.transport.wire import get, rest_reason


def show(sandbox, name):
    return game(sandbox, "/v1/games:get", {"state": ready(name)})


@pytest.mark.parametrize(
    ("name", "status", "loss", "moves"),
    [
        ("dealt", "STATUS_PLAYING", None, 0),
        ("one-move-from-win", "STATUS_PLAYING", None, 39),
        ("won", "STATUS_WON", None, 40),
        ("stuck", "STATUS_STUCK", None, 10),
        ("out-of-moves", "STATUS_LOST", "LOSS_OUT_OF_MOVES", 10),
        ("time-up", "STATUS_LOST", "LOSS_TIME_UP", 10),
    ],
)
def test_a_ready_state_is_what_its_name_says(sandbox, name, status, loss, moves):
    shown = show(sandbox, name)
    assert (shown["status"], shown.get("loss"), shown["moveCount"]) == (status, loss, moves)
    assert game(sandbox, "/v1/games:get", {"state": shown["state"]}) == shown


def test_the_first_legal_move_wins_with_a_receipt_that_verifies(sandbox):
    move = show(sandbox, "one-move-from-win")["legalMoves"][0]
    request = {"state": ready("one-move-from-win"), "moves": [move]}
    won = game(sandbox, "/v1/games:applyMoves", request)
    assert won == show(sandbox, "won")
    (key,) = jwt.PyJWKSet.from_dict(get(sandbox, "/.well-known/jwks.json").json()).keys
    claims = jwt.decode(won["receipt"], key, algorithms=["EdDSA"])
    assert claims["jti"] == show(sandbox, "dealt")["id"]


@pytest.mark.parametrize(
    ("name", "limit"),
    [
        ("out-of-moves", {"moveLimit": 15}),
        ("stuck", {"passes": 2}),
        ("time-up", {"expiresAt": "2026-01-01T12:01:00Z"}),
    ],
)
def test_the_sandboxs_tenant_can_extend_each_game_that_has_ended(sandbox, name, limit):
    request = {"state": ready(name), **limit}
    by_token = request | {"state": show(sandbox, name)["state"]}
    assert rest_reason(sandbox.post("/v1/games:extend", request)) == "ASSISTANCE_NOT_ALLOWED"
    extended = game(sandbox, "/v1/games:extend", request, TENANT)
    assert game(sandbox, "/v1/games:extend", by_token, TENANT) == extended
    assert (extended["status"], extended["id"]) == ("STATUS_PLAYING", show(sandbox, name)["id"])
    request = {"state": extended["state"], "moves": extended["legalMoves"][:1]}
    assert game(sandbox, "/v1/games:applyMoves", request)["extended"] is True


def test_an_unknown_name_is_refused_with_the_known_ones(sandbox):
    request = {"state": ready("lost"), "moves": as_json(["draw"])}
    response = sandbox.post("/v1/games:applyMoves", request)
    assert rest_reason(response) == "INVALID_STATE"
    assert ", ".join(NAMES) in response.json()["error"]["message"]
