"""Which protocol or page answers an HTTP request, and the CORS headers of every answer."""

from collections.abc import Collection, Mapping

from aiohttp import web

from kingtut.rules.errors import KingTutError
from kingtut.transport.http import grpc_web
from kingtut.transport.http.connect import Connect
from kingtut.transport.http.connection import Connection
from kingtut.transport.http.exchange import HttpExchange
from kingtut.transport.http.pages import Page
from kingtut.transport.http.rest import RestGet, RestPost
from kingtut.transport.pipeline import Pipeline
from kingtut.transport.routes import ROUTES, RPC_PREFIX, not_found, wrong_method


class HttpApp:
    def __init__(
        self,
        pipeline: Pipeline,
        pages: Mapping[str, Page],
        origins: Collection[str],
        cors_credentials: bool = False,
    ) -> None:
        self._pipeline, self._pages = pipeline, pages
        self._origins, self._cors_credentials = origins, cors_credentials
        self._exposed = ", ".join(["retry-after", "x-request-id", *pipeline.reply_headers])
        self.reply_headers = {"server": "kingtut", **pipeline.reply_headers}
        """Those of every answer. Without `Server`, aiohttp would give its version and Python's."""

    async def answer(self, request: web.BaseRequest, connection: Connection) -> web.Response:
        path, verb = request.path, "GET" if request.method == "HEAD" else request.method
        route = ROUTES.get(path)
        if route and route.verb == verb:
            exchange = _protocol_of(request)(route.call, request, connection)
            return await self._pipeline.answer(exchange, route.call)
        page = self._pages.get(path)
        if page and verb == "GET":
            return page(request)
        allowed = route.verb if route else "GET"
        allow = {"allow": "POST, OPTIONS" if allowed == "POST" else "GET, HEAD, OPTIONS"}
        if verb == "OPTIONS":
            # An unknown path passes too, so that a page gets to read its NOT_FOUND.
            return web.Response(status=204, headers=allow | _preflight(request))
        if not (route or page or verb == "CONNECT"):
            return self.turn_away(request, connection, not_found(path))
        response = self.turn_away(request, connection, wrong_method(path, allowed, request.method))
        response.headers.update(allow)
        return response

    def turn_away(
        self, request: web.BaseRequest, connection: Connection, error: KingTutError
    ) -> web.Response:
        route = ROUTES.get(request.path)
        exchange = _protocol_of(request)(route.call if route else None, request, connection)
        return self._pipeline.turn_away(exchange, error)

    def add_cors(self, response: web.Response, origin: str) -> None:
        anyone = "*" in self._origins
        if not anyone:
            response.headers.setdefault("vary", "origin")
        if anyone or origin in self._origins:
            response.headers["access-control-allow-origin"] = "*" if anyone else origin
            response.headers["access-control-expose-headers"] = self._exposed
            if self._cors_credentials:
                response.headers["access-control-allow-credentials"] = "true"


def _protocol_of(request: web.BaseRequest) -> type[HttpExchange]:
    if not request.path.startswith(RPC_PREFIX):
        return RestPost if request.method == "POST" else RestGet
    is_grpc_web = grpc_web.MEDIA_TYPE.match(request.headers.get("content-type", ""))
    return grpc_web.GrpcWeb if is_grpc_web else Connect


def _preflight(request: web.BaseRequest) -> dict[str, str]:
    wanted = request.headers.get("access-control-request-headers", "")
    return {
        "access-control-allow-methods": "GET, POST",
        "access-control-allow-headers": wanted if wanted.isascii() else "",
        "access-control-max-age": "7200",
    }
