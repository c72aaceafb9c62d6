"""The HTTP port, on aiohttp's low-level server."""

import asyncio
import socket
import ssl
from contextlib import suppress
from time import monotonic
from typing import cast

from aiohttp import StreamReader, web
from aiohttp.abc import AbstractStreamWriter
from aiohttp.http import RawRequestMessage

from kingtut.transport import timeouts
from kingtut.transport.http.app import HttpApp
from kingtut.transport.http.body import discard_body
from kingtut.transport.http.connection import (
    MAX_BUFFERED_BYTES,
    MAX_HEAD_BYTES,
    Connection,
    head_too_large,
)

_MAX_HEADERS = 256
_BACKLOG = 2048
_POLL_SECONDS = 0.02
_READ_BUFFER_BYTES = 8 * 1024
"""aiohttp parses at most twice this much of a body, or a sixteenth as many chunks, ahead of us."""


class HttpServer:
    def __init__(self, app: HttpApp) -> None:
        self._app = app
        self._connections: set[Connection] = set()
        self._is_stopping = False
        self._aiohttp = web.Server(
            self._handle,
            request_factory=_request_without_host,
            handler_cancellation=True,
            access_log=None,
            # `Connection` and `body` apply the limits, so that a refusal has the usual shape.
            auto_decompress=False,
            max_line_size=MAX_BUFFERED_BYTES,
            max_field_size=MAX_BUFFERED_BYTES,
            max_headers=_MAX_HEADERS,
            read_bufsize=_READ_BUFFER_BYTES,
            lingering_time=0,
        )

    async def start(self, listener: socket.socket, tls: ssl.SSLContext | None) -> None:
        self._listening = await asyncio.get_running_loop().create_server(
            lambda: Connection(self._aiohttp(), self._connections),
            sock=listener,
            backlog=_BACKLOG,
            ssl=tls,
            ssl_handshake_timeout=timeouts.REQUEST_SECONDS if tls else None,
            ssl_shutdown_timeout=timeouts.CROWDED_SECONDS if tls else None,
        )

    def sweep(self, crowded: bool) -> None:
        now = monotonic()
        for connection in list(self._connections):
            connection.sweep(now, crowded)

    def swept_ports(self) -> set[int]:
        """The clients' ports of the connections that `sweep` sees: all but TLS handshakes."""
        return {connection.client_port for connection in self._connections}

    async def stop(self, grace: float) -> None:
        """Refuse new connections, and wait until the calls in flight are done."""
        self._listening.close()
        self._is_stopping = True
        # aiohttp reads nothing more once it is told to stop, so bodies must arrive before that.
        with suppress(TimeoutError):
            async with asyncio.timeout(timeouts.REQUEST_SECONDS):
                await asyncio.sleep(_POLL_SECONDS)
                while any(each.awaits_body for each in self._connections):
                    await asyncio.sleep(_POLL_SECONDS)
        self._aiohttp.pre_shutdown()
        await self._aiohttp.shutdown(grace)

    async def _handle(self, request: web.BaseRequest) -> web.Response:
        if request.transport is None:
            raise asyncio.CancelledError  # The caller has left.
        connection = cast(Connection, request.transport.get_protocol())
        # The count takes in any body that came with the head, so it only says when to look.
        is_head_too_large = (
            connection.received > MAX_HEAD_BYTES and _head_size(request) > MAX_HEAD_BYTES
        )
        connection.begin_request()
        if is_head_too_large:
            response = self._app.turn_away(request, connection, head_too_large())
        else:
            response = await self._app.answer(request, connection)
        response.headers["server"] = "kingtut"  # Or aiohttp gives its version and Python's.
        if self._is_stopping:
            response.force_close()
        if origin := request.headers.get("origin"):
            self._app.add_cors(response, origin)
        if not request.content.is_eof():
            await _answer_early(request, response, connection)
        # Let the other calls of this turn be handled before any answer is sent. They then run back
        # to back, while their code is in the CPU's cache, which saves a quarter of a move's cost.
        await asyncio.sleep(0)
        connection.end_request()
        return response


def _request_without_host(
    message: RawRequestMessage,
    body: StreamReader,
    protocol: web.RequestHandler,
    writer: AbstractStreamWriter,
    task: asyncio.Task[None],
) -> web.BaseRequest:
    """aiohttp would decode the host in `GET http://xn--…/`, which may fail or take seconds."""
    if message.url.absolute:
        message = message._replace(url=message.url.relative())
    return web.BaseRequest(message, body, protocol, writer, task, task.get_loop())


def _head_size(request: web.BaseRequest) -> int:
    return len(request.raw_path) + sum(len(name) + len(text) for name, text in request.raw_headers)


async def _answer_early(
    request: web.BaseRequest, response: web.Response, connection: Connection
) -> None:
    """Send an answer before its request has ended, and then discard some more of the body.

    Many clients read nothing until they have sent everything, and would see only a reset.
    """
    response.force_close()
    with suppress(ConnectionError):
        await response.prepare(request)
        await response.write_eof()
        await discard_body(request, connection)
