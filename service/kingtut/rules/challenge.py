"""Challenges: targets that win a game early, and a limit on its moves."""

from dataclasses import astuple, dataclass
from enum import IntEnum
from typing import NamedTuple

from kingtut.rules.cards import KING, MAX_DECKS, SUITS
from kingtut.rules.fields import check_parts, invalid_rules, rule

MAX_MOVE_LIMIT = 2000


@dataclass(frozen=True, slots=True, kw_only=True)
class Challenge:
    """What a game asks of the player. Each part is 0 when unused, and at least one is used."""

    rank: int = rule(0, "the rank to remove, 1 (ace) to 13 (king)", (0, KING), version=2)
    count: int = rule(0, "how many of that rank must go", (0, len(SUITS) * MAX_DECKS), version=2)
    # The most that can be scored depends on the other rules, so `Rules` checks it.
    score: int = rule(0, "the score to reach", version=2)
    move_limit: int = rule(0, "moves in which to win", (0, MAX_MOVE_LIMIT), version=2)

    def __post_init__(self) -> None:
        check_parts(self, "challenge")
        if not any(astuple(self)):
            raise invalid_rules(
                "A challenge needs a rank and a count, a score or a move_limit.", field="challenge"
            )
        if bool(self.rank) != bool(self.count):
            raise invalid_rules(
                "A challenge's rank and count go together: give both or neither.", field="challenge"
            )


class Target(NamedTuple):
    reached: int
    needed: int

    @property
    def met(self) -> bool:
        return self.reached >= self.needed


class Progress(NamedTuple):
    """How far a challenge has come. A part that it does not use is None."""

    cards: Target | None
    score: Target | None
    moves_left: int | None


class Loss(IntEnum):
    """Why a game is lost. A position knows no clock, so only a server says `TIME_UP`."""

    OUT_OF_MOVES = 1
    TARGET_MISSED = 2
    TIME_UP = 3
