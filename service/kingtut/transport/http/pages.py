"""What the HTTP port serves besides the calls: probes, metrics, keys, docs and the game."""

import gzip
import re
from collections.abc import Callable
from functools import cache
from hashlib import sha256
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import PurePath

import orjson
from aiohttp import web

from kingtut.transport.http.exchange import JSON
from kingtut.transport.reference import openapi
from kingtut.transport.reference import page as docs_page
from kingtut.trust.keys import Keyring
from kingtut.trust.receipts import jwks

Page = Callable[[web.BaseRequest], web.Response]

_HTML = "text/html; charset=utf-8"
_TEXT = "text/plain; charset=utf-8"
_TYPES = {
    ".html": _HTML,
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml",
    ".json": JSON,
    ".ts": _TEXT,
    ".txt": _TEXT,
}
_WEIGHTED_CODING = re.compile(r"([\w*-]+)\s*(?:;\s*q=([01](?:\.[0-9]*)?))?")
_MAX_CODINGS_LENGTH = 256


def pages(
    keyring: Keyring, is_ready: Callable[[], bool], metrics: Callable[[], bytes]
) -> dict[str, Page]:
    found: dict[str, Page] = {
        "/healthz": lambda _: _probe(True),
        "/readyz": lambda _: _probe(is_ready()),
        "/metrics": lambda _: web.Response(
            body=metrics(), content_type="text/plain; version=0.0.4"
        ),
        "/.well-known/jwks.json": _fixed(JSON, lambda: orjson.dumps(jwks(keyring))),
        "/openapi.json": _fixed(JSON, lambda: orjson.dumps(openapi.document())),
        "/docs": _fixed(_HTML, lambda: docs_page.render().encode()),
        # The address is relative, so that it holds behind a path prefix.
        "/docs/": lambda _: web.Response(status=308, headers={"location": "../docs"}),
    }
    return found | _folder(files("kingtut") / "web", "/")


def _folder(folder: Traversable, prefix: str) -> dict[str, Page]:
    found: dict[str, Page] = {}
    # Any page may load the script, so any page may read the catalogues that the script fetches.
    is_public = prefix == "/messages/"
    for file in folder.iterdir():
        if file.is_dir():
            found |= _folder(file, f"{prefix}{file.name}/")
        elif content_type := _TYPES.get(PurePath(file.name).suffix):
            path = prefix + file.name.removesuffix("index.html")
            found[path] = _fixed(content_type, file.read_bytes, any_origin=is_public)
    return found


def _probe(good: bool) -> web.Response:
    body = orjson.dumps({"status": "ok" if good else "stopping"})
    return web.Response(status=200 if good else 503, body=body, content_type=JSON)


def _fixed(content_type: str, make: Callable[[], bytes], any_origin: bool = False) -> Page:
    """A page that is built when first asked for, and stays the same until the server restarts."""

    @cache
    def build() -> tuple[bytes, bytes, str]:
        body = make()
        return body, gzip.compress(body), f'"{sha256(body).hexdigest()[:20]}"'

    def serve(request: web.BaseRequest) -> web.Response:
        body, zipped, tag = build()
        headers = {
            "etag": f"W/{tag}",
            "cache-control": "no-cache",
            "vary": "accept-encoding, origin",
            "x-content-type-options": "nosniff",
        }
        if any_origin:
            headers["access-control-allow-origin"] = "*"
        # The tag is in quotes, so it is found alone or in a list, weak or strong.
        known = _header(request, "if-none-match")
        if known == "*" or tag in known:
            return web.Response(status=304, headers=headers)
        headers["content-type"] = content_type
        if _accepts_gzip(_header(request, "accept-encoding")):
            return web.Response(body=zipped, headers=headers | {"content-encoding": "gzip"})
        return web.Response(body=body, headers=headers)

    return serve


def _header(request: web.BaseRequest, name: str) -> str:
    """A header that is a list, which may come on several lines."""
    return ",".join(request.headers.getall(name, ()))


def _accepts_gzip(codings: str) -> bool:
    weights = dict(_WEIGHTED_CODING.findall(codings[:_MAX_CODINGS_LENGTH].lower()))
    weight = weights.get("gzip", weights.get("*", "0"))
    return float(weight or 1) > 0
