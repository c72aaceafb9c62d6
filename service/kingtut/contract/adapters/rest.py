"""REST, with errors as in Google's AIP-193."""

import httpx

from kingtut.contract.adapters.base import Json, RefusalError, Request
from kingtut.contract.adapters.http import Http, json_body, json_object, unexpected
from kingtut.contract.adapters.schema import METHODS, check_fields

# Written out, not read from the schema, so that a changed annotation fails the suite.
_ROUTES = {
    "ListVariants": ("GET", "/v1/variants"),
    "NewGame": ("POST", "/v1/games"),
    "GetGame": ("POST", "/v1/games:get"),
    "ApplyMoves": ("POST", "/v1/games:applyMoves"),
    "Solve": ("POST", "/v1/games:solve"),
    "Hint": ("POST", "/v1/games:hint"),
    "RateMoves": ("POST", "/v1/games:rateMoves"),
    "ReviewGame": ("POST", "/v1/games:review"),
}
_ERROR_INFO = "type.googleapis.com/google.rpc.ErrorInfo"


class Rest(Http):
    def call(self, method: str, request: Request, api_key: str | None) -> Json:
        verb, path = _ROUTES[method]
        body = json_body(request) if verb == "POST" else b""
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
    details = error["details"] if isinstance(error.get("details"), list) else []
    info = next((d for d in details if isinstance(d, dict) and d.get("@type") == _ERROR_INFO), {})
    return RefusalError(
        code=str(error.get("status", "")),
        message=str(error.get("message", "")),
        reason=str(info.get("reason", "")),
        domain=str(info.get("domain", "")),
        metadata=info["metadata"] if isinstance(info.get("metadata"), dict) else {},
        http_status=status,
        retry_after=response.headers.get("retry-after"),
    )
