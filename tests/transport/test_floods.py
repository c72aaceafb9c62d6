"""One caller cannot take the memory, the descriptors or the event loop from the others.

What each flood costs in time is measured by `make bench ARGS=floods`.
"""

import json
import socket
import sys
import threading
import time
from contextlib import ExitStack, suppress
from select import select

import grpc
import pytest

from kingtut import InvalidError
from kingtut.generated.game_service_pb2 import (
    ApplyMovesRequest,
    ListVariantsRequest,
    NewGameRequest,
)
from kingtut.transport.protojson import reader
from tests.contract.setups import secured_server
from tests.servers import running_server, wait_until
from tests.transport.wire import (
    NEW_GAME,
    SOLVE,
    channel,
    connect,
    endless_search,
    get,
    in_binary,
    peak_memory,
    raw,
    searches,
)

POST = b"POST /v1/games HTTP/1.1\r\nhost: x\r\n"

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs /proc and TCP_INFO")


def removal(slots):
    return {"moves": [{"draw": {}}, {"remove": {"slots": [1] * slots}}]}


def at(**position):
    return {"state": {"position": position}}


@on_linux
def test_pipelined_requests_do_not_pile_up_in_memory():
    with running_server() as server, connect(server) as flood:

        def send():
            with suppress(OSError):
                flood.sendall(b"GET /healthz HTTP/1.1\r\nhost: x\r\n\r\n" * 100_000)

        before = peak_memory(server)
        threading.Thread(target=send, daemon=True).start()
        answered = 0
        while answered < 5000:
            replies = flood.recv(65536)
            assert replies
            answered += replies.count(b"200 OK")
        assert server.post("/v1/games", {}).is_success
        assert peak_memory(server) - before < 20 << 20


@pytest.mark.parametrize(
    ("kind", "body", "reason"),
    [
        (ApplyMovesRequest, removal(130_000), "INVALID_MOVE"),
        (ApplyMovesRequest, {"moves": [{}] * 87_000}, "TOO_MANY_MOVES"),
        (ApplyMovesRequest, {"moves": [{"remove": {"slots": [1, 2]}}] * 9000}, "TOO_MANY_MOVES"),
        (ApplyMovesRequest, at(pyramid=[""] * 87_000), "INVALID_POSITION"),
        (ApplyMovesRequest, {"moves": [{"store": {"piles": [1] * 87_000}}]}, "INVALID_MOVE"),
        (ApplyMovesRequest, at(piles=[{}] * 87_000), "INVALID_POSITION"),
        (ApplyMovesRequest, at(piles=[{"cards": [""] * 87_000}]), "INVALID_POSITION"),
        (ListVariantsRequest, {"rulesKnown": [""] * 87_000}, "INVALID_REQUEST"),
        (NewGameRequest, {"deck": "AS," * 87_000}, "INVALID_DECK"),
        (NewGameRequest, {"open": [[[[[[]]]]]] * 10_000}, "INVALID_REQUEST"),
    ],
    ids=[
        "slots",
        "empty moves",
        "moves",
        "pyramid",
        "store",
        "piles",
        "cards",
        "rulesKnown",
        "deck",
        "nests",
    ],
)
def test_a_swollen_body_is_refused_unparsed_with_its_own_reason(kind, body, reason):
    """The body lacks its last brace, which a parser would complain of."""
    with pytest.raises(InvalidError, match="over 20,000 values") as caught:
        reader.read_json(json.dumps(body, separators=",:").encode()[:-1], kind)
    assert caught.value.reason == reason


@pytest.mark.parametrize(
    ("body", "reason", "index"),
    [
        ({"moves": ["never read"] * 2001}, "TOO_MANY_MOVES", None),
        ({"moves": [{}, {"remove": {"slots": ["never read"] * 5}}]}, "INVALID_MOVE", 1),
        ({"moves": [{"store": {"piles": ["never read"] * 5}}]}, "INVALID_MOVE", 0),
        (at(waste=[0] * 105), "INVALID_POSITION", None),
        (at(piles=[0] * 4), "INVALID_POSITION", None),
        (at(piles=[{}, {"cards": [0] * 105}]), "INVALID_POSITION", None),
    ],
    ids=["moves", "slots", "store", "waste", "piles", "cards"],
)
def test_a_long_list_is_refused_before_its_items_are_read(body, reason, index):
    with pytest.raises(InvalidError) as caught:
        reader.read_json(json.dumps(body).encode(), ApplyMovesRequest)
    assert (caught.value.reason, caught.value.move_index) == (reason, index)


