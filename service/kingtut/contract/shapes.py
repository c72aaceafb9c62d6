"""The engine's values in the JSON shape that the API gives them."""

from dataclasses import asdict
from enum import Enum
from typing import Any

from kingtut.rules.events import Event
from kingtut.rules.moves import DRAW, REDEAL, Move, remove
from kingtut.rules.position import Position
from kingtut.rules.variants import RULE_NAMES, Pairing, Rules, Win, find_variant


def _camel(name: str) -> str:
    first, *others = name.split("_")
    return first + "".join(map(str.title, others))


def enum_json(value: Enum) -> str:
    return f"{type(value).__name__.upper()}_{value.name}"


_RULE_NAMES = {_camel(name): name for name in RULE_NAMES}
_RULE_VALUES = {enum_json(value): value for value in (*Pairing, *Win)}


def rules_json(values: dict[str, Any]) -> dict[str, Any]:
    return {
        _camel(name): enum_json(value) if isinstance(value, Enum) else value
        for name, value in values.items()
    }


def rules_from_json(variant: str, values: dict[str, Any]) -> Rules:
    """A variant's rules under these values. Rules that a later server adds are passed over."""
    known = {name: values[key] for key, name in _RULE_NAMES.items() if key in values}
    return find_variant(variant).rules.with_house_rules(
        **{name: _RULE_VALUES.get(value, value) for name, value in known.items()}
    )


def move_json(move: Move) -> dict[str, Any]:
    if move.kind != "remove":
        return {move.kind: {}}
    return {"remove": {"slots": list(move.slots), "waste": move.waste, "stock": move.stock}}


def move_from_json(move: dict[str, Any]) -> Move:
    if places := move.get("remove"):
        return remove(*places["slots"], waste=places["waste"], stock=places["stock"])
    return DRAW if "draw" in move else REDEAL


def event_json(event: Event) -> dict[str, Any]:
    kind = type(event).__name__
    fields = {
        name: list(value) if isinstance(value, tuple) else value
        for name, value in asdict(event).items()
        if value is not None
    }
    return {kind[0].lower() + kind[1:]: fields}


def game_json(position: Position) -> dict[str, Any]:
    """The fields of a `Game` that follow from its position."""
    rules, exposed, stock = position.rules, position.exposed, position.stock
    return {
        "rules": rules_json(asdict(rules)),
        "table": {
            "pyramid": [
                "??" if card and rules.face_down and slot not in exposed else card
                for slot, card in enumerate(position.pyramid)
            ],
            "exposed": list(exposed),
            "stockCount": len(stock),
            "stockTop": stock[0] if stock and rules.stock_playable else "",
            "waste": position.waste,
            "passNumber": position.pass_number,
            "discardCount": position.discard_count,
        },
        "status": enum_json(position.status),
        "legalMoves": [move_json(move) for move in position.legal_moves],
        "score": position.score,
        "moveCount": position.move_count,
    }
