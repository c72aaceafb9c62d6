"""Reading a request's body, within the size limit, compressed or not."""

import zlib
from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from kingtut.api.calls import MAX_REQUEST_BYTES, request_too_large
from kingtut.api.reading import invalid_request
from kingtut.rules.errors import quoted

Receive = Callable[[], Awaitable[Mapping[str, Any]]]


class CallerLeftError(Exception):
    """The connection closed before the reply was ready."""


async def read_body(receive: Receive, headers: Mapping[str, str]) -> bytes:
    if int(headers.get("content-length", 0)) > MAX_REQUEST_BYTES:
        raise request_too_large()
    body = b""
    while True:
        event = await receive()
        if event["type"] == "http.disconnect":
            raise CallerLeftError
        body += event["body"]
        if len(body) > MAX_REQUEST_BYTES:
            raise request_too_large()
        if not event["more_body"]:
            encoding = headers.get("content-encoding")
            return _decompress(body, encoding.lower()) if encoding and body else body


def _decompress(body: bytes, encoding: str) -> bytes:
    if encoding == "identity":
        return body
    if encoding != "gzip":
        raise invalid_request(f"Content-Encoding may be gzip or absent, not {quoted(encoding)}.")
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
