"""Servers that do nothing but return a fixed reply: `python -m bench.baselines KIND PORT SIZE`."""

import sys
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import grpc
import uvicorn


def empty_grpc(port: int, reply: bytes) -> None:
    handler: grpc.RpcMethodHandler[bytes, bytes] = grpc.unary_unary_rpc_method_handler(
        lambda request, context: reply
    )
    service = grpc.method_handlers_generic_handler(
        "kingtut.v1.GameService", {"ApplyMoves": handler}
    )
    server = grpc.server(ThreadPoolExecutor(4), handlers=[service])
    server.add_insecure_port(f"127.0.0.1:{port}")
    server.start()
    server.wait_for_termination()


def bare_asgi(port: int, reply: bytes) -> None:
    headers = [(b"content-type", b"application/json"), (b"content-length", b"%d" % len(reply))]

    async def app(scope: Mapping[str, Any], receive: Any, send: Any) -> None:
        while (await receive()).get("more_body"):
            pass
        await send({"type": "http.response.start", "status": 200, "headers": headers})
        await send({"type": "http.response.body", "body": reply})

    uvicorn.run(
        app,
        port=port,
        loop="uvloop",
        http="httptools",
        lifespan="off",
        log_level="warning",
        proxy_headers=False,
        server_header=False,
        timeout_keep_alive=75,
    )


if __name__ == "__main__":
    kind, port, size = sys.argv[1:]
    {"grpc": empty_grpc, "rest": bare_asgi}[kind](int(port), b"x" * int(size))
