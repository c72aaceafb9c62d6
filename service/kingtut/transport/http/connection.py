"""The limits on a connection that aiohttp has no settings for: stalls, and a head's whole size."""

import asyncio
from time import monotonic
from typing import cast

import orjson

from kingtut.rules.errors import KingTutError, Reason
from kingtut.transport import timeouts
from kingtut.transport.statuses import rest_error, status_of

MAX_HEAD_BYTES = 64 * 1024
MAX_BUFFERED_BYTES = 1024 * 1024
"""More than any request holds, so a connection that sends this much for one is cut off."""

_TOO_LARGE_HEAD = (
    b"HTTP/1.1 413 Content Too Large\r\n"
    b"Content-Type: application/json\r\nContent-Length: %d\r\nConnection: close\r\n\r\n"
)


def head_too_large() -> KingTutError:
    return KingTutError(Reason.REQUEST_TOO_LARGE, "The headers are over 64 KiB.")


class Connection(asyncio.Protocol):
    """Passes every event on to aiohttp's protocol, and notes how long the client takes."""

    def __init__(self, http: asyncio.Protocol, everyone: set["Connection"]) -> None:
        self._http, self._everyone = http, everyone
        self.received = 0
        """Bytes since the last request's head."""
        self.pieces = 0
        """How many chunks or reads of its body have been taken."""
        self.is_working = False
        """The request has been read, so any wait is the server's."""
        self._is_in_request = self._is_between_requests = False
        self._since = monotonic()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._everyone.add(self)
        self._http.connection_made(transport)

    def data_received(self, data: bytes) -> None:
        if self._is_between_requests:
            self._is_between_requests, self._since = False, monotonic()
        self.received += len(data)
        if self.received > MAX_BUFFERED_BYTES:
            self._drop()
        else:
            self._http.data_received(data)

    def eof_received(self) -> bool:
        """Whether to stay open for a moment, as the client may have closed only its sending half.

        It may also have left, which looks the same, so a long search is not waited for.
        """
        is_answer_due = self._is_in_request or self.received > 0
        if not is_answer_due or self._transport.get_extra_info("sslcontext"):
            return False
        asyncio.get_running_loop().call_later(timeouts.HALF_CLOSED_SECONDS, self._transport.abort)
        return True

    def connection_lost(self, error: Exception | None) -> None:
        self._everyone.discard(self)
        self._http.connection_lost(error)

    def pause_writing(self) -> None:
        self._http.pause_writing()

    def resume_writing(self) -> None:
        self._http.resume_writing()

    def begin_request(self) -> None:
        self.received = self.pieces = 0
        self._is_in_request, self._is_between_requests = True, False

    def end_request(self) -> None:
        self.received, self._since = 0, monotonic()
        self.is_working = self._is_in_request = False
        self._is_between_requests = True

    @property
    def client_port(self) -> int:
        """0 if the client left as soon as it came."""
        address = self._transport.get_extra_info("peername")
        return int(address[1]) if address else 0

    @property
    def awaits_body(self) -> bool:
        return self._is_in_request and not self.is_working

    def sweep(self, now: float, crowded: bool) -> None:
        """Drop the connection if its client has kept the server waiting for too long."""
        if self.is_working:
            return
        if crowded or self._has_endless_head:
            limit = timeouts.CROWDED_SECONDS
        elif self._is_between_requests and not self._transport.get_write_buffer_size():
            limit = timeouts.IDLE_SECONDS
        else:
            limit = timeouts.REQUEST_SECONDS
        if now - self._since > limit:
            self._drop()

    @property
    def _has_endless_head(self) -> bool:
        return self.received > MAX_HEAD_BYTES and not self._is_in_request

    def _drop(self) -> None:
        if self._has_endless_head and not self._transport.is_closing():
            # aiohttp has no request yet to which it could send this.
            body = orjson.dumps(rest_error(status_of(head_too_large())))
            self._transport.write(_TOO_LARGE_HEAD % len(body) + body)
        self._transport.abort()
