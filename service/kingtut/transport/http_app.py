"""The ASGI application: REST, Connect and the pages, with CORS."""

import asyncio
from collections.abc import Awaitable, Callable, Collection, Mapping
from typing import Any
from urllib.parse import parse_qs

import orjson
from google.protobuf.message import Message

from kingtut.api.calls import Call
from kingtut.api.config import Config
from kingtut.api.pool import Search, SolverPool
from kingtut.api.reading import invalid_request
from kingtut.rules.errors import InvalidError, KingTutError, quoted
from kingtut.transport import exchange as exchanges
from kingtut.transport import metrics
from kingtut.transport.exchange import Exchange
from kingtut.transport.http_body import CallerLeftError, Receive, read_body
from kingtut.transport.json_reader import read_json
from kingtut.transport.json_writer import write_json
from kingtut.transport.pages import JSON, Headers, Response, pages
from kingtut.transport.routes import ROUTES, Route
from kingtut.transport.statuses import (
    CODE_OF,
    HTTP_STATUS_OF,
    connect_error,
    http_status,
    rest_error,
)

Send = Callable[[Mapping[str, Any]], Awaitable[None]]

_HEADERS = {
    name.encode(): name
    for name in (
        *exchanges.HEADERS,
        "accept-encoding",
        "access-control-request-headers",
        "connect-timeout-ms",
        "content-encoding",
        "content-length",
        "content-type",
        "if-none-match",
        "origin",
    )
}
_ERROR_HEADERS = {
    "SOLVER_BUSY": ((b"retry-after", b"1"),),
    "API_KEY_REQUIRED": ((b"www-authenticate", b"Bearer"),),
}


class HttpApp:
    def __init__(self, config: Config, pool: SolverPool, origins: Collection[str]) -> None:
        self.ready = True
        self._config, self._pool, self._origins = config, pool, origins
        self._pages = pages(config.keyring, lambda: self.ready)

    async def __call__(self, scope: Mapping[str, Any], receive: Receive, send: Send) -> None:
        verb, path = scope["method"], scope["path"]
        request = {_HEADERS[k]: v.decode("latin-1") for k, v in scope["headers"] if k in _HEADERS}
        route = ROUTES.get(path)
        if route and route.verb == ("GET" if verb == "HEAD" else verb):
            response = await self._call(route, request, scope["query_string"], receive)
        else:
            response = self._other(route, verb, path, request)
        status, content_type, body, more = response
        headers = [*more]
        if content_type:
            headers += (b"content-type", content_type), (b"content-length", b"%d" % len(body))
        if "origin" in request:
            headers += self._cors(request["origin"])
        await send({"type": "http.response.start", "status": status, "headers": headers})
        await send({"type": "http.response.body", "body": body})

    async def _call(
        self, route: Route, request: dict[str, str], query: bytes, receive: Receive
    ) -> Response:
        call, _, protocol = route
        exchange = Exchange(protocol, call, request)
        tag = _tag(exchange)
        try:
            exchange.authorise(self._config, call)
            if query:
                _check_query(call, query)
            binary, timeout = _connect_terms(request) if protocol == "connect" else (False, None)
            body = await read_body(receive, request)
            message = call.parse(body) if binary else read_json(body, call.request_type)
            reply = call.handle(self._config, message, exchange.tenant)
            if isinstance(reply, Search):
                reply = await asyncio.wait_for(self._search(reply, receive), timeout)
            if binary:
                return Response(200, b"application/proto", reply.SerializeToString(), tag)
            return Response(200, JSON, write_json(reply), tag)
        except CallerLeftError:
            exchange.outcome = "CANCELLED"
            return Response(499, b"", b"")
        except TimeoutError:
            exchange.outcome = "DEADLINE_EXCEEDED"
            late = {"code": "deadline_exceeded", "message": "The call's deadline has passed."}
            return Response(504, JSON, orjson.dumps(late), tag)
        except Exception as error:
            return _refuse(exchange.refusal(error), protocol, tag)
        finally:
            exchange.finish()

    async def _search(self, search: Search, receive: Receive) -> Message:
        job = self._pool.submit(search)
        # The body has been read, so the next event can only be a disconnect.
        left = asyncio.ensure_future(receive())
        left.add_done_callback(lambda _: job.cancel())
        try:
            with metrics.searches.track_inprogress():
                return await job.reply()
        finally:
            if not left.cancel():
                raise CallerLeftError

    def _other(
        self, route: Route | None, verb: str, path: str, request: dict[str, str]
    ) -> Response:
        page = self._pages.get(path)
        if page and verb in ("GET", "HEAD"):
            return page(request)
        allowed = route.verb if route else "GET"
        allow: Headers = (
            (b"allow", b"POST, OPTIONS" if allowed == "POST" else b"GET, HEAD, OPTIONS"),
        )
        if verb == "OPTIONS":
            # An unknown path passes too, so that a page gets to read its NOT_FOUND.
            return Response(204, b"", b"", allow + _preflight(request))
        if route or page:
            error = KingTutError("METHOD_NOT_ALLOWED", f"{path} takes {allowed}, not {verb}.")
        else:
            error = KingTutError("NOT_FOUND", f"Nothing is served at {quoted(path)}. See /docs.")
            allow = ()
        protocol = route.protocol if route else "rest"
        exchange = Exchange(protocol, route.call if route else None, request)
        response = _refuse(exchange.refusal(error), protocol, allow + _tag(exchange))
        exchange.finish()
        return response._replace(status=http_status(error.reason))

    def _cors(self, origin: str) -> list[tuple[bytes, bytes]]:
        anyone = "*" in self._origins
        headers = [] if anyone else [(b"vary", b"origin")]
        if anyone or origin in self._origins:
            headers.append((b"access-control-allow-origin", b"*" if anyone else origin.encode()))
            headers.append((b"access-control-expose-headers", b"retry-after, x-request-id"))
        return headers


