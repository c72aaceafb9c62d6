"""What one caller can cost the others."""

import gzip
import json
import multiprocessing
import socket
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from datetime import date, timedelta
from functools import cache, partial
from http.client import HTTPResponse
from itertools import count, product
from statistics import median

import grpc
from google.protobuf.json_format import MessageToDict
from google.protobuf.message import Message

from bench import workloads
from bench.load import prepare, run_load
from bench.processes import Server, kingtut
from bench.serving import compare
from kingtut.generated import game_pb2 as pb
from kingtut.generated.game_service_pb2 import ApplyMovesRequest, NewGameRequest

# What deploy/nginx.conf lets one address send in a second.
CALLS_A_SECOND, SEARCHES_A_SECOND = 50, 5
ADDRESSES = (1, 4)
"""How many send oversized requests, each at its whole allowance."""
ROUNDS = 5
FILE_LIMIT = 256

_MOVES, _DEAL = "/v1/games:applyMoves", "/v1/games"
_GRPC_MOVES, _GRPC_DEAL = "/kingtut.v1.GameService/ApplyMoves", "/kingtut.v1.GameService/NewGame"
_HARD_RULES = {
    "rows": 9,
    "decks": 2,
    "drawCount": 5,
    "passes": 1,
    "pairing": "PAIRING_NEIGHBORS",
    "win": "WIN_ALL_CARDS",
}

Send = Callable[[Server], object]
"""Makes one request, and waits for its answer."""


def _post(path: str, body: object) -> bytes:
    zipped = gzip.compress(json.dumps(body, separators=(",", ":")).encode())
    head = f"POST {path} HTTP/1.1\r\nhost: x\r\ncontent-encoding: gzip\r\n"
    return b"%scontent-length: %d\r\n\r\n%s" % (head.encode(), len(zipped), zipped)


class _KeptLink(threading.local):
    """Each thread's connection, which stays open between requests as nginx's would."""

    link: socket.socket | None = None


_kept = _KeptLink()


def _over_http(data: bytes, server: Server) -> None:
    link = _kept.link or socket.create_connection(("127.0.0.1", server.ports["rest"]))
    _kept.link = None
    with suppress(ConnectionError):
        link.sendall(data)
    response = HTTPResponse(link)
    response.begin()
    response.read()
    if response.getheader("connection") == "close":
        link.close()
    else:
        _kept.link = link


def _channel(port: int) -> grpc.Channel:
    options = [("grpc.use_local_subchannel_pool", 1), ("grpc.enable_http_proxy", 0)]
    return grpc.insecure_channel(f"127.0.0.1:{port}", options)


_kept_channel = cache(_channel)


def _over_grpc(path: str, message: Message) -> Send:
    data = message.SerializeToString()

    def send(server: Server) -> None:
        call: grpc.UnaryUnaryMultiCallable[bytes, bytes]
        call = _kept_channel(server.ports["grpc"]).unary_unary(path)
        with suppress(grpc.RpcError):
            call(data)

    return send


def _oversized() -> dict[str, Send]:
    """Requests of at most 256 KiB that hold as many items as they can."""
    state = workloads.long_call(0).state
    slots = {"moves": [{"remove": {"slots": [1] * 130_000}}]}
    pyramid = {"state": {"position": {"pyramid": [""] * 87_000}}}
    chunked = b"POST /v1/games HTTP/1.1\r\nhost: x\r\ntransfer-encoding: chunked\r\n\r\n"
    query = b"GET /v1/variants?%s HTTP/1.1\r\nhost: x\r\n\r\n"
    over_http = {
        "130,000 slots": _post(_MOVES, slots),
        "a deck of 130,000 cards": _post(_DEAL, {"deck": "AS" * 130_000}),
        "87,000 moves": _post(_MOVES, {"moves": [{}] * 87_000}),
        "87,000 pyramid entries": _post(_MOVES, pyramid),
        "30,000 query parameters": query % (b"a&" * 30_000),
        "one-byte chunks": chunked + b"1\r\n \r\n" * 43_000 + b"0\r\n\r\n",
    }
    over_grpc = {
        "130,000 slots": (_GRPC_MOVES, ApplyMovesRequest(state=state, **slots)),  # type: ignore[arg-type]
        "a deck of 130,000 cards": (_GRPC_DEAL, NewGameRequest(deck="AS" * 130_000)),
        "87,000 moves": (_GRPC_MOVES, ApplyMovesRequest(moves=[pb.Move()] * 87_000)),
        "87,000 pyramid entries": (_GRPC_MOVES, ApplyMovesRequest(**pyramid)),  # type: ignore[arg-type]
    }
    return {
        **{f"{name} over rest": partial(_over_http, data) for name, data in over_http.items()},
        **{f"{name} over grpc": _over_grpc(*call) for name, call in over_grpc.items()},
    }


