"""The exceptions, and how a failed gRPC call becomes one."""

from contextlib import suppress
from typing import Any

import grpc
from google.protobuf.message import DecodeError
from google.rpc.error_details_pb2 import ErrorInfo
from google.rpc.status_pb2 import Status

# A server that is stopping cancels the calls that it has received and not yet begun.
AWAY = (grpc.StatusCode.UNAVAILABLE, grpc.StatusCode.CANCELLED)


class KingTutError(Exception):
    """A failed call: a stable `reason` for programs and a `message` that a player could be shown.

    `reason` is "" when the answer did not come from the service. `move_index` is the refused move's
    place in its call, if a move was refused.
    """

    def __init__(
        self, code: grpc.StatusCode, reason: str, message: str, move_index: int | None = None
    ) -> None:
        super().__init__(code, reason, message, move_index)
        self.code = code
        self.reason = reason
        self.message = message
        self.move_index = move_index

    def __str__(self) -> str:
        return self.message


class InvalidError(KingTutError, ValueError):
    """Input that is malformed, whatever the state of the game."""


class IllegalMoveError(KingTutError):
    """A well-formed move that the rules forbid in this position."""


class UnavailableError(KingTutError):
    """The server is away, busy or too slow. Nothing has changed, so try again later."""


def translate(error: grpc.RpcError, address: str) -> KingTutError:
    code, message, info = error.code(), error.details() or "", _error_info(error)
    index = info.metadata.get("moveIndex", "")
    move_index = int(index) if index.isdecimal() else None
    kind = KingTutError
    if code in AWAY:
        kind, message = UnavailableError, f"Cannot reach {address}: {message}"
    elif code is grpc.StatusCode.DEADLINE_EXCEEDED:
        kind, message = UnavailableError, f"{address} did not answer in time."
    elif info.reason == "SOLVER_BUSY":
        kind = UnavailableError
    elif code is grpc.StatusCode.INVALID_ARGUMENT:
        kind = InvalidError
    elif code is grpc.StatusCode.FAILED_PRECONDITION and move_index is not None:
        kind = IllegalMoveError
    return kind(code, info.reason, message or code.name, move_index)


def _error_info(error: grpc.RpcError) -> ErrorInfo:
    info = ErrorInfo()
    trailers: Any = error.trailing_metadata()
    for name, value in trailers or ():
        if name == "grpc-status-details-bin":
            with suppress(DecodeError):
                for detail in Status.FromString(value).details:
                    detail.Unpack(info)
    return info
