"""What is fixed about a game when it is dealt."""

from typing import NamedTuple


class Ticket(NamedTuple):
    """`assistance`, `deal_kind` and `difficulty` are numbers of the schema's enums."""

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
