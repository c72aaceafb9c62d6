"""Reading a request's body within the limits on its size, compressed or not."""

import zlib
from contextlib import suppress

from aiohttp import HttpVersion11, web

from kingtut.api.calls import MAX_REQUEST_BYTES, request_too_large
from kingtut.api.reading import invalid_request
from kingtut.rules.errors import KingTutError, Reason, quoted
from kingtut.transport.http.connection import Connection

MAX_PIECES = 1024
"""Each chunk or read of a body costs the same however small it is, so their number is limited."""
ENCODINGS = ("identity", "gzip")


async def read_body(request: web.BaseRequest, connection: Connection, limit: int) -> bytes:
    content = request.content
    if content.is_eof() and content.total_bytes <= limit:
        return content.read_nowait()
    # `request.content_length` would fail on thousands of leading zeros.
    if int(request.headers.get("content-length", "").lstrip("0") or 0) > limit:
        raise request_too_large()
    if "expect" in request.headers and request.version >= HttpVersion11 and request.transport:
        request.transport.write(b"HTTP/1.1 100 Continue\r\n\r\n")
    body = bytearray()
    while not content.at_eof():
        body += await _next_piece(request, connection)
        if len(body) > limit:
            raise request_too_large()
    return bytes(body)


async def discard_body(request: web.BaseRequest, connection: Connection) -> None:
    """Read what is left of a body, whatever its size, until it has come in too many pieces."""
    with suppress(KingTutError):
        while not request.content.at_eof():
            connection.received = 0
            await _next_piece(request, connection)


async def _next_piece(request: web.BaseRequest, connection: Connection) -> bytes:
    connection.pieces += 1
    if connection.pieces > MAX_PIECES:
        raise KingTutError(Reason.REQUEST_TOO_LARGE, f"The body has over {MAX_PIECES:,} pieces.")
    try:
        piece, _ = await request.content.readchunk()
    except web.RequestPayloadError:
        raise invalid_request("The body is not valid HTTP/1.1.") from None
    return piece


def decompress(body: bytes, encoding: str) -> bytes:
    if not body or encoding == "identity":
        return body
    if encoding != "gzip":
        raise invalid_request(f"The encoding may be gzip or absent, not {quoted(encoding)}.")
    stream = zlib.decompressobj(wbits=31)
    try:
        plain = stream.decompress(body, MAX_REQUEST_BYTES + 1)
    except zlib.error:
        plain = b""
    if len(plain) > MAX_REQUEST_BYTES:
        raise request_too_large()
    if not stream.eof or stream.unused_data:
        raise invalid_request("The body is not one whole gzip stream.")
    return plain
