"""What the rules engine says that each reply of a numbered game must hold."""

from collections.abc import Iterator

from kingtut.contract.values import Tagged
from kingtut.rules.deals import deal
from kingtut.rules.events import Event
from kingtut.rules.moves import Move
from kingtut.rules.play import play
from kingtut.rules.position import Position
from kingtut.shapes import Json, event_json, game_json, move_json, rules_from_json, slots_json

_SINCE_1_1 = ("x", "y", "points")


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
    slots = [*map(expected_of, slots_json(rules.level))]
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


def _reply(position: Position, events: list[Json]) -> Json:
    # What a game does not use must be absent, which a case writes as None.
    game: Json = {"progress": None, "loss": None} | game_json(position)
    game["rules"] = {"layout": None, "challenge": None} | game["rules"]
    # The order among removals, and among one move's consequences, is the server's to choose.
    game["legalMoves"] = Tagged("any-order", game["legalMoves"])
    if not position.is_won:
        game["receipt"] = ""
    for event in events:
        if "revealed" in event:
            event["revealed"].setdefault("slot", None)
    return {"game": game, "events": Tagged("any-order", events)}
