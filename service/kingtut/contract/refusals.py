"""What every refusal must look like, given its reason."""

from typing import Any

from kingtut.codes import Code
from kingtut.contract.values import Tagged, require
from kingtut.remote.base import RefusalError
from kingtut.shapes import Json

_CODES = {
    Code.INVALID_ARGUMENT: (
        400,
        "INVALID_REQUEST UNKNOWN_VARIANT INVALID_RULES INVALID_DECK INVALID_POSITION "
        "INVALID_STATE INVALID_MOVE TOO_MANY_MOVES",
    ),
    Code.FAILED_PRECONDITION: (
        400,
        "GAME_OVER NO_CARD STOCK_NOT_PLAYABLE CARD_COVERED NOT_A_PAIR STOCK_EMPTY STOCK_NOT_EMPTY "
        "NO_PASSES_LEFT MOVE_LIMIT_REACHED DATE_IN_FUTURE DAILY_NOT_CONFIGURED NO_WINNABLE_DEAL "
        "TIME_UP NO_FREE_CELL",
    ),
    Code.PERMISSION_DENIED: (403, "ASSISTANCE_NOT_ALLOWED"),
    Code.UNAUTHENTICATED: (401, "API_KEY_REQUIRED"),
    Code.RESOURCE_EXHAUSTED: (429, "REQUEST_TOO_LARGE SOLVER_BUSY"),
    Code.NOT_FOUND: (404, "NOT_FOUND"),
    Code.UNIMPLEMENTED: (501, "METHOD_NOT_ALLOWED"),
}
_CATALOGUE = {
    reason: (code, status) for code, (status, names) in _CODES.items() for reason in names.split()
}
_ON_REST: dict[str, Json] = {
    "REQUEST_TOO_LARGE": {"httpStatus": 413},
    "METHOD_NOT_ALLOWED": {"httpStatus": 405},
    "SOLVER_BUSY": {"retryAfter": Tagged("matches", r"\S")},
}
# A sentence with no slot number, header, or name_with_underscores in it.
_PLAYERS_WORDS = Tagged("matches", r"(?i)^(?!.*(slot \d|authorization|[a-z]_[a-z]))\S")


def require_refusal(expected: Any, refusal: RefusalError, protocol: str, has_1_1: bool) -> Json:
    """Check a refusal against a reason, or against a pattern that has one. Returns its fields."""
    expected = {"reason": expected} if isinstance(expected, str) else expected
    code, status = _CATALOGUE[expected["reason"]]
    shape: Json = {"code": code.name, "domain": "kingtut", "message": Tagged("matches", r"\S")}
    if has_1_1:
        shape["playerMessage"] = _PLAYERS_WORDS
    if has_1_1 and expected["reason"] == "SOLVER_BUSY":
        shape["retryDelay"] = Tagged("matches", r"\S")
    if not protocol.startswith("grpc"):
        shape["httpStatus"] = status
    if protocol == "rest":
        shape |= _ON_REST.get(expected["reason"], {})
    actual = refusal.metadata | {
        "reason": refusal.reason,
        "code": refusal.code.name,
        "domain": refusal.domain,
        "message": refusal.message,
        "playerMessage": refusal.player_message,
        "httpStatus": refusal.http_status,
        "retryAfter": refusal.retry_after,
        "retryDelay": refusal.retry_delay,
    }
    require({"reason": None} | shape | expected, actual)
    return actual
