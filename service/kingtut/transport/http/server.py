"""The HTTP port, on aiohttp's low-level server."""

import asyncio
import socket
import ssl
from contextlib import suppress
from time import monotonic
from typing import Any, cast

from aiohttp import web
from aiohttp.http import RawRequestMessage

from kingtut.api.reading import invalid_request
from kingtut.rules.errors import quoted
from kingtut.transport import timeouts
from kingtut.transport.http.app import HttpApp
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


class _Aiohttp(web.RequestHandler):
    """aiohttp's protocol for one connection, with our answer to bytes that are not HTTP."""

    def __init__(self, server: web.Server, app: HttpApp) -> None:
        super().__init__(
            server,
            loop=asyncio.get_running_loop(),
            access_log=None,  # type: ignore[arg-type]
            # `Connection` and `body` apply the limits, so that a refusal has its usual reason.
            auto_decompress=False,
            max_line_size=MAX_BUFFERED_BYTES,
            max_field_size=MAX_BUFFERED_BYTES,
            max_headers=_MAX_HEADERS,
            read_bufsize=_READ_BUFFER_BYTES,
            lingering_time=0,
        )
        self._app = app

    def handle_error(
        self,
        request: web.BaseRequest,
        status: int = 500,
        exc: BaseException | None = None,
        message: str | None = None,
    ) -> web.StreamResponse:
        response: web.StreamResponse
        if status == 400 and message:
            cause = message.partition(":\n")[0]  # The lines after it quote the request.
            error = invalid_request(f"The request is not valid HTTP: {quoted(cause, 100)}.")
            response = self._app.turn_away(request, _connection_of(request), error)
            response.force_close()
        else:
            response = super().handle_error(request, status, exc, message)
        response.headers.update(self._app.reply_headers)
        return response


class HttpServer:
    def __init__(self, app: HttpApp) -> None:
        self._app = app
        self._connections: set[Connection] = set()
        self._is_stopping = False

    async def start(self, listener: socket.socket, tls: ssl.SSLContext | None) -> None:
        server = web.Server(
            self._handle, request_factory=_request_without_host, handler_cancellation=True
        )
        self._listening = await asyncio.get_running_loop().create_server(
            lambda: Connection(_Aiohttp(server, self._app), self._connections),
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
        with suppress(TimeoutError):
            async with asyncio.timeout(timeouts.REQUEST_SECONDS + grace):
                while self._connections:
                    await asyncio.sleep(_POLL_SECONDS)
                    for connection in list(self._connections):
                        connection.close_unless_answer_is_due()

    async def _handle(self, request: web.BaseRequest) -> web.Response:
        connection = _connection_of(request)
        connection.begin_request(is_chunked="transfer-encoding" in request.headers)
        if _head_size(request) > MAX_HEAD_BYTES:
            response = self._app.turn_away(request, connection, head_too_large())
        else:
            response = await self._app.answer(request, connection)
        response.headers.update(self._app.reply_headers)
        if self._is_stopping:
            response.force_close()
        if origin := request.headers.get("origin"):
            self._app.add_cors(response, origin)
        if not request.content.at_eof():
            if request.content.is_eof():  # The body has all come, but the answer did not need it.
                connection.end_body(request.content.read_nowait())
            else:
                await _answer_early(request, response, connection)
        # Let the other calls of this turn be handled before any answer is sent. They then run back
        # to back, while their code is in the CPU's cache, which saves a quarter of a move's cost.
        await asyncio.sleep(0)
        connection.end_request()
        return response


def _connection_of(request: web.BaseRequest) -> Connection:
    if request.transport is None:
        raise asyncio.CancelledError  # The caller has left.
    return cast(Connection, request.transport.get_protocol())


def _request_without_host(message: RawRequestMessage, *parts: Any) -> web.BaseRequest:
    """aiohttp would decode the host in `GET http://xn--…/`, which may fail or take seconds."""
    if message.url.absolute:
        message = message._replace(url=message.url.relative())
    body, protocol, writer, task = parts
    return web.BaseRequest(message, body, protocol, writer, task, task.get_loop())


def _head_size(request: web.BaseRequest) -> int:
    size = len(request.raw_path)
    for name, text in request.raw_headers:
        size += len(name) + len(text)
    return size


async def _answer_early(
    request: web.BaseRequest, response: web.Response, connection: Connection
) -> None:
    """Send an answer before its request has ended, and then discard the rest of the body.

    Many clients read nothing until they have sent everything, and would see only a reset.
    """
    response.force_close()
    with suppress(ConnectionError):
        await response.prepare(request)
        await response.write_eof()
        await connection.discard_the_rest()
