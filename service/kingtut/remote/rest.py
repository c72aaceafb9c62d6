"""REST, with errors as in Google's AIP-193."""

from dataclasses import replace

import httpx
from google.protobuf import json_format

from kingtut.codes import Code
from kingtut.remote.base import Request
from kingtut.remote.details import details_from_json, read_refusal
from kingtut.remote.http import HttpAdapter, json_body, json_object, unexpected
from kingtut.remote.schema import METHODS, check_fields
from kingtut.shapes import Json

# Written out, not read from the schema, so that a changed annotation fails the suite.
_ROUTES = {
    "ListVariants": ("GET", "/v1/variants"),
    "NewGame": ("POST", "/v1/games"),
    "GetGame": ("POST", "/v1/games:get"),
    "ApplyMoves": ("POST", "/v1/games:applyMoves"),
    "ExtendGame": ("POST", "/v1/games:extend"),
    "Solve": ("POST", "/v1/games:solve"),
    "Hint": ("POST", "/v1/games:hint"),
    "RateMoves": ("POST", "/v1/games:rateMoves"),
    "ReviewGame": ("POST", "/v1/games:review"),
    "RateDeal": ("POST", "/v1/games:rateDeal"),
}


class RestAdapter(HttpAdapter):
    def call(self, method: str, request: Request, api_key: str | None) -> Json:
        verb, path = _ROUTES[method]
        body = json_body(request) if verb == "POST" else b""
        if verb == "GET" and request:
            path += f"?{httpx.QueryParams(request)}"
        response = self.send(verb, path, {"content-type": "application/json"}, body, api_key)
        if response.status_code != 200:
            raise refusal(response)
        reply = json_object(response)
        check_fields(METHODS[method].output_type, reply)
        return reply


def refusal(response: httpx.Response) -> Exception:
    status, error = response.status_code, json_object(response).get("error")
    if not (isinstance(error, dict) and error.get("code") == status):
        return unexpected(response, f'an "error" whose code is {status}')
    try:
        details = details_from_json(error.get("details", []))
    except (AttributeError, TypeError, json_format.ParseError):
        return unexpected(response, "the details of google.rpc")
    code = Code.__members__.get(str(error.get("status")))
    if code is None:
        return unexpected(response, 'an "error" whose status is the name of a status code')
    read = read_refusal(code, str(error.get("message", "")), details)
    return replace(read, http_status=status, retry_after=response.headers.get("retry-after"))
