"""A client for the kingtut solitaire service, sync and asyncio.

The names here, `kingtut_client.testing` and the stubs in `kingtut_client.generated` are public;
other modules are internal.
"""

from kingtut_client._aio import AsyncClient, AsyncGame
from kingtut_client._errors import IllegalMoveError, InvalidError, KingTutError, UnavailableError
from kingtut_client._requests import draw, redeal, remove, store
from kingtut_client._sync import Client, Game
from kingtut_client.generated.game_pb2 import (
    Assistance,
    Challenge,
    DealKind,
    Difficulty,
    Event,
    GameState,
    Loss,
    Move,
    Pairing,
    Pile,
    Position,
    Rules,
    Scoring,
    SlotKind,
    Status,
    Win,
)
from kingtut_client.generated.solver_service_pb2 import Goal, HintReason, Verdict

__version__ = "1.2.0"

__all__ = [
    "Assistance",
    "AsyncClient",
    "AsyncGame",
    "Challenge",
    "Client",
    "DealKind",
    "Difficulty",
    "Event",
    "Game",
    "GameState",
    "Goal",
    "HintReason",
    "IllegalMoveError",
    "InvalidError",
    "KingTutError",
    "Loss",
    "Move",
    "Pairing",
    "Pile",
    "Position",
    "Rules",
    "Scoring",
    "SlotKind",
    "Status",
    "UnavailableError",
    "Verdict",
    "Win",
    "draw",
    "redeal",
    "remove",
    "store",
]