def _tag(exchange: Exchange) -> Headers:
    return ((b"x-request-id", exchange.request_id.encode()),)


def _check_query(call: Call, query: bytes) -> None:
    """A field in the query would be lost in silence. Other parameters may be a proxy's."""
    given = parse_qs(query.decode("latin-1"), keep_blank_values=True)
    for field in call.method.input_type.fields:
        if field.name in given or field.json_name in given:
            raise invalid_request(f"{field.json_name} goes in the JSON body, not in the query.")


class _MediaTypeError(InvalidError):
    """Connect gives this one refusal a status of its own."""


def _connect_terms(request: dict[str, str]) -> tuple[bool, float | None]:
    """Whether a Connect request is binary, and its timeout in seconds."""
    media_type = request.get("content-type", "").partition(";")[0].strip().lower()
    if media_type not in ("application/json", "application/proto"):
        raise _MediaTypeError(
            "INVALID_REQUEST",
            f"Connect takes application/json or application/proto, not {quoted(media_type)}.",
        )
    timeout = request.get("connect-timeout-ms")
    if timeout is not None and not (timeout.isdecimal() and len(timeout) <= 10):
        raise invalid_request(f"Connect-Timeout-Ms takes up to 10 digits, not {quoted(timeout)}.")
    return media_type == "application/proto", int(timeout) / 1000 if timeout else None


def _refuse(error: KingTutError, protocol: str, headers: Headers) -> Response:
    headers += _ERROR_HEADERS.get(error.reason, ())
    if protocol == "rest":
        return Response(http_status(error.reason), JSON, orjson.dumps(rest_error(error)), headers)
    status = 415 if isinstance(error, _MediaTypeError) else HTTP_STATUS_OF[CODE_OF[error.reason]]
    return Response(status, JSON, orjson.dumps(connect_error(error)), headers)


def _preflight(request: dict[str, str]) -> Headers:
    wanted = request.get("access-control-request-headers", "")
    return (
        (b"access-control-allow-methods", b"GET, POST"),
        (b"access-control-allow-headers", wanted.encode("latin-1")),
        (b"access-control-max-age", b"7200"),
    )