def refusals() -> None:
    """Server CPU to refuse an oversized request, beside that for the largest honest call."""

    def cpu(server: Server, send: Send, times: int) -> float:
        before = server.cpu_seconds()
        for _ in range(times):
            send(server)
        return (server.cpu_seconds() - before) / times

    longest = workloads.long_call(2000)
    honest: dict[str, Send] = {
        "rest": partial(_over_http, _post(_MOVES, MessageToDict(longest))),
        "grpc": _over_grpc(_GRPC_MOVES, longest),
    }
    with kingtut() as server:
        for name, send in _oversized().items():
            beside = honest[name.rpartition(" ")[2]]
            pairs = [(cpu(server, send, 100), cpu(server, beside, 25)) for _ in range(ROUNDS)]
            compare(f"CPU to refuse {name}, beside 2,000 moves", pairs, "ms", 1e3)


def _repeat(send: Send, rate: int, server: Server) -> None:
    """Send this many a second, with as many requests open as that takes."""
    places = threading.Semaphore(32)
    with ThreadPoolExecutor(32) as pool:
        for due in count(time.monotonic(), 1 / rate):
            time.sleep(max(0, due - time.monotonic()))
            if places.acquire(blocking=False):
                pool.submit(send, server).add_done_callback(lambda _: places.release())


def _pipeline(server: Server) -> None:
    """This one is held to no rate."""
    with socket.create_connection(("127.0.0.1", server.ports["rest"])) as link:

        def discard_answers() -> None:
            while link.recv(2**20):
                time.sleep(0.01)

        threading.Thread(target=discard_answers).start()
        while True:
            link.sendall(b"GET /healthz HTTP/1.1\r\nhost: x\r\n\r\n" * 100_000)


def _idle_connections(server: Server) -> None:
    with ExitStack() as stack:
        for _ in range(FILE_LIMIT + 4):
            _ = grpc.channel_ready_future(stack.enter_context(_channel(server.ports["grpc"])))
        time.sleep(3600)


def _hard_dailies(server: Server) -> None:
    """Two at a time, each of a new date, since a worker remembers a date's deal."""
    days = (date.today() - timedelta(days) for days in count(int(time.time()) % 10_000))
    with ThreadPoolExecutor(2) as pool:
        while True:
            orders = [{"daily": {"date": str(next(days))}, "houseRules": _HARD_RULES} for _ in "12"]
            list(pool.map(lambda order: _over_http(_post(_DEAL, order), server), orders))


def _hard_hints(server: Server) -> None:
    request = _post("/v1/games:hint", MessageToDict(workloads.hard_hint()))
    _repeat(partial(_over_http, request), SEARCHES_A_SECOND, server)


def _flood(name: str, addresses: int, ports: dict[str, int]) -> None:
    server = Server(None, ports)  # type: ignore[arg-type]
    if name in _OTHER_FLOODS:
        _OTHER_FLOODS[name](server)
    else:
        # nginx counts every NewGame as a search.
        rate = SEARCHES_A_SECOND if "deck" in name else CALLS_A_SECOND
        _repeat(_oversized()[name], addresses * rate, server)


_OTHER_FLOODS = {
    "pipelined requests": _pipeline,
    "idle gRPC connections": _idle_connections,
    "two hard daily deals": _hard_dailies,
    "five hard hints a second": _hard_hints,
}


@contextmanager
def _flooded(server: Server, name: str, addresses: int) -> Iterator[None]:
    process = multiprocessing.get_context("spawn").Process(
        target=_flood, args=(name, addresses, dict(server.ports))
    )
    process.start()
    try:
        time.sleep(2)
        yield
        if not process.is_alive():
            raise RuntimeError(f"The flood of {name} ended early.")
    finally:
        process.kill()
        process.join()
    time.sleep(0.3)


def floods() -> None:
    """A well-behaved caller's moves a second beside each flood, and its wait for a cheap search."""
    moves = [prepare("rest", request) for request in workloads.single_moves(2000)]
    winnable = prepare("rest", NewGameRequest(winnable=True))

    def rate(server: Server) -> float:
        return len(moves) / sum(reply.seconds for reply in run_load(server, "rest", moves, 1))

    with kingtut(file_limit=FILE_LIMIT) as server:
        rate(server)
        for name, addresses in (*product(_OTHER_FLOODS, [1]), *product(_oversized(), ADDRESSES)):
            before, memory = [rate(server) for _ in range(2)], server.process.memory_info().rss
            with _flooded(server, name, addresses):
                flooded = [rate(server) for _ in range(ROUNDS)]
                wait = max(reply.seconds for reply in run_load(server, "rest", [winnable] * 20, 1))
                growth = (server.process.memory_info().rss - memory) / 2**20
            quiet = median([*before, rate(server)])
            label = f"Moves beside {name}" + f" from {addresses} addresses" * (addresses > 1)
            compare(label, [(each, quiet) for each in flooded], "a second", 1)
            print(f"  slowest of 20 winnable deals: {wait * 1e3:.0f} ms; memory: {growth:+.0f} MB")
