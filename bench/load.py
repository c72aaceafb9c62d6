"""Callers that each send a request, wait for its reply, and send the next."""

import asyncio
import re
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Iterator
from contextlib import asynccontextmanager
from typing import NamedTuple

import grpc
import uvloop
from google.protobuf.json_format import MessageToJson
from google.protobuf.message import Message

from bench.processes import Server
from kingtut.transport.routes import ROUTES, rpc_path

_LENGTH = re.compile(rb"content-length: (\d+)", re.IGNORECASE)


class Request(NamedTuple):
    path: str
    data: bytes
    refused: bool = False
    """Whether a refusal is the expected answer."""


class Reply(NamedTuple):
    seconds: float
    size: int


Send = Callable[[Request], Awaitable[bytes | None]]
"""Gives the reply's body, or None for a refusal."""


def prepare(protocol: str, message: Message, refused: bool = False) -> Request:
    """The request as it goes on the wire, so that callers spend little time on it."""
    path, route = next(r for r in ROUTES.items() if r[1].call.request_type is type(message))
    if protocol == "grpc":
        return Request(rpc_path(route.call), message.SerializeToString(), refused)
    body = MessageToJson(message, indent=None).encode()
    head = f"{route.verb} {path} HTTP/1.1\r\nhost: localhost\r\ncontent-type: application/json\r\n"
    return Request(
        path, b"%scontent-length: %d\r\n\r\n%s" % (head.encode(), len(body), body), refused
    )


@asynccontextmanager
async def _grpc_caller(port: int) -> AsyncIterator[Send]:
    options = [("grpc.use_local_subchannel_pool", 1), ("grpc.enable_http_proxy", 0)]
    async with grpc.aio.insecure_channel(f"127.0.0.1:{port}", options) as channel:

        async def send(request: Request) -> bytes | None:
            call: grpc.aio.UnaryUnaryMultiCallable[bytes, bytes] = channel.unary_unary(request.path)
            try:
                return await call(request.data)
            except grpc.RpcError:
                return None

        await channel.channel_ready()
        yield send


@asynccontextmanager
async def _rest_caller(port: int) -> AsyncIterator[Send]:
    reader, writer = await asyncio.open_connection("127.0.0.1", port)

    async def send(request: Request) -> bytes | None:
        writer.write(request.data)
        head = await reader.readuntil(b"\r\n\r\n")
        body = await reader.readexactly(int(_LENGTH.findall(head)[0]))
        return body if head.startswith(b"HTTP/1.1 200") else None

    yield send
    writer.close()


def run_load(
    server: Server, protocol: str, requests: Iterable[Request], callers: int
) -> list[Reply]:
    replies: list[Reply] = []
    connect = _grpc_caller if protocol == "grpc" else _rest_caller

    async def call(shared: Iterator[Request]) -> None:
        async with connect(server.ports[protocol]) as send:
            for request in shared:
                start = time.perf_counter()
                body = await send(request)
                replies.append(Reply(time.perf_counter() - start, len(body or b"")))
                if (body is None) != request.refused:
                    raise RuntimeError(f"{request.path} did not answer as expected.")

    async def call_together() -> None:
        shared = iter(requests)
        await asyncio.gather(*(call(shared) for _ in range(callers)))

    uvloop.run(call_together())
    return replies
