"""What the shipped nginx configuration adds: retries, limits, ids, and a private /metrics."""

import base64
import signal
import socket
import time

import grpc
import httpx
import pytest
from grpc_health.v1 import health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha.proto_reflection_descriptor_database import (
    ProtoReflectionDescriptorDatabase,
)

from kingtut.generated.game_service_pb2 import NewGameRequest
from kingtut.generated.game_service_pb2_grpc import GameServiceStub
from tests.deploy.cluster import Replica, nginx_with_replicas
from tests.servers import wait_until

pytestmark = pytest.mark.system

CONNECT_DEAL = "/kingtut.v1.GameService/NewGame"


@pytest.fixture(scope="module")
def proxy():
    """Two of its three replicas are down, which no caller should notice."""
    with nginx_with_replicas(exempt=True) as running:
        running.replicas[2].restart()
        yield running


@pytest.fixture
def http(proxy):
    with httpx.Client(base_url=proxy.url, trust_env=False) as client:
        yield client


@pytest.fixture
def channel(proxy):
    with grpc.insecure_channel(proxy.grpc_address) as opened:
        yield opened


@pytest.fixture
def limited(server):
    """A client of an nginx of its own, whose allowances are whole and take a minute to refill."""
    replicas = [Replica(server.http_port, server.grpc_port)] * 3
    changes = {"rate=50r/s": "rate=1r/m", "rate=5r/s": "rate=1r/m"}
    with (
        nginx_with_replicas(exempt=False, replicas=replicas, changes=changes) as running,
        httpx.Client(base_url=running.url, trust_env=False) as client,
    ):
        yield client


def grpc_refusal(channel, request):
    try:
        GameServiceStub(channel).NewGame(request, timeout=20)
    except grpc.RpcError as error:
        return error.code(), error.details()
    return None


def test_pages_and_refusals_pass_through(http, channel):
    for path in ("/", "/docs", "/openapi.json", "/king-tut-game.js", "/readyz"):
        assert http.get(path).status_code == 200
    refused = http.post("/v1/games", json={"variant": "klondike"})
    assert refused.json()["error"]["details"][0]["reason"] == "UNKNOWN_VARIANT"
    code, message = grpc_refusal(channel, NewGameRequest(variant="klondike"))
    assert (code, message) == (grpc.StatusCode.INVALID_ARGUMENT, refused.json()["error"]["message"])


def test_a_probe_in_http_1_0_needs_no_host(http):
    with socket.create_connection(("127.0.0.1", http.base_url.port), timeout=60) as connection:
        connection.sendall(b"GET /readyz HTTP/1.0\r\n\r\n")
        assert connection.recv(4096).startswith(b"HTTP/1.1 200")


def test_grpc_web_passes_through(http):
    headers = {"content-type": "application/grpc-web+proto"}
    dealt = http.post(CONNECT_DEAL, content=bytes(5), headers=headers)
    assert dealt.content.endswith(b"grpc-status:0\r\n")


def test_health_and_reflection_pass_through(channel):
    health = health_pb2_grpc.HealthStub(channel).Check(health_pb2.HealthCheckRequest(), timeout=20)
    assert health.status == health.SERVING
    assert "kingtut.v1.GameService" in ProtoReflectionDescriptorDatabase(channel).get_services()


@pytest.mark.parametrize("path", ["/metrics", "/metrics?a=1", "/%6detrics", "//metrics"])
def test_metrics_are_private(proxy, http, path):
    assert "# TYPE" in http.get(proxy.replicas[2].server.url + "/metrics").text
    assert http.get(proxy.url + path).status_code == 404


@pytest.mark.parametrize("size", [300_000, 2_000_000])
def test_large_requests_are_refused_alike_by_replica_and_proxy(http, channel, size):
    rest = http.post("/v1/games", json={"deck": "x" * size})
    assert rest.status_code == 413
    assert rest.json()["error"]["details"][0]["reason"] == "REQUEST_TOO_LARGE"
    connect = http.post(CONNECT_DEAL, json={"deck": "x" * size}).json()
    assert connect["code"] == "resource_exhausted"
    assert b"REQUEST_TOO_LARGE" in base64.b64decode(connect["details"][0]["value"] + "==")
    code, _ = grpc_refusal(channel, NewGameRequest(deck="x" * size))
    assert code == grpc.StatusCode.RESOURCE_EXHAUSTED


def test_both_logs_have_the_callers_id(proxy, http):
    http.post("/v1/games", json={"variant": "?"}, headers={"X-Request-Id": "call-4711"})
    assert wait_until(lambda: '"request_id":"call-4711"' in proxy.log_file.read_text(), 10)
    assert wait_until(lambda: "call-4711" in proxy.replicas[2].server.log, 10)


@pytest.mark.parametrize(
    "path", ["/v1/games", CONNECT_DEAL, "/v1/games:hint", "/v1/games:rateDeal"]
)
def test_searches_have_a_tighter_limit_than_moves(limited, path):
    is_refused = [limited.post(path, json={}).status_code == 429 for _ in range(22)]
    assert is_refused == [False] * 21 + [True]
    assert limited.get("/v1/variants").status_code == 200


def test_every_call_has_a_limit_but_a_preflight(limited):
    assert [limited.get("/healthz").status_code for _ in range(102)] == [200] * 101 + [429]
    assert limited.options("/v1/games").status_code == 204


def test_a_health_watch_outlasts_the_read_timeout_and_the_connections_age():
    changes = {"grpc_read_timeout 40s": "grpc_read_timeout 500ms"}
    with nginx_with_replicas(exempt=True, changes=changes) as proxy:
        proxy.replicas[0].restart(grpc_connection_seconds=1)
        with grpc.insecure_channel(proxy.grpc_address) as channel:
            stub = health_pb2_grpc.HealthStub(channel)
            requests = [health_pb2.HealthCheckRequest(service=name) for name in ("", "typo")]
            watches = [stub.Watch(request, timeout=3) for request in requests]
            assert {watch.code() for watch in watches} == {grpc.StatusCode.DEADLINE_EXCEEDED}


def test_a_grpc_call_outlives_the_replica_that_had_it():
    with nginx_with_replicas(exempt=True) as proxy:
        for replica in proxy.replicas[:2]:
            replica.restart()
        victim = proxy.replicas[0].server.process
        victim.send_signal(signal.SIGSTOP)
        with grpc.insecure_channel(proxy.grpc_address) as channel:
            deal = GameServiceStub(channel).NewGame
            calls = [deal.future(NewGameRequest(), timeout=60) for _ in range(12)]
            time.sleep(2)
            held = [call for call in calls if not call.done()]
            victim.kill()
            assert held
            assert all(call.result().game.id for call in calls)
