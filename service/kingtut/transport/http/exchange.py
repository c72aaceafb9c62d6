"""What REST, Connect and gRPC-Web have in common."""

from aiohttp import web

from kingtut.api.calls import MAX_REQUEST_BYTES, Call
from kingtut.api.reading import invalid_request
from kingtut.rules.errors import Reason
from kingtut.transport.http.body import decompress, read_body
from kingtut.transport.http.connection import Connection
from kingtut.transport.pipeline import Exchange
from kingtut.transport.statuses import RETRY_SECONDS, ErrorStatus

JSON = "application/json"

_MAX_PARAMETERS = 100
_REFUSAL_HEADERS: dict[str, dict[str, str]] = {
    Reason.SOLVER_BUSY: {"retry-after": str(RETRY_SECONDS)},
    Reason.API_KEY_REQUIRED: {"www-authenticate": "Bearer"},
    # These two are for the sandbox. Otherwise a proxy sends the first, and a path sets `Allow`.
    Reason.UNAVAILABLE: {"retry-after": str(RETRY_SECONDS)},
    Reason.METHOD_NOT_ALLOWED: {"allow": "POST, OPTIONS"},
}


class HttpExchange(Exchange[web.Response]):
    def __init__(self, call: Call | None, request: web.BaseRequest, connection: Connection) -> None:
        super().__init__(call, request.headers)
        self.request = request
        self._connection = connection

    async def body(self, limit: int = MAX_REQUEST_BYTES) -> bytes:
        """The request's body, decompressed. `limit` is for its size as it is sent."""
        body = await read_body(self.request, self._connection, limit)
        return decompress(body, self.encoding())

    def encoding(self, header: str = "content-encoding") -> str:
        return self.headers.get(header, "").lower() or "identity"

    def query_fields(self, call: Call) -> dict[str, list[str]]:
        """The values of the parameters that name fields of the request. Others may be a proxy's."""
        url = self.request.rel_url
        if not url.raw_query_string:
            return {}
        if url.raw_query_string.count("&") >= _MAX_PARAMETERS:
            raise invalid_request(f"The query has over {_MAX_PARAMETERS} parameters.")
        return {
            field.json_name: values
            for field in call.method.input_type.fields
            if (values := [v for k, v in url.query.items() if k in (field.name, field.json_name)])
        }

    def check_no_query_fields(self, call: Call) -> None:
        """A field in the query would be lost in silence."""
        if name := next(iter(self.query_fields(call)), None):
            raise invalid_request(f"{name} goes in the JSON body, not in the query.")

    def response(self, content_type: str, body: bytes, http_status: int = 200) -> web.Response:
        headers = {"content-type": content_type, "x-request-id": self.request_id}
        return web.Response(body=body, status=http_status, headers=headers)

    def refusal(self, status: ErrorStatus, body: bytes, http_status: int) -> web.Response:
        response = self.response(JSON, body, http_status)
        response.headers.update(_REFUSAL_HEADERS.get(status.reason, {}))
        return response
