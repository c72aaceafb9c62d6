"""What the HTTP port serves besides the calls: probes, metrics, keys, docs and the game."""

import gzip
from collections.abc import Callable, Mapping
from functools import cache
from hashlib import sha256
from importlib.resources import files
from pathlib import PurePath
from typing import NamedTuple

import orjson

from kingtut.transport import docs_page, metrics, openapi
from kingtut.trust.keys import Keyring
from kingtut.trust.receipts import jwks

Headers = tuple[tuple[bytes, bytes], ...]

JSON = b"application/json"
_HTML = b"text/html; charset=utf-8"
_TYPES = {
    ".html": _HTML,
    ".js": b"text/javascript; charset=utf-8",
    ".css": b"text/css; charset=utf-8",
    ".svg": b"image/svg+xml",
    ".txt": b"text/plain; charset=utf-8",
}


class Response(NamedTuple):
    status: int
    content_type: bytes
    body: bytes
    headers: Headers = ()


Page = Callable[[Mapping[str, str]], Response]


def pages(keyring: Keyring, is_ready: Callable[[], bool]) -> dict[str, Page]:
    found: dict[str, Page] = {
        "/healthz": lambda _: _probe(True),
        "/readyz": lambda _: _probe(is_ready()),
        "/metrics": lambda _: Response(200, b"text/plain; version=0.0.4", metrics.exposition()),
        "/.well-known/jwks.json": _fixed(JSON, lambda: orjson.dumps(jwks(keyring))),
        "/openapi.json": _fixed(JSON, lambda: orjson.dumps(openapi.document())),
        "/docs": _fixed(_HTML, lambda: docs_page.render().encode()),
    }
    for file in (files("kingtut") / "web").iterdir():
        if content_type := _TYPES.get(PurePath(file.name).suffix):
            found["/" + file.name.removesuffix("index.html")] = _fixed(
                content_type, file.read_bytes
            )
    return found


def _probe(good: bool) -> Response:
    return Response(
        200 if good else 503, JSON, orjson.dumps({"status": "ok" if good else "stopping"})
    )


def _fixed(content_type: bytes, make: Callable[[], bytes]) -> Page:
    """A page that is built when first asked for, and stays the same until the server restarts."""

    @cache
    def build() -> tuple[bytes, bytes, str]:
        body = make()
        return body, gzip.compress(body), f'W/"{sha256(body).hexdigest()[:20]}"'

    def serve(request: Mapping[str, str]) -> Response:
        body, zipped, tag = build()
        headers = (
            (b"etag", tag.encode()),
            (b"cache-control", b"no-cache"),
            (b"vary", b"accept-encoding, origin"),
            (b"x-content-type-options", b"nosniff"),
        )
        if request.get("if-none-match") == tag:
            return Response(304, b"", b"", headers)
        if "gzip" in request.get("accept-encoding", ""):
            return Response(200, content_type, zipped, (*headers, (b"content-encoding", b"gzip")))
        return Response(200, content_type, body, headers)

    return serve
