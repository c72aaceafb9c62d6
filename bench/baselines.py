"""Servers that do nothing but return a fixed reply: `python -m bench.baselines KIND PORT SIZE`."""

import asyncio
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import grpc
import uvloop
from aiohttp import web


def _service(answer: Callable[..., Any]) -> Any:
    handler: grpc.RpcMethodHandler[bytes, bytes] = grpc.unary_unary_rpc_method_handler(answer)
    return grpc.method_handlers_generic_handler("kingtut.v1.GameService", {"ApplyMoves": handler})


async def threaded_grpc(port: int, reply: bytes) -> None:
    server = grpc.server(ThreadPoolExecutor(4), [_service(lambda request, context: reply)])
    server.add_insecure_port(f"127.0.0.1:{port}")
    server.start()
    server.wait_for_termination()


async def asyncio_grpc(port: int, reply: bytes) -> None:
    async def answer(request: bytes, context: object) -> bytes:
        return reply

    server = grpc.aio.server(handlers=[_service(answer)])
    server.add_insecure_port(f"127.0.0.1:{port}")
    await server.start()
    await server.wait_for_termination()


async def low_level_aiohttp(port: int, reply: bytes) -> None:
    async def answer(request: web.BaseRequest) -> web.Response:
        await request.read()
        return web.Response(body=reply, content_type="application/json")

    server = web.Server(answer, access_log=None)
    listening = await asyncio.get_running_loop().create_server(server, "127.0.0.1", port)
    await listening.serve_forever()


SERVERS = {"aiohttp": low_level_aiohttp, "grpc.aio": asyncio_grpc, "threaded grpc": threaded_grpc}

if __name__ == "__main__":
    kind, port, size = sys.argv[1:]
    uvloop.run(SERVERS[kind](int(port), b"x" * int(size)))
