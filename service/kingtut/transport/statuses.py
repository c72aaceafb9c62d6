"""The status code of each error reason, and a refusal in the shape of each protocol."""

from base64 import b64encode
from typing import Any

from google.rpc import code_pb2, error_details_pb2, status_pb2

from kingtut.rules.errors import KingTutError

_REASONS = {
    "INVALID_ARGUMENT": "INVALID_REQUEST UNKNOWN_VARIANT INVALID_RULES INVALID_DECK "
    "INVALID_POSITION INVALID_STATE INVALID_MOVE TOO_MANY_MOVES",
    "FAILED_PRECONDITION": "GAME_OVER NO_CARD STOCK_NOT_PLAYABLE CARD_COVERED NOT_A_PAIR "
    "STOCK_EMPTY STOCK_NOT_EMPTY NO_PASSES_LEFT MOVE_LIMIT_REACHED DATE_IN_FUTURE "
    "DAILY_NOT_CONFIGURED NO_WINNABLE_DEAL",
    "PERMISSION_DENIED": "ASSISTANCE_NOT_ALLOWED",
    "UNAUTHENTICATED": "API_KEY_REQUIRED",
    "RESOURCE_EXHAUSTED": "REQUEST_TOO_LARGE SOLVER_BUSY",
    "NOT_FOUND": "NOT_FOUND",
    "UNIMPLEMENTED": "METHOD_NOT_ALLOWED",
    "INTERNAL": "INTERNAL",
}
CODE_OF = {reason: code for code, reasons in _REASONS.items() for reason in reasons.split()}

HTTP_STATUS_OF = {
    "INVALID_ARGUMENT": 400,
    "FAILED_PRECONDITION": 400,
    "UNAUTHENTICATED": 401,
    "PERMISSION_DENIED": 403,
    "NOT_FOUND": 404,
    "RESOURCE_EXHAUSTED": 429,
    "INTERNAL": 500,
    "UNIMPLEMENTED": 501,
}
"""The usual HTTP status of each code. Connect keeps to it; REST is more exact for two reasons."""

_REST_STATUS_OF = {"METHOD_NOT_ALLOWED": 405, "REQUEST_TOO_LARGE": 413}
_ERROR_INFO = error_details_pb2.ErrorInfo.DESCRIPTOR.full_name


def http_status(reason: str) -> int:
    """The status of a refusal over REST."""
    return _REST_STATUS_OF.get(reason) or HTTP_STATUS_OF[CODE_OF[reason]]


def rest_error(error: KingTutError) -> dict[str, object]:
    detail = {"@type": f"type.googleapis.com/{_ERROR_INFO}", **_info(error)}
    return {
        "error": {
            "code": http_status(error.reason),
            "status": CODE_OF[error.reason],
            "message": error.message,
            "details": [detail],
        }
    }


def connect_error(error: KingTutError) -> dict[str, object]:
    value = b64encode(error_details_pb2.ErrorInfo(**_info(error)).SerializeToString())
    detail = {"type": _ERROR_INFO, "value": value.decode().rstrip("="), "debug": _info(error)}
    return {"code": CODE_OF[error.reason].lower(), "message": error.message, "details": [detail]}


def grpc_details(error: KingTutError) -> bytes:
    """The value of the `grpc-status-details-bin` trailer."""
    status = status_pb2.Status(code=getattr(code_pb2, CODE_OF[error.reason]), message=error.message)
    status.details.add().Pack(error_details_pb2.ErrorInfo(**_info(error)))
    details: bytes = status.SerializeToString()
    return details


def _info(error: KingTutError) -> dict[str, Any]:
    metadata = {} if error.move_index is None else {"moveIndex": str(error.move_index)}
    return {"reason": error.reason, "domain": "kingtut", "metadata": metadata}
