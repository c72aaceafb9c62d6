"""The HTTP port: uvicorn, with the limits on slow and oversized requests that it lacks."""

import asyncio
import socket
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import cast

import httptools
import orjson
import uvicorn
from uvicorn.protocols.http.httptools_impl import STATUS_LINE, HttpToolsProtocol

from kingtut.api.reading import invalid_request
from kingtut.rules.errors import KingTutError
from kingtut.transport import patience
from kingtut.transport.http_app import HttpApp
from kingtut.transport.settings import Settings
from kingtut.transport.statuses import http_status, rest_error

_MAX_HEAD_BYTES = 64 * 1024
# Longer than the 60 s of nginx and most load balancers, so that they close an idle link first.
_KEEP_ALIVE_SECONDS = 75


def _head_too_large() -> KingTutError:
    return KingTutError("REQUEST_TOO_LARGE", "The headers are over 64 KiB.")


class _Corked:
    """A transport that sends what was written in one turn of the event loop when the turn ends.

    uvicorn writes a reply's head and body apart, and each write wakes the caller. This halves the
    writes, and lets the calls of one turn run back to back, while their code is in the CPU's cache.
    """

    def __init__(self, transport: asyncio.Transport) -> None:
        self._transport = transport
        self._soon = asyncio.get_running_loop().call_soon
        self._pending = b""
        self.is_closing, self.abort = transport.is_closing, transport.abort

    def write(self, data: bytes) -> None:
        if not self._pending:
            self._soon(self._flush)
        self._pending += data

    def close(self) -> None:
        self._flush()
        self._transport.close()

    def _flush(self) -> None:
        data, self._pending = self._pending, b""
        if not self.is_closing():
            self._transport.write(data)


class _Connection(HttpToolsProtocol):
    _head_bytes = 0
    """Bytes since the last piece of body: headers, trailers or padding."""
    _seen: object = ...
    _seen_at = 0.0

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.transport = cast(asyncio.Transport, _Corked(transport))

    def data_received(self, data: bytes) -> None:
        self._unset_keepalive_if_required()
        self._head_bytes += len(data)
        while data:
            try:
                self.parser.feed_data(data)
                break
            except httptools.HttpParserUpgrade as upgrade:
                data = self._without_upgrade(data[upgrade.args[0] :])
            except httptools.HttpParserError:
                self._reject(invalid_request("The request is not valid HTTP/1.1."))
                break
        if self._head_bytes > _MAX_HEAD_BYTES:
            self._reject(_head_too_large())

    def on_headers_complete(self) -> None:
        pending, self._head_bytes = self._head_bytes, 0
        # That count takes in any body that came in the same read, so it only says when to look.
        if pending > _MAX_HEAD_BYTES and self._head_size() > _MAX_HEAD_BYTES:
            self._reject(_head_too_large())
            raise _head_too_large()  # Stops the parser.
        if not self.parser.should_upgrade():
            super().on_headers_complete()

    def _head_size(self) -> int:
        return len(self.url) + sum(len(name) + len(value) for name, value in self.headers)

    def on_body(self, body: bytes) -> None:
        self._head_bytes = 0
        super().on_body(body)

    def on_message_complete(self) -> None:
        if not self.parser.should_upgrade():
            super().on_message_complete()

    def _without_upgrade(self, rest: bytes) -> bytes:
        """The request to read again, less its Upgrade header.

        Java's client and `curl --http2` offer h2c on plain connections. The parser then skips the
        body, which would turn their request into an empty one.
        """
        verb = self.parser.get_method()
        if verb == b"CONNECT":
            self._reject(KingTutError("METHOD_NOT_ALLOWED", "This server is not a proxy."))
            return b""
        lines = [b"%s: %s\r\n" % header for header in self.headers if header[0] != b"upgrade"]
        self.parser = httptools.HttpRequestParser(self)
        return b"%s %s HTTP/1.1\r\n%s\r\n%s" % (verb, self.url, b"".join(lines), rest)

    def _reject(self, error: KingTutError) -> None:
        if not self.transport.is_closing():
            body = orjson.dumps(rest_error(error))
            self.transport.write(
                STATUS_LINE[http_status(error.reason)]
                + b"content-type: application/json\r\nconnection: close\r\n"
                + b"content-length: %d\r\n\r\n%s" % (len(body), body)
            )
            self.transport.close()

    def sweep(self, now: float, crowded: bool) -> None:
        """Drop the connection if it has kept the server waiting for too long."""
        cycle = self.cycle
        working = cycle and not cycle.more_body and not cycle.response_started
        idle = self.timeout_keep_alive_task is not None
        stage = (cycle, idle)
        if stage != self._seen or (working and not self.flow.write_paused):
            self._seen, self._seen_at = stage, now
        elif crowded or not idle:
            limit = patience.CROWDED_SECONDS if crowded else patience.REQUEST_SECONDS
            if now - self._seen_at > limit:
                self.transport.abort()


class HttpServer(uvicorn.Server):
    def __init__(self, settings: Settings, app: HttpApp, max_connections: int) -> None:
        super().__init__(
            uvicorn.Config(
                app,
                http=_Connection,
                interface="asgi3",
                ws="none",
                lifespan="off",
                log_config=None,
                access_log=False,
                proxy_headers=False,
                server_header=False,
                workers=1,
                timeout_keep_alive=_KEEP_ALIVE_SECONDS,
                timeout_graceful_shutdown=settings.grace_seconds,
                ssl_certfile=settings.tls_cert_file,
                ssl_keyfile=settings.tls_key_file,
            )
        )
        self._max_connections = max_connections

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        """Listen as uvicorn does, but with a limit on the TLS handshake."""
        await super().startup([])
        for listener in sockets or ():
            server = await asyncio.get_running_loop().create_server(
                lambda: _Connection(self.config, self.server_state, {}),
                sock=listener,
                backlog=self.config.backlog,
                ssl=self.config.ssl,
                ssl_handshake_timeout=patience.REQUEST_SECONDS if self.config.ssl else None,
                ssl_shutdown_timeout=patience.CROWDED_SECONDS if self.config.ssl else None,
            )
            self.servers.append(server)

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """The worker handles signals itself, since it has two ports to drain."""
        yield

    def sweep(self) -> None:
        connections = cast(list[_Connection], list(self.server_state.connections))
        now, crowded = time.monotonic(), len(connections) > self._max_connections
        for connection in connections:
            connection.sweep(now, crowded)
