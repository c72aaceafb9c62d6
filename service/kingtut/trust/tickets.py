"""What a sealed state holds beside the cards."""

from random import Random
from typing import NamedTuple


class Clock(NamedTuple):
    """A timed game's clock, in milliseconds. `dealt_ms` and every `now_ms` are Unix times.

    `now_ms` may come from a replica whose clock is behind that of the one that dealt.
    """

    dealt_ms: int
    allowed_ms: int
    won_after_ms: int | None = None

    def elapsed_ms(self, now_ms: int) -> int:
        """The time since the deal, which is never negative and stands still after a win."""
        return max(0, now_ms - self.dealt_ms) if self.won_after_ms is None else self.won_after_ms

    def remaining_ms(self, now_ms: int) -> int:
        return max(0, self.allowed_ms - self.elapsed_ms(now_ms))

    def is_up(self, now_ms: int) -> bool:
        return self.elapsed_ms(now_ms) > self.allowed_ms

    def stopped(self, now_ms: int) -> "Clock":
        """The clock of a game that is won now, unless it was won before."""
        return self._replace(won_after_ms=self.elapsed_ms(now_ms))


class Marks(NamedTuple):
    """What sets a game apart, so that it must never pass for a plain one.

    A server refuses a game with a mark that it does not know, since its replies and receipts would
    leave the mark out. A new mark is a new field here, whose default is false and whose value is
    a boolean, a number or text. It keeps its name for ever.
    """

    fair: bool = False
    seed: str = ""
    extended: bool = False


class Ticket(NamedTuple):
    """All is fixed at the deal, but that a win stops the clock and a tenant may extend the game.

    `assistance`, `deal_kind` and `difficulty` are numbers of the schema's enums.
    """

    variant: str
    assistance: int
    deal_kind: int
    deal_number: int = 0
    """The number of a numbered deal, or the date of a daily deal as its ordinal."""
    difficulty: int = 0
    game_id: bytes = b""
    """Sixteen random bytes for a sealed game; an open game has none."""
    dealt_at: int = 0
    """Unix seconds."""
    tenant: str = ""
    player_id: str = ""
    copy_of: bytes = b""
    """In a copy, the id of the game that was first dealt these cards."""
    clock: Clock | None = None
    marks: Marks | None = None

    @property
    def is_fair(self) -> bool:
        return self.marks is not None and self.marks.fair

    @property
    def is_extended(self) -> bool:
        return self.marks is not None and self.marks.extended


def new_game_id(chance: Random) -> bytes:
    return chance.randbytes(16)
