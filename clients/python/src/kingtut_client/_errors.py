"""The exceptions, and how a failed gRPC call becomes one."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, TypeVar

import grpc
from google.protobuf.message import DecodeError, Message
from google.rpc.error_details_pb2 import ErrorInfo, LocalizedMessage, RetryInfo
from google.rpc.status_pb2 import Status

from kingtut_client.generated.game_pb2 import Rules
from kingtut_client.generated.game_service_pb2 import ExtendGameRequest

_Detail = TypeVar("_Detail", bound=Message)

# A server that is stopping cancels the calls that it has received and not yet begun.
AWAY = (grpc.StatusCode.UNAVAILABLE, grpc.StatusCode.CANCELLED)
_LARGEST_REQUEST = 256 * 1024
_TRY_LATER = "The game cannot be reached. Please try again in a moment."
_UNKNOWN_RULE = re.compile(r"No house rule has field number (\d+)\.")
"""How a released server refuses a later rule, whose name it cannot know."""


class KingTutError(Exception):
    """A failed call: a stable `reason` for programs and a `player_message` for players.

    `reason` is "" if no answer gave one. `metadata` holds the facts of a refusal, such as a
    move's cards, and `move_index` is the refused move's place in its call. `retry_after` is how
    many seconds the answer asked the caller to wait.
    """

    def __init__(
        self,
        code: grpc.StatusCode,
        reason: str,
        message: str,
        move_index: int | None = None,
        *,
        player_message: str = "",
        metadata: Mapping[str, str] | None = None,
        retry_after: float | None = None,
    ) -> None:
        super().__init__(code, reason, message, move_index)
        self.code = code
        self.reason = reason
        self.message = message
        self.move_index = move_index
        self.player_message = player_message or message
        self.metadata = dict(metadata or {})
        self.retry_after = retry_after

    def __str__(self) -> str:
        return self.message


class InvalidError(KingTutError, ValueError):
    """Input that is malformed, whatever the state of the game."""


class IllegalMoveError(KingTutError):
    """A well-formed move that the rules forbid in this position."""


class UnavailableError(KingTutError):
    """The server is away, busy or too slow. Nothing has changed, so try again later."""


def translate(error: grpc.RpcError, request: Message, server_name: str) -> KingTutError:
    code, message, info = error.code(), error.details() or "", _detail(error, ErrorInfo())
    reason, index = info.reason, info.metadata.get("moveIndex", "")
    move_index = int(index) if index.isdecimal() else None
    kind = KingTutError
    if code in AWAY:
        kind, message = UnavailableError, f"Cannot reach {server_name}: {message}"
    elif code is grpc.StatusCode.DEADLINE_EXCEEDED:
        kind, message = UnavailableError, f"No answer came in time from {server_name}."
    elif reason == "SOLVER_BUSY" or _is_rate_limit(code, reason, request):
        kind = UnavailableError
    elif code is grpc.StatusCode.INVALID_ARGUMENT:
        kind, message = InvalidError, _with_rule_named(message)
    elif code is grpc.StatusCode.FAILED_PRECONDITION and move_index is not None:
        kind = IllegalMoveError
    elif code is grpc.StatusCode.UNIMPLEMENTED and isinstance(request, ExtendGameRequest):
        message = f"ExtendGame needs a server of version 1.2 or later. {message}"
    player_message = _detail(error, LocalizedMessage()).message
    if not player_message and not reason and kind is UnavailableError:
        player_message = _TRY_LATER
    return kind(
        code,
        reason,
        message or code.name,
        move_index,
        player_message=player_message,
        metadata=info.metadata,
        retry_after=_detail(error, RetryInfo()).retry_delay.ToTimedelta().total_seconds() or None,
    )


def _with_rule_named(message: str) -> str:
    number = _UNKNOWN_RULE.fullmatch(message)
    if number and (rule := Rules.DESCRIPTOR.fields_by_number.get(int(number[1]))):
        return f"The server does not know the house rule {rule.name}. It needs an update."
    return message


def _is_rate_limit(code: grpc.StatusCode, reason: str, request: Message) -> bool:
    """A proxy may give no reason, and has the same code for a request that is too large."""
    is_exhausted = code is grpc.StatusCode.RESOURCE_EXHAUSTED
    return is_exhausted and not reason and request.ByteSize() <= _LARGEST_REQUEST


def _detail(error: grpc.RpcError, blank: _Detail) -> _Detail:
    """Fills `blank` from the error's detail of that type, if it has one."""
    trailers: Any = error.trailing_metadata()
    for name, value in trailers or ():
        if name == "grpc-status-details-bin":
            with suppress(DecodeError):
                for detail in Status.FromString(value).details:
                    detail.Unpack(blank)
    return blank
