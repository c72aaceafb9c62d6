"""A game as the terminal player sees it, whoever deals it."""

from dataclasses import dataclass
from typing import Any, Self

from kingtut.rules.moves import Move
from kingtut.rules.places import STOCK, WASTE
from kingtut.rules.rule_set import Rules
from kingtut.rules.sight import FACE_DOWN
from kingtut.shapes import move_from_json, rules_from_json


@dataclass(frozen=True, slots=True)
class View:
    state: Any
    """Only its dealer can read this."""
    variant: str
    rules: Rules
    pyramid: list[str]
    exposed: list[int]
    stock_count: int
    stock_top: str
    waste: list[str]
    pass_number: int
    legal_moves: list[Move]
    status: str
    score: int
    move_count: int
    receipt: str
    progress: dict[str, Any]
    """The API's `Progress`; empty without a challenge."""
    loss: str

    @classmethod
    def of(cls, game: dict[str, Any]) -> Self:
        """From the API's `Game` message."""
        table = game["table"]
        return cls(
            state=game["state"],
            variant=game["variant"],
            rules=rules_from_json("", game["rules"]),
            pyramid=table["pyramid"],
            exposed=table["exposed"],
            stock_count=table["stockCount"],
            stock_top=table["stockTop"],
            waste=table["waste"],
            pass_number=table["passNumber"],
            legal_moves=[move_from_json(move) for move in game["legalMoves"]],
            status=game["status"],
            score=game["score"],
            move_count=game["moveCount"],
            receipt=game.get("receipt", ""),
            progress=game.get("progress", {}),
            loss=game.get("loss", ""),
        )

    @property
    def is_over(self) -> bool:
        return self.status in ("STATUS_WON", "STATUS_LOST")

    @property
    def face_up(self) -> dict[int, str]:
        """The card in each place that a move could name: a slot, WASTE or STOCK."""
        tops = [(WASTE, self.waste[-1] if self.waste else ""), (STOCK, self.stock_top)]
        cards = [*enumerate(self.pyramid), *tops]
        return {place: card for place, card in cards if card not in ("", FACE_DOWN)}

    def is_playable(self, place: int) -> bool:
        return place in (WASTE, STOCK) or place in self.exposed


def places_of(move: Move) -> tuple[int, ...]:
    return (*move.slots, *[WASTE] * move.waste, *[STOCK] * move.stock)
