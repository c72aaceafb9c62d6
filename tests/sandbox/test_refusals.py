"""Refusals on demand."""

import json
import re
from pathlib import Path

import grpc
import pytest

from kingtut.rules.errors import Reason
from kingtut.transport.statuses import CODE_OF, http_status
from tests.api.direct import as_json
from tests.sandbox.support import over_grpc
from tests.transport.wire import NEW_GAME, calls_counted, get, grpc_reason, rest_reason


def refused(sandbox, reason, path="/v1/games"):
    return sandbox.post(path, {}, headers={"x-kingtut-refuse": reason})


def looks(response):
    varying = {"date", "x-request-id", "x-kingtut-sandbox"}
    headers = {name: text for name, text in response.headers.items() if name not in varying}
    return response.status_code, headers, response.content


@pytest.mark.parametrize("reason", Reason)
def test_every_reason_can_be_asked_for_over_every_protocol(sandbox, reason):
    by_rest = refused(sandbox, reason)
    assert (rest_reason(by_rest), by_rest.status_code) == (reason, http_status(reason))
    assert "x-kingtut-refuse" not in by_rest.text
    _, by_grpc = over_grpc(sandbox, "ListVariants", {}, {"x-kingtut-refuse": reason.value})
    assert (grpc_reason(by_grpc), by_grpc.code().name) == (reason, CODE_OF[reason].name)
    by_connect = refused(sandbox, reason, "/kingtut.v1.SolverService/Hint").json()
    assert by_connect["details"][0]["debug"]["reason"] == reason


def test_a_refusal_looks_as_the_real_servers_does(sandbox, server):
    state = server.post("/v1/games", {"number": "1"}).json()["game"]["state"]
    real = {
        "NOT_A_PAIR": server.post(
            "/v1/games:applyMoves", {"state": state, "moves": as_json(["23+24"])}
        ),
        "INVALID_RULES": server.post("/v1/games", {"houseRules": {"rows": 10}}),
        "METHOD_NOT_ALLOWED": get(server, "/v1/games"),
        "NOT_FOUND": get(server, "/v1/game"),
    }
    for reason, response in real.items():
        assert looks(refused(sandbox, reason)) == looks(response)


@pytest.mark.parametrize("reason", ["SOLVER_BUSY", "UNAVAILABLE"])
def test_a_passing_refusal_says_when_to_retry(sandbox, reason):
    response = refused(sandbox, reason)
    assert response.headers["retry-after"] == "1"
    assert response.json()["error"]["details"][2]["retryDelay"] == "1s"


def test_a_channels_own_retry_policy_acts_on_a_refusal(sandbox):
    policy = {"maxAttempts": 3, "initialBackoff": "0.01s", "maxBackoff": "0.01s"}
    policy |= {"backoffMultiplier": 1, "retryableStatusCodes": ["UNAVAILABLE"]}
    config = json.dumps({"methodConfig": [{"name": [{}], "retryPolicy": policy}]})
    options = [("grpc.service_config", config), ("grpc.enable_http_proxy", 0)]
    labels = {"method": "NewGame", "protocol": "grpc", "outcome": "UNAVAILABLE"}
    before = calls_counted(sandbox, **labels)
    with grpc.insecure_channel(sandbox.grpc_address, options) as own, pytest.raises(grpc.RpcError):
        own.unary_unary(NEW_GAME)(b"", 40, [("x-kingtut-refuse", "UNAVAILABLE")])
    assert calls_counted(sandbox, **labels) == before + 3


def test_a_failure_names_the_id_that_its_reply_has(sandbox):
    response = refused(sandbox, "INTERNAL")
    assert response.headers["x-request-id"] == "sandbox"
    assert response.json()["error"]["message"] == "The server failed on request sandbox."


def test_unavailable_is_as_the_proxy_sends_it(sandbox):
    proxy = (Path(__file__).parents[2] / "deploy/nginx.conf").read_text()
    body = re.search(r"""'(\{"error":\{"code":503.*)';""", proxy)[1]
    assert refused(sandbox, "UNAVAILABLE").json() == json.loads(body)


def test_an_unknown_reason_is_refused_with_the_known_ones(sandbox):
    response = refused(sandbox, "BUSY")
    assert rest_reason(response) == "INVALID_REQUEST"
    assert re.search('not "BUSY".*SOLVER_BUSY', response.json()["error"]["message"])
