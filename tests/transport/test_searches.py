"""Searches under a real server: a full pool, deadlines, and callers that leave."""

import json

import grpc
import pytest
from google.protobuf.json_format import ParseDict
from google.rpc.error_details_pb2 import RetryInfo

from kingtut.generated.game_service_pb2 import NewGameRequest, NewGameResponse
from tests.api.test_unknown_cards import UNKNOWN_STOCK
from tests.servers import running_server, wait_until
from tests.transport.wire import (
    NEW_GAME,
    SOLVE,
    calls_counted,
    channel,
    connect,
    endless_search,
    grpc_details,
    grpc_reason,
    in_binary,
    rest_reason,
    searches,
)

TINY = {"state": {"position": {"houseRules": {"rows": 1}, "pyramid": ["KS"]}}}
# Far past the patience of `wait_until`, so only a search that is stopped frees the pool in time.
FOREVER = 600


@pytest.fixture(scope="module")
def server():
    settings = {"solver_threads": 1, "solver_queue": 0, "solver_memory_mb": 4096}
    with running_server(max_time_limit=FOREVER, **settings) as running:
        yield running


def is_free(server):
    return server.post("/v1/games:solve", TINY).is_success


def test_a_full_pool_refuses_searches_but_not_moves_until_its_caller_leaves(server):
    with channel(server) as link:
        solve = link.unary_unary(SOLVE)
        search = solve.future(in_binary(endless_search(server, FOREVER)))
        wait_until(lambda: searches(server))
        busy = server.post("/v1/games:hint", TINY)
        assert (busy.status_code, rest_reason(busy)) == (429, "SOLVER_BUSY")
        assert busy.headers["retry-after"] == "1"
        refused = solve.future(in_binary(TINY)).exception()
        assert grpc_reason(refused) == "SOLVER_BUSY"
        assert RetryInfo.FromString(grpc_details(refused)[-1].value).retry_delay.seconds == 1
        moved = server.post("/v1/games:applyMoves", TINY | {"moves": [{"remove": {"slots": [0]}}]})
        assert moved.json()["game"]["status"] == "STATUS_WON"
        search.cancel()
        wait_until(lambda: is_free(server))
        assert calls_counted(server, protocol="grpc", outcome="CANCELLED")


def test_fair_deals_and_ratings_wait_for_the_pool_but_a_fair_games_moves_do_not(server):
    order = {"fair": True, "houseRules": {"rows": 3}}
    state = server.post("/v1/games", order).json()["game"]["state"]
    unknown = {"state": {"position": UNKNOWN_STOCK}}
    with channel(server) as link:
        search = link.unary_unary(SOLVE).future(in_binary(endless_search(server, FOREVER)))
        wait_until(lambda: searches(server))
        for call, body in {"": order, ":rateDeal": TINY, ":rateMoves": unknown}.items():
            assert rest_reason(server.post(f"/v1/games{call}", body)) == "SOLVER_BUSY"
        moved = server.post("/v1/games:applyMoves", {"state": state, "moves": [{"draw": {}}]})
        assert moved.json()["game"]["moveCount"] == 1
        search.cancel()
        wait_until(lambda: is_free(server))


def test_a_search_ends_when_its_http_caller_leaves(server):
    body = json.dumps(endless_search(server, FOREVER)).encode()
    with connect(server) as connection:
        connection.sendall(
            b"POST /v1/games:solve HTTP/1.1\r\nhost: x\r\ncontent-length: %d\r\n\r\n" % len(body)
        )
        connection.sendall(body)
        wait_until(lambda: searches(server))
        assert not is_free(server)
    wait_until(lambda: is_free(server))
    assert calls_counted(server, protocol="rest", outcome="CANCELLED") == 1


def test_a_search_ends_at_the_callers_deadline(server):
    request = endless_search(server, FOREVER)
    with channel(server) as link:
        late = link.unary_unary(SOLVE).future(in_binary(request), timeout=0.5)
        assert late.code() == grpc.StatusCode.DEADLINE_EXCEEDED
    wait_until(lambda: is_free(server))
    assert calls_counted(server, protocol="grpc", outcome="DEADLINE_EXCEEDED") == 1
    late = server.post(SOLVE, request, headers={"connect-timeout-ms": "300"})
    assert (late.status_code, late.json()["code"]) == (504, "deadline_exceeded")
    wait_until(lambda: is_free(server))


def test_first_requests_for_a_daily_deal_share_one_search_and_get_a_game_each(server):
    order = {"variant": "double-pyramid", "daily": {"date": "2026-01-01"}}
    with channel(server) as link:
        request = ParseDict(order, NewGameRequest()).SerializeToString()
        calls = [link.unary_unary(NEW_GAME).future(request) for _ in range(40)]
        games = [NewGameResponse.FromString(call.result()).game for call in calls]
    assert len({game.id for game in games}) == 40
    assert len({tuple(game.table.pyramid) for game in games}) == 1


def test_a_time_limit_is_clamped_to_the_cap():
    with running_server(max_time_limit=0.2, solver_memory_mb=4096) as capped:
        reply = capped.post("/v1/games:solve", endless_search(capped, FOREVER))
        assert reply.json()["optimal"] is False
