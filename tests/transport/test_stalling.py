"""Clients that stop half way cannot exhaust the server."""

import queue
from contextlib import ExitStack, suppress

import grpc

from tests.contract.setups import secured_server
from tests.servers import running_server
from tests.transport.wire import NEW_GAME, channel, connect

HALF_REQUESTS = [
    b"",
    b"POST /v1/ga",
    b"POST /v1/games HTTP/1.1\r\nhost: x\r\ncontent-length: 10\r\n\r\n{",
]
STALLED_METHODS = [
    NEW_GAME,
    "/grpc.health.v1.Health/Check",
    "/grpc.health.v1.Health/Watch",
    "/grpc.reflection.v1.ServerReflection/ServerReflectionInfo",
]


def test_stalled_clients_are_dropped_and_others_are_served_meanwhile(tmp_path):
    with running_server() as server, secured_server(tmp_path) as secured, ExitStack() as stack:
        connections = [stack.enter_context(connect(server)) for _ in HALF_REQUESTS]
        for connection, data in zip(connections, HALF_REQUESTS, strict=True):
            connection.sendall(data)
        connections.append(handshake := stack.enter_context(connect(secured)))
        handshake.settimeout(30)
        connections.append(reused := stack.enter_context(connect(server)))
        reused.sendall(b"HEAD /healthz HTTP/1.1\r\nhost: x\r\n\r\n")
        assert b" 200 " in reused.recv(4096)
        reused.sendall(b"\r\n")
        silence, calls = queue.Queue(), []
        stack.callback(lambda: [silence.put(None) for _ in calls])
        for method in STALLED_METHODS:
            stream = stack.enter_context(channel(server)).stream_stream(method)
            calls += [stream(iter(silence.get, None), timeout=60) for _ in range(75)]

        assert stack.enter_context(channel(server)).unary_unary(NEW_GAME)(b"", timeout=60)
        assert server.post("/v1/games", {}).is_success
        assert {call.code() for call in calls} == {grpc.StatusCode.CANCELLED}
        for connection in connections:
            # Were the connection left open, this would end in a timeout.
            with suppress(ConnectionResetError):
                while connection.recv(4096):
                    pass
