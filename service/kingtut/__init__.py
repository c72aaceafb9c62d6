"""King Tut solitaire and its Pyramid relatives.

The names here and in `kingtut.solver` are the public library; every other module is internal.
"""

from kingtut.rules.challenge import Challenge, Loss
from kingtut.rules.deals import deal
from kingtut.rules.errors import IllegalMoveError, InvalidError, KingTutError
from kingtut.rules.events import Drawn, Event, Redealt, Removed, Revealed, RowCleared, Stored, Won
from kingtut.rules.level import Pairing, Win
from kingtut.rules.moves import DRAW, REDEAL, Move, remove, store
from kingtut.rules.partly_known import PartlyKnown, partly_known
from kingtut.rules.play import play, replay
from kingtut.rules.position import Position, Status
from kingtut.rules.rule_set import Rules
from kingtut.rules.scoring import Scoring
from kingtut.rules.setup import setup
from kingtut.rules.variants import ALL_VARIANTS, VARIANTS, Variant, find_variant

__version__ = "1.2.0"

__all__ = [
    "ALL_VARIANTS",
    "DRAW",
    "REDEAL",
    "VARIANTS",
    "Challenge",
    "Drawn",
    "Event",
    "IllegalMoveError",
    "InvalidError",
    "KingTutError",
    "Loss",
    "Move",
    "Pairing",
    "PartlyKnown",
    "Position",
    "Redealt",
    "Removed",
    "Revealed",
    "RowCleared",
    "Rules",
    "Scoring",
    "Status",
    "Stored",
    "Variant",
    "Win",
    "Won",
    "deal",
    "find_variant",
    "partly_known",
    "play",
    "remove",
    "replay",
    "setup",
    "store",
]
