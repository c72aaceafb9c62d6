"""The portal's one error type."""

from collections.abc import Sequence
from typing import Any


class Refusal(Exception):
    """An HTTP status and a Connect error, whose message the component shows to the player."""

    def __init__(self, status: int, code: str, message: str, details: Sequence[Any] = ()) -> None:
        super().__init__(message)
        self.status = status
        self.body = {"code": code, "message": message, "details": details}
        # The game server's reason, such as "INVALID_STATE". The portal's own refusals have none.
        self.reason: str = details[0].get("debug", {}).get("reason", "") if details else ""
        # Whether the same request may work in a moment.
        self.may_pass = code in ("unavailable", "resource_exhausted", "deadline_exceeded")


def server_away() -> Refusal:
    return Refusal(503, "unavailable", "The game server is away. Try again in a moment.")


def moved_on() -> Refusal:
    return Refusal(409, "aborted", "This game has moved on in another tab or on another device.")


def set_up_wrongly(fault: str) -> Refusal:
    return Refusal(503, "failed_precondition", f"This portal is set up wrongly: {fault}.")
