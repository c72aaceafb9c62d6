"""A refusal as a status with details, and that status in the shape of each protocol."""

from base64 import b64encode
from typing import Any, NamedTuple

from google.protobuf.json_format import MessageToDict
from google.protobuf.message import Message
from google.rpc import status_pb2
from google.rpc.error_details_pb2 import ErrorInfo, LocalizedMessage, RetryInfo

from kingtut.codes import Code
from kingtut.rules.errors import KingTutError, Reason

DOMAIN = "kingtut"
RETRY_SECONDS = 1

_REASONS = {
    Code.INVALID_ARGUMENT: (
        Reason.INVALID_REQUEST,
        Reason.UNKNOWN_VARIANT,
        Reason.INVALID_RULES,
        Reason.INVALID_DECK,
        Reason.INVALID_POSITION,
        Reason.INVALID_STATE,
        Reason.INVALID_MOVE,
        Reason.TOO_MANY_MOVES,
    ),
    Code.FAILED_PRECONDITION: (
        Reason.GAME_OVER,
        Reason.NO_CARD,
        Reason.STOCK_NOT_PLAYABLE,
        Reason.CARD_COVERED,
        Reason.NOT_A_PAIR,
        Reason.STOCK_EMPTY,
        Reason.STOCK_NOT_EMPTY,
        Reason.NO_PASSES_LEFT,
        Reason.MOVE_LIMIT_REACHED,
        Reason.DATE_IN_FUTURE,
        Reason.DAILY_NOT_CONFIGURED,
        Reason.NO_WINNABLE_DEAL,
        Reason.TIME_UP,
        Reason.NO_FREE_CELL,
    ),
    Code.PERMISSION_DENIED: (Reason.ASSISTANCE_NOT_ALLOWED,),
    Code.UNAUTHENTICATED: (Reason.API_KEY_REQUIRED,),
    Code.RESOURCE_EXHAUSTED: (Reason.REQUEST_TOO_LARGE, Reason.SOLVER_BUSY),
    Code.NOT_FOUND: (Reason.NOT_FOUND,),
    Code.UNIMPLEMENTED: (Reason.METHOD_NOT_ALLOWED,),
    Code.INTERNAL: (Reason.INTERNAL,),
    Code.UNAVAILABLE: (Reason.UNAVAILABLE,),
}
CODE_OF: dict[str, Code] = {reason: code for code, group in _REASONS.items() for reason in group}

HTTP_STATUS_OF = {
    Code.INVALID_ARGUMENT: 400,
    Code.FAILED_PRECONDITION: 400,
    Code.UNAUTHENTICATED: 401,
    Code.PERMISSION_DENIED: 403,
    Code.NOT_FOUND: 404,
    Code.RESOURCE_EXHAUSTED: 429,
    Code.INTERNAL: 500,
    Code.UNIMPLEMENTED: 501,
    Code.UNAVAILABLE: 503,
    Code.DEADLINE_EXCEEDED: 504,
}
"""The usual HTTP status of each code. Connect keeps to it; REST is more exact for two reasons."""

_REST_STATUS_OF: dict[str, int] = {Reason.METHOD_NOT_ALLOWED: 405, Reason.REQUEST_TOO_LARGE: 413}


class ErrorStatus(NamedTuple):
    code: Code
    message: str
    reason: str = ""
    details: tuple[Message, ...] = ()


DEADLINE_EXCEEDED = ErrorStatus(Code.DEADLINE_EXCEEDED, "The call's deadline has passed.")


def status_of(error: KingTutError) -> ErrorStatus:
    metadata = dict(error.metadata)
    if error.move_index is not None:
        metadata["moveIndex"] = str(error.move_index)
    details = [
        ErrorInfo(reason=error.reason, domain=DOMAIN, metadata=metadata),
        LocalizedMessage(locale="en-US", message=error.player_message),
    ]
    if error.reason in (Reason.SOLVER_BUSY, Reason.UNAVAILABLE):
        details.append(RetryInfo(retry_delay={"seconds": RETRY_SECONDS}))
    return ErrorStatus(CODE_OF[error.reason], error.message, error.reason, tuple(details))


def http_status(reason: str) -> int:
    """The status of a refusal over REST."""
    return _REST_STATUS_OF.get(reason) or HTTP_STATUS_OF[CODE_OF[reason]]


def rest_error(status: ErrorStatus) -> dict[str, object]:
    # Clients generated from the OpenAPI document of 1.0 need a reason and a domain in every detail.
    cause = {"reason": status.reason, "domain": DOMAIN}
    return {
        "error": {
            "code": http_status(status.reason),
            "status": status.code.name,
            "message": status.message,
            "details": [
                {
                    "@type": f"type.googleapis.com/{each.DESCRIPTOR.full_name}",
                    **_json(each),
                    **cause,
                }
                for each in status.details
            ],
        }
    }


def connect_error(status: ErrorStatus) -> dict[str, object]:
    details = [
        {
            "type": each.DESCRIPTOR.full_name,
            "value": b64encode(each.SerializeToString(deterministic=True)).decode().rstrip("="),
            "debug": _json(each),
        }
        for each in status.details
    ]
    return {"code": status.code.name.lower(), "message": status.message, "details": details}


def grpc_details(status: ErrorStatus) -> bytes:
    """The value of the `grpc-status-details-bin` trailer."""
    packed = status_pb2.Status(code=status.code, message=status.message)
    for each in status.details:
        packed.details.add().Pack(each, deterministic=True)
    details: bytes = packed.SerializeToString()
    return details


def _json(detail: Message) -> dict[str, Any]:
    fields = MessageToDict(detail, always_print_fields_with_no_presence=True)
    if "metadata" in fields:  # Protobuf's own order differs from process to process.
        fields["metadata"] = dict(sorted(fields["metadata"].items()))
    return fields
