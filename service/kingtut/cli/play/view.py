"""A game as the terminal player sees it, whoever deals it."""

from dataclasses import dataclass
from typing import Any, Self

from kingtut.rules.moves import Move
from kingtut.rules.places import PILES, STOCK, WASTE, Place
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
    piles: list[list[str]]
    pass_number: int
    legal_moves: list[Move]
    status: str
    score: int
    move_count: int
    receipt: str
    progress: dict[str, Any]
    """The API's `Progress`; empty without a challenge."""
    loss: str
    is_fair: bool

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
            piles=[pile["cards"] for pile in table.get("piles", [])],
            pass_number=table["passNumber"],
            legal_moves=[move_from_json(move) for move in game["legalMoves"]],
            status=game["status"],
            score=game["score"],
            move_count=game["moveCount"],
            receipt=game.get("receipt", ""),
            progress=game.get("progress", {}),
            loss=game.get("loss", ""),
            is_fair=game.get("deal", {}).get("fair", False),
        )

    @property
    def is_over(self) -> bool:
        return self.status in ("STATUS_WON", "STATUS_LOST")

    @property
    def drawn(self) -> dict[Place, list[str]]:
        """The cards of the waste, or of each pile."""
        return dict(zip(PILES, self.piles, strict=False)) or {WASTE: self.waste}

    @property
    def face_up(self) -> dict[Place, str]:
        """The card in each place that a move could name."""
        tops = [(place, cards[-1]) for place, cards in self.drawn.items() if cards]
        cards = [*enumerate(self.pyramid), *tops, (STOCK, self.stock_top)]
        return {place: card for place, card in cards if card not in ("", FACE_DOWN)}

    def is_playable(self, place: Place) -> bool:
        """Whether the face-up card in this place is."""
        return place >= WASTE or place in self.exposed