@pytest.mark.parametrize("count", [17, 87_000])
@pytest.mark.parametrize("part", ["rows", "win"])
def test_a_long_list_of_points_names_the_scoring(part, count):
    body = json.dumps({"houseRules": {"scoring": {part: [""] * count}}})
    with pytest.raises(InvalidError) as caught:
        reader.read_json(body.encode(), NewGameRequest)
    assert (caught.value.reason, caught.value.metadata) == ("INVALID_RULES", {"field": "scoring"})


def test_the_largest_honest_body_is_read():
    move = {
        "draw": None,
        "redeal": None,
        "remove": {"slots": [1, 2], "waste": False, "stock": False},
    }
    position = dict.fromkeys(("pyramid", "stock", "waste"), ["AS"] * 104)
    body = json.dumps({"state": {"position": position}, "moves": [move] * 2000})
    assert len(reader.read_json(body.encode(), ApplyMovesRequest).moves) == 2000


def in_chunks(count):
    chunks = b"".join(b"1\r\n%c\r\n" % byte for byte in b"{}".ljust(count))
    return POST + b"transfer-encoding: chunked\r\n\r\n" + chunks + b"0\r\n\r\n"


@pytest.mark.parametrize("write_size", [4, 1000, 10_000], ids="{} bytes a write".format)
@pytest.mark.parametrize(
    ("data", "status"),
    [
        (in_chunks(1024), 200),
        (in_chunks(1025), 413),
        (in_chunks(1300), 413),
        (POST + b"content-length: 6000\r\n\r\n" + b"{}".ljust(6000), 200),
    ],
    ids=["1,024 chunks", "1,025 chunks", "1,300 chunks", "no chunks"],
)
def test_the_limit_on_chunks_is_the_same_however_they_arrive(server, data, status, write_size):
    with connect(server) as connection:
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        for start in range(0, len(data), write_size):
            connection.sendall(data[start : start + write_size])
            time.sleep(0.0001)  # So that the server reads each write by itself.
        assert connection.recv(12) == b"HTTP/1.1 %d" % status


def test_endless_chunks_and_queries_are_refused(server):
    assert raw(server, in_chunks(50_000))[0] == 413
    status, body = raw(
        server, b"GET /v1/variants?%s HTTP/1.1\r\nhost: x\r\n\r\n" % (b"a&" * 30_000)
    )
    assert (status, b"parameters" in body) == (400, True)


@on_linux
def test_idle_grpc_connections_give_way_with_one_warning():
    command = ["sh", "-c", 'ulimit -n 256; exec "$0" -m kingtut serve', sys.executable]
    settings = {"grpc_connection_seconds": 600, "max_time_limit": 600, "solver_memory_mb": 4096}
    with running_server(command=command, **settings) as server, ExitStack() as stack:
        solve = stack.enter_context(channel(server)).unary_unary(SOLVE)
        search = solve.future(in_binary(endless_search(server, 600)))
        wait_until(lambda: searches(server))
        links = [stack.enter_context(channel(server)) for _ in range(260)]
        for call in [link.unary_unary(NEW_GAME).future(b"", timeout=60) for link in links]:
            call.code()
        assert server.post("/v1/games", {}).is_success
        newcomer = stack.enter_context(channel(server))
        assert newcomer.unary_unary(NEW_GAME)(b"", timeout=60, wait_for_ready=True)
        assert search.cancel() or search.code() == grpc.StatusCode.OK
        wait_until(lambda: "idle clients give way" in server.log)
        assert server.log.count('"level":"warning"') == 1


@on_linux
def test_stalled_tls_handshakes_give_way(tmp_path):
    program = (
        "import resource; resource.setrlimit(resource.RLIMIT_NOFILE, (256, 256));"
        "from kingtut.transport import timeouts; timeouts.REQUEST_SECONDS = 600;"
        "from kingtut.cli import main; main()"
    )
    command = [sys.executable, "-c", program, "serve"]
    with secured_server(tmp_path, command=command) as server, ExitStack() as stack:
        stalled = [stack.enter_context(connect(server)) for _ in range(200)]
        assert select(stalled, [], [], 60)[0]
        assert get(server, "/healthz", verify=False, timeout=60).is_success
