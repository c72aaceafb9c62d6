"""What the rules engine says that each reply of a numbered game must hold."""

from collections.abc import Iterator

from kingtut.contract.adapters.base import Json
from kingtut.contract.shapes import event_json, game_json, move_json, rules_from_json
from kingtut.contract.values import Tagged
from kingtut.rules.deals import deal
from kingtut.rules.events import Event
from kingtut.rules.layout import layout
from kingtut.rules.moves import Move
from kingtut.rules.play import play
from kingtut.rules.position import Position


def script(request: Json, moves: str, per_call: int) -> Iterator[tuple[str, Json, Json]]:
    """The method, request and expected reply of each call, written as in a case."""
    rules = rules_from_json(request["variant"], request.get("houseRules", {}))
    events: list[Event] = []
    position = deal(rules, number=int(request["number"]), events=events)
    slots = [{"row": r, "column": c, "coveredBy": list(by)} for r, c, by in layout(rules.rows)]
    at_deal = [event_json(event) | {"moveIndex": None} for event in events]
    yield "NewGame", request, _reply(position, at_deal) | {"slots": slots}

    line = [Move.parse(move) for move in moves.split()]
    for start in range(0, len(line), per_call):
        batch, happened = line[start : start + per_call], []
        for index, move in enumerate(batch):
            events = []
            position = play(position, move, events)
            happened += [event_json(event) | {"moveIndex": index} for event in events]
        expected = _reply(position, happened)
        expected["game"] |= {name: f"$game.{name}" for name in ("id", "variant", "deal")}
        yield "ApplyMoves", {"state": "$game.state", "moves": [*map(move_json, batch)]}, expected


def _reply(position: Position, events: list[Json]) -> Json:
    game = game_json(position)
    # The order among removals, and among one move's consequences, is the server's to choose.
    game["legalMoves"] = Tagged("any-order", game["legalMoves"])
    if not position.is_won:
        game["receipt"] = ""
    for event in events:
        if "revealed" in event:
            event["revealed"].setdefault("slot", None)
    return {"game": game, "events": Tagged("any-order", events)}
