"""The engine's values in the shape of the API's JSON, and back.

The server's replies, the referee of `kingtut check` and `kingtut play` all use these. Some shapes
are cached and shared, so never change one in place.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import asdict, is_dataclass
from enum import Enum
from functools import cache, lru_cache
from typing import Any

from kingtut.rules.challenge import Challenge, Progress, Target
from kingtut.rules.events import (
    Drawn,
    Event,
    Redealt,
    Removed,
    Revealed,
    RowCleared,
    Stored,
    points_of,
)
from kingtut.rules.fields import RuleField, declared, json_name, parts_in_use
from kingtut.rules.level import Level
from kingtut.rules.moves import DRAW, REDEAL, Kind, Move, taking
from kingtut.rules.position import Position
from kingtut.rules.rule_set import RULE_FIELDS, Rules, values_in_use
from kingtut.rules.scoring import Scoring
from kingtut.rules.sight import table_of
from kingtut.rules.variants import find_variant

Json = dict[str, Any]

_NO_ROW = -1
_TAKING_KINDS: tuple[Kind, ...] = ("remove", "store")


def present(**fields: Any) -> Json:
    """These fields, less those that are None."""
    return {name: value for name, value in fields.items() if value is not None}


@lru_cache(maxsize=None, typed=True)  # Members of two enums are equal if their numbers are.
def enum_json(value: Enum) -> str:
    words = re.findall("[A-Z][a-z]+", type(value).__name__)
    return "_".join([*words, value.name]).upper()


def game_json(position: Position) -> Json:
    """The fields of a `Game` that follow from its position."""
    return play_json(position) | challenge_json(position)


def play_json(position: Position) -> Json:
    """Those of them that every game has."""
    return {
        "rules": rules_json(position.rules),
        "table": _table_json(position),
        "status": enum_json(position.status),
        "legalMoves": [move_json(move) for move in position.legal_moves],
        "score": position.score,
        "moveCount": position.move_count,
    }


def challenge_json(position: Position) -> Json:
    """Those of them that only a game with a challenge has."""
    game: Json = {}
    if progress := position.progress:
        game["progress"] = _progress_json(progress)
    if loss := position.loss:
        game["loss"] = enum_json(loss)
    return game


def _table_json(position: Position) -> Json:
    seen = table_of(position)
    table = {
        "pyramid": seen.pyramid,
        "exposed": list(seen.exposed),
        "stockCount": seen.stock_count,
        "stockTop": seen.stock_top,
        "waste": seen.waste,
        "passNumber": seen.pass_number,
        "discardCount": seen.discard_count,
    }
    if seen.piles:
        table["piles"] = piles_json(seen.piles)
    return table


def piles_json(piles: list[list[str]]) -> list[Json]:
    return [{"cards": cards} for cards in piles]


def _progress_json(progress: Progress) -> Json:
    cards, score = _target_json(progress.cards), _target_json(progress.score)
    return present(cards=cards, score=score, movesLeft=progress.moves_left)


def _target_json(target: Target | None) -> Json | None:
    if target is None:
        return None
    return {"reached": target.reached, "needed": target.needed, "met": target.met}


@lru_cache(maxsize=64)
def slots_json(level: Level) -> list[Json]:
    in_layout = [
        {"row": row, "column": column, "coveredBy": list(covered_by), "x": x, "y": y}
        for row, column, covered_by, x, y in level.layout.slots
    ]
    at_the_side = [
        {"row": _NO_ROW, "column": column, "coveredBy": [], "x": x, "y": y, "kind": enum_json(kind)}
        for kind, column, x, y in level.side_slots
    ]
    return in_layout + at_the_side


def event_json(event: Event, move_index: int | None, later: Position) -> Json:
    """An event of the move at `move_index`, or with None of the deal, that led to `later`."""
    shown: Json = {} if move_index is None else {"moveIndex": move_index}
    if isinstance(event, Drawn):
        shown["drawn"] = {"cards": list(event.cards)}
    elif isinstance(event, Removed):
        places = _places_json(event)
        shown["removed"] = {"cards": list(event.cards), **places, "automatic": event.automatic}
    elif isinstance(event, Revealed):
        card, slot = event.card, event.slot
        shown["revealed"] = {"card": card} if slot is None else {"card": card, "slot": slot}
    elif isinstance(event, Stored):
        source = _places_json(event.source)
        shown["stored"] = {"card": event.card, "source": source, "slot": event.slot}
    elif isinstance(event, RowCleared):
        shown["rowCleared"] = {"row": event.row}
    else:
        shown["redealt" if isinstance(event, Redealt) else "won"] = {}
    if points := points_of(event, later):
        shown["points"] = points
    return shown


@cache
def move_json(move: Move) -> Json:
    return {move.kind: _places_json(move) if move.kind in _TAKING_KINDS else {}}


def _places_json(taken: Move | Removed) -> Json:
    places: Json = {"slots": list(taken.slots), "waste": taken.waste, "stock": taken.stock}
    if taken.piles:
        places["piles"] = list(taken.piles)
    return places


def move_from_json(move: Json) -> Move:
    for kind in _TAKING_KINDS:
        if places := move.get(kind):
            piles = places.get("piles", ())
            return taking(kind, places["slots"], places["waste"], places["stock"], piles)
    return DRAW if "draw" in move else REDEAL


@lru_cache(maxsize=256)
def rules_json(rules: Rules) -> Json:
    return house_rules_json(values_in_use(rules))


def house_rules_json(values: Mapping[str, Any]) -> Json:
    """Rule values, given by their names in Python. A rule that is None is left out."""
    return present(**{json_name(name): _value_json(value) for name, value in values.items()})


def _value_json(value: Any) -> Any:
    if isinstance(value, Challenge):
        value = asdict(value)
    elif isinstance(value, Scoring):
        value = parts_in_use(value)
    if isinstance(value, tuple):
        return list(value)
    if isinstance(value, Mapping):
        return house_rules_json(value)
    return enum_json(value) if isinstance(value, Enum) else value


def rules_from_json(variant: str, values: Json) -> Rules:
    """A variant's rules under these values. Rules that a later server adds are passed over."""
    return find_variant(variant).rules.with_house_rules(**_known_values(RULE_FIELDS, values))


def _known_values(fields: Iterable[RuleField], values: Json) -> dict[str, Any]:
    known: dict[str, Any] = {}
    for field in fields:
        value = values.get(json_name(field.name))
        if isinstance(value, dict) and is_dataclass(field.kind):
            known[field.name] = _known_values(declared(field.kind), value)
        elif isinstance(value, str) and issubclass(field.kind, Enum):
            known[field.name] = {enum_json(each): each for each in field.kind}.get(value, value)
        elif value is not None:
            known[field.name] = value
    return known
