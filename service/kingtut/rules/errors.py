"""The errors that every layer raises, each with a reason from the API's catalogue."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Self


class Reason(StrEnum):
    """Why a call is refused. Each is its own name as a string; errors.proto explains them."""

    __repr__ = str.__repr__

    INVALID_REQUEST = "INVALID_REQUEST"
    UNKNOWN_VARIANT = "UNKNOWN_VARIANT"
    INVALID_RULES = "INVALID_RULES"
    INVALID_DECK = "INVALID_DECK"
    INVALID_POSITION = "INVALID_POSITION"
    INVALID_STATE = "INVALID_STATE"
    INVALID_MOVE = "INVALID_MOVE"
    TOO_MANY_MOVES = "TOO_MANY_MOVES"
    GAME_OVER = "GAME_OVER"
    NO_CARD = "NO_CARD"
    STOCK_NOT_PLAYABLE = "STOCK_NOT_PLAYABLE"
    CARD_COVERED = "CARD_COVERED"
    NOT_A_PAIR = "NOT_A_PAIR"
    STOCK_EMPTY = "STOCK_EMPTY"
    STOCK_NOT_EMPTY = "STOCK_NOT_EMPTY"
    NO_PASSES_LEFT = "NO_PASSES_LEFT"
    MOVE_LIMIT_REACHED = "MOVE_LIMIT_REACHED"
    DATE_IN_FUTURE = "DATE_IN_FUTURE"
    DAILY_NOT_CONFIGURED = "DAILY_NOT_CONFIGURED"
    NO_WINNABLE_DEAL = "NO_WINNABLE_DEAL"
    TIME_UP = "TIME_UP"
    NO_FREE_CELL = "NO_FREE_CELL"
    ASSISTANCE_NOT_ALLOWED = "ASSISTANCE_NOT_ALLOWED"
    API_KEY_REQUIRED = "API_KEY_REQUIRED"
    REQUEST_TOO_LARGE = "REQUEST_TOO_LARGE"
    SOLVER_BUSY = "SOLVER_BUSY"
    NOT_FOUND = "NOT_FOUND"
    METHOD_NOT_ALLOWED = "METHOD_NOT_ALLOWED"
    INTERNAL = "INTERNAL"
    UNAVAILABLE = "UNAVAILABLE"


_NOT_UNDERSTOOD = "The game could not understand that request."

PLAYER_MESSAGES: Mapping[str, str] = {
    Reason.INVALID_REQUEST: _NOT_UNDERSTOOD,
    Reason.UNKNOWN_VARIANT: "There is no game of that name.",
    Reason.INVALID_RULES: "A game cannot be played with those rules.",
    Reason.INVALID_DECK: "Those cards are not a whole deck.",
    Reason.INVALID_POSITION: "The cards cannot lie like that in this game.",
    Reason.INVALID_STATE: "This game cannot be continued. Please start a new one.",
    Reason.INVALID_MOVE: "That is not a move in this game.",
    Reason.TOO_MANY_MOVES: "That is too many moves at once.",
    Reason.GAME_OVER: "The game is over.",
    Reason.NO_CARD: "There is no card there.",
    Reason.STOCK_NOT_PLAYABLE: "Draw a card from the stock before you use it.",
    Reason.CARD_COVERED: "That card is covered.",
    Reason.NOT_A_PAIR: "Those cards do not go together.",
    Reason.STOCK_EMPTY: "The stock is empty, so there is nothing to draw.",
    Reason.STOCK_NOT_EMPTY: "Draw the whole stock before you redeal.",
    Reason.NO_PASSES_LEFT: "That was the last pass through the stock.",
    Reason.MOVE_LIMIT_REACHED: "This game has had as many moves as a game can have.",
    Reason.DATE_IN_FUTURE: "That day's deal is not out yet.",
    Reason.DAILY_NOT_CONFIGURED: "There is no daily deal here.",
    Reason.NO_WINNABLE_DEAL: "No winnable deal was found with those rules. Try easier ones.",
    Reason.TIME_UP: "Time is up.",
    Reason.NO_FREE_CELL: "There is no empty cell for that card.",
    Reason.ASSISTANCE_NOT_ALLOWED: "That kind of help is not allowed in this game.",
    Reason.API_KEY_REQUIRED: "This site has no permission to do that.",
    Reason.REQUEST_TOO_LARGE: "That is too much to send at once.",
    Reason.SOLVER_BUSY: "The game is busy. Please try again in a moment.",
    Reason.NOT_FOUND: "The game could not be found at this address.",
    Reason.METHOD_NOT_ALLOWED: _NOT_UNDERSTOOD,
    Reason.INTERNAL: "Something went wrong on our side. Please try again.",
    Reason.UNAVAILABLE: "The game cannot be reached. Please try again in a moment.",
}
"""What a player is told for each reason, unless the refusal has words of its own."""


class KingTutError(Exception):
    """A refusal, with a stable `reason` for programs and a `message` that names the cause.

    `player_message` says it in a player's words, with no slot numbers or names from the API.
    `metadata` has the facts, such as a move's cards, for a frontend that writes its own sentence.
    """

    def __init__(
        self,
        reason: str,
        message: str,
        move_index: int | None = None,
        *,
        metadata: Mapping[str, str] | None = None,
        player_message: str = "",
    ) -> None:
        super().__init__(reason, message, move_index)
        self.reason = reason
        self.message = message
        self.move_index = move_index
        self.metadata: Mapping[str, str] = dict(metadata or {})
        self.player_message = player_message or PLAYER_MESSAGES.get(reason, _NOT_UNDERSTOOD)

    def __str__(self) -> str:
        return self.message

    def at_move(self, move_index: int) -> Self:
        """The same refusal, pinned to one move of a list."""
        pinned = type(self)(self.reason, self.message, move_index)
        pinned.metadata, pinned.player_message = self.metadata, self.player_message
        return pinned


class InvalidError(KingTutError, ValueError):
    """Input that is malformed, whatever the state of the game."""


class IllegalMoveError(KingTutError):
    """A well-formed move that the rules forbid in this position."""


def quoted(text: str, limit: int = 40) -> str:
    """Outside text made safe for a message: short, in quotes, with control characters escaped."""
    shown = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text[:limit])
    return f'"{shown}…"' if len(text) > limit else f'"{shown}"'
