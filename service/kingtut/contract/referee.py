"""What the rules engine says that each reply of a numbered game must hold."""

from collections.abc import Iterator

from kingtut.contract.values import Tagged
from kingtut.rules.deals import deal
from kingtut.rules.events import Event
from kingtut.rules.fields import json_name
from kingtut.rules.level import Level
from kingtut.rules.moves import Move
from kingtut.rules.play import play
from kingtut.rules.position import Position
from kingtut.rules.rule_set import RULE_FIELDS
from kingtut.shapes import Json, event_json, game_json, move_json, rules_from_json, slots_json

_SINCE_1_1 = ("x", "y", "points")
_LATER_RULES = [json_name(rule.name) for rule in RULE_FIELDS if rule.version > 1]
_ANY_SIZE = 2**31 - 1


def script(
    request: Json, moves: str, per_call: int, has_1_1: bool
) -> Iterator[tuple[str, Json, Json]]:
    """The method, request and expected reply of each call, written as in a case."""

    def expected_of(value: Json) -> Json:
        return {name: part for name, part in value.items() if has_1_1 or name not in _SINCE_1_1}

    def shown(events: list[Event], index: int | None) -> list[Json]:
        return [
            expected_of({"moveIndex": None, "points": None} | event_json(event, index, position))
            for event in events
        ]

    rules = rules_from_json(request["variant"], request.get("houseRules", {}))
    events: list[Event] = []
    position = deal(rules, number=int(request["number"]), events=events)
    slots = [*map(expected_of, _slots(rules.level))]
    yield "NewGame", request, _reply(position, shown(events, None)) | {"slots": slots}

    line = [Move.parse(move) for move in moves.split()]
    for start in range(0, len(line), per_call):
        batch, happened = line[start : start + per_call], []
        for index, move in enumerate(batch):
            events = []
            position = play(position, move, events)
            happened += shown(events, index)
        expected = _reply(position, happened)
        expected["game"] |= {name: f"$game.{name}" for name in ("id", "variant", "deal")}
        yield "ApplyMoves", {"state": "$game.state", "moves": [*map(move_json, batch)]}, expected


def _slots(level: Level) -> list[Json]:
    """A server may put a reserve and cells anywhere below the layout."""
    below = max(slot.y for slot in level.layout.slots) + 1
    anywhere = {"x": Tagged("between", [0, _ANY_SIZE]), "y": Tagged("between", [below, _ANY_SIZE])}
    return [slot | (anywhere if "kind" in slot else {"kind": None}) for slot in slots_json(level)]


def _reply(position: Position, events: list[Json]) -> Json:
    # What a game does not use must be absent, which a case writes as None.
    game: Json = {"progress": None, "loss": None} | game_json(position)
    game["rules"] = dict.fromkeys(_LATER_RULES) | game["rules"]
    game["table"].setdefault("piles", None)
    game["legalMoves"] = _legal_moves(game["legalMoves"])
    if not position.is_won:
        game["receipt"] = ""
    for event in events:
        if "revealed" in event:
            event["revealed"].setdefault("slot", None)
        if "removed" in event:
            event["removed"].setdefault("piles", None)
    # The order among one move's consequences is the server's to choose.
    return {"game": game, "events": Tagged("any-order", events)}


def _legal_moves(moves: list[Json]) -> Tagged:
    """The kinds come in their order. That among removals, or among stores, is the server's."""
    kinds: list[Json] = [{kind: {} for kind in move} for move in moves]
    exact = [{kind: {"piles": None} | places for kind, places in move.items()} for move in moves]
    return Tagged("all-of", [Tagged("any-order", exact), kinds])
