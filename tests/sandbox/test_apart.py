"""The sandbox cannot be mistaken for production, and `serve` has nothing of it."""

import subprocess
import sys

import grpc
import httpx
import jwt
import pytest
from grpc_health.v1.health_pb2 import HealthCheckRequest
from grpc_health.v1.health_pb2_grpc import HealthStub

from kingtut.server import sandbox_keys
from kingtut.server.secrets import load_secrets
from kingtut.server.settings import Settings, SettingsError
from kingtut.trust import base64url
from tests.sandbox.support import NAMES, game, over_grpc, ready
from tests.servers import DIRECT, KEY, wait_until
from tests.transport.wire import channel, get, log_lines, rest_reason

SANDBOX_HEADERS = {
    "x-kingtut-seed": "1",
    "x-kingtut-now": "2001-01-01T00:00:00Z",
    "x-kingtut-refuse": "SOLVER_BUSY",
}
SANDBOX_KEY = "ktk1_" + base64url.encode(sandbox_keys.KEY)


def test_it_says_what_it_is_at_start(sandbox):
    (serving,) = wait_until(lambda: log_lines(sandbox, "serving"))
    assert serving["sandbox"] is True
    assert "This is the sandbox, for tests only" in sandbox.log


def test_every_http_answer_says_so_and_a_page_may_read_that(sandbox):
    origin = {"origin": "https://example.com"}
    answers = [
        *(get(sandbox, path, headers=origin) for path in ("/", "/healthz", "/nowhere")),
        *(sandbox.post("/v1/games", deal, headers=origin) for deal in ({}, {"number": "0"})),
        sandbox.post("/kingtut.v1.GameService/NewGame", {}, headers=origin),
        httpx.options(sandbox.url + "/v1/games", headers=origin, **DIRECT),
    ]
    for answer in answers:
        assert answer.headers["x-kingtut-sandbox"] == "true"
        assert "x-kingtut-sandbox" in answer.headers["access-control-expose-headers"]


def test_every_grpc_answer_says_so(sandbox):
    dealt, refused = (over_grpc(sandbox, "NewGame", deal)[1] for deal in ({}, {"number": "0"}))
    assert ("x-kingtut-sandbox", "true") in refused.trailing_metadata()
    with channel(sandbox) as connection:
        health = HealthStub(connection)
        watching = health.Watch(HealthCheckRequest())
        calls = [dealt, health.Check.with_call(HealthCheckRequest())[1], watching]
        assert next(watching).status == 1
        for call in calls:
            assert ("x-kingtut-sandbox", "true") in call.initial_metadata()


def test_serve_ignores_the_sandboxs_headers_and_sends_none(server):
    deal = {"timeAllowed": "60s"}
    first, second = (server.post("/v1/games", deal, headers=SANDBOX_HEADERS) for _ in range(2))
    assert first.json()["game"]["id"] != second.json()["game"]["id"]
    assert first.json()["game"]["table"] != second.json()["game"]["table"]
    assert not first.json()["game"]["clock"]["dealtAt"].startswith("2001")
    assert not [name for name in first.headers if "kingtut" in name]
    _, call = over_grpc(server, "NewGame", deal, SANDBOX_HEADERS)
    assert (call.code(), call.initial_metadata()) == (grpc.StatusCode.OK, ())


@pytest.mark.parametrize("name", NAMES)
def test_serve_refuses_a_ready_state_by_name_and_by_token(sandbox, server, name):
    token = game(sandbox, "/v1/games:get", {"state": ready(name)})["state"]
    for state in (ready(name), token):
        assert rest_reason(server.post("/v1/games:get", {"state": state})) == "INVALID_STATE"
        assert rest_reason(server.post("/v1/games", {"sameDealAs": state})) == "INVALID_STATE"


def test_serve_has_no_key_for_the_sandboxs_receipts(sandbox, server):
    receipt = game(sandbox, "/v1/games:get", {"state": ready("won")})["receipt"]
    published = get(server, "/.well-known/jwks.json").json()["keys"]
    assert jwt.get_unverified_header(receipt)["kid"] not in [key["kid"] for key in published]


@pytest.mark.parametrize(
    ("setting", "value"),
    [
        ("keys", f"{KEY},{SANDBOX_KEY}"),
        ("retired_keys", "ktp1_" + base64url.encode(sandbox_keys.PUBLIC_HALF)),
        ("daily_secret", "ktk1_" + base64url.encode(sandbox_keys.DAILY_SECRET)),
        ("api_keys", "nile:kingtut-sandbox-key"),
    ],
)
def test_serve_does_not_start_with_a_key_of_the_sandbox(setting, value):
    settings = Settings(**{"keys": KEY, "daily_secret": KEY, setting: value})
    with pytest.raises(
        SettingsError, match=f"KINGTUT_{setting.upper()} holds a key of the sandbox"
    ):
        load_secrets(settings)


def test_serve_never_loads_the_sandboxs_code():
    script = (
        "import sys, kingtut.cli.serve, kingtut.server.start;"
        "print([name for name in sys.modules if name.startswith('kingtut.sandbox')])"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "[]\n"
