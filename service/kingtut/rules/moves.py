"""Moves, and their short notation: `draw`, `redeal`, or places joined by `+`, as in `21+waste`."""

from typing import Literal, NamedTuple

from kingtut.rules.errors import InvalidError, Reason, quoted

MAX_CARDS_IN_REMOVAL = 2


class Move(NamedTuple):
    kind: Literal["draw", "redeal", "remove"]
    slots: tuple[int, ...] = ()
    waste: bool = False
    stock: bool = False

    def __str__(self) -> str:
        if self.kind != "remove":
            return self.kind
        return "+".join([*map(str, self.slots), *["waste"] * self.waste, *["stock"] * self.stock])

    @staticmethod
    def parse(text: str) -> "Move":
        places = [place.strip() for place in text.lower().split("+")]
        if places == ["draw"]:
            return DRAW
        if places == ["redeal"]:
            return REDEAL
        slots = [int(place) for place in places if place.isdecimal() and len(place) < 10]
        waste, stock = "waste" in places, "stock" in places
        if len(slots) + waste + stock != len(places):
            raise InvalidError(
                Reason.INVALID_MOVE,
                f"{quoted(text)} is not a move. Write draw, redeal, or places such as 21+waste.",
            )
        return remove(*slots, waste=waste, stock=stock)


DRAW = Move("draw")
REDEAL = Move("redeal")


def remove(*slots: int, waste: bool = False, stock: bool = False) -> Move:
    """The removal of the cards in these slots and on top of these piles."""
    return Move("remove", tuple(sorted(slots)), waste, stock)
