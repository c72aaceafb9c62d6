"""The errors that every layer raises, each with a reason from the API's catalogue."""

from typing import Self


class KingTutError(Exception):
    """A refusal: a stable `reason` for programs and a `message` that a player could be shown."""

    def __init__(self, reason: str, message: str, move_index: int | None = None) -> None:
        super().__init__(reason, message, move_index)
        self.reason = reason
        self.message = message
        self.move_index = move_index

    def __str__(self) -> str:
        return self.message

    def at_move(self, move_index: int) -> Self:
        """The same refusal, pinned to one move of a list."""
        return type(self)(self.reason, self.message, move_index)


class InvalidError(KingTutError, ValueError):
    """Input that is malformed, whatever the state of the game."""


class IllegalMoveError(KingTutError):
    """A well-formed move that the rules forbid in this position."""


def quoted(text: str, limit: int = 40) -> str:
    """Outside text made safe for a message: short, in quotes, with control characters escaped."""
    shown = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text[:limit])
    return f'"{shown}…"' if len(text) > limit else f'"{shown}"'
