"""What a search is asked for, and what it answers."""

from dataclasses import dataclass
from enum import IntEnum

from kingtut.rules.moves import Move


class Verdict(IntEnum):
    """Whether a position can be won. The first two are proved; UNKNOWN is out of budget."""

    WINNABLE = 1
    UNWINNABLE = 2
    UNKNOWN = 3


class Goal(IntEnum):
    WIN = 1
    FEWEST_MOVES = 2
    BEST_SCORE = 3


@dataclass(frozen=True, slots=True)
class Solution:
    verdict: Verdict
    moves: tuple[Move, ...]
    """They win if the verdict is WINNABLE. Otherwise only BEST_SCORE has any: its best line."""
    score: int
    """The score of the position after `moves`."""
    optimal: bool
    """Whether it was proved that no line meets the goal better."""
