"""From the engine's values to the messages of a reply. Only here is it decided what a player sees.

Merging serialised protobuf is far quicker than setting fields one by one, so the parts that recur
(rules and moves) are built once and kept as bytes.
"""

from collections.abc import Iterable
from dataclasses import asdict
from datetime import date
from functools import cache, lru_cache

from google.protobuf.internal.containers import RepeatedCompositeFieldContainer
from google.protobuf.json_format import MessageToDict

from kingtut.generated import game_pb2 as pb
from kingtut.rules.cards import NAMES
from kingtut.rules.events import Drawn, Event, Redealt, Removed, Revealed, RowCleared, Won
from kingtut.rules.layout import layout
from kingtut.rules.moves import Move
from kingtut.rules.position import Position
from kingtut.rules.variants import VARIANTS, Rules
from kingtut.trust import receipts
from kingtut.trust.keys import Keyring
from kingtut.trust.sealing import seal
from kingtut.trust.tickets import Ticket

_EVENT_FIELDS = {
    Drawn: "drawn",
    Redealt: "redealt",
    Removed: "removed",
    Revealed: "revealed",
    RowCleared: "row_cleared",
    Won: "won",
}


def show_game(game: pb.Game, keyring: Keyring, ticket: Ticket, position: Position) -> None:
    """Fill in `game`."""
    terms = _terms(
        ticket.variant, position.rules, ticket.assistance, ticket.deal_kind, ticket.difficulty
    )
    game.MergeFromString(terms + b"".join(map(_legal_move, position.legal_moves)))
    game.status = position.status  # type: ignore[assignment]
    game.score = position.score
    game.move_count = position.move_count
    game.player_id = ticket.player_id
    if ticket.deal_kind == pb.DEAL_KIND_NUMBERED:
        game.deal.number = str(ticket.deal_number)
    elif ticket.deal_kind == pb.DEAL_KIND_DAILY:
        game.deal.date = date.fromordinal(ticket.deal_number).isoformat()
    _show_table(game.table, position)
    if not ticket.game_id:
        game.state.position.CopyFrom(_open_position(ticket.variant, position))
        return
    game.id = ticket.game_id.hex()
    game.state.sealed = seal(keyring, ticket, position)
    if position.is_won and ticket.deal_kind != pb.DEAL_KIND_DECK:
        game.receipt = receipts.sign(keyring, _claims(ticket, game))


def _show_table(table: pb.Table, position: Position) -> None:
    rules, _, talon, cursor, pass_number, _ = position
    pyramid, exposed = position.pyramid, position.exposed
    if rules.face_down:
        pyramid = [c if not c or slot in exposed else "??" for slot, c in enumerate(pyramid)]
    table.pyramid.extend(pyramid)
    table.exposed.extend(exposed)
    table.waste.extend(position.waste)
    table.stock_count = len(talon) - cursor
    if rules.stock_playable and cursor < len(talon):
        table.stock_top = NAMES[talon[cursor]]
    table.pass_number = pass_number
    table.discard_count = position.discard_count


def _open_position(variant: str, position: Position) -> pb.Position:
    usual = asdict(VARIANTS[variant].rules)
    changed = {
        name: value for name, value in asdict(position.rules).items() if value != usual[name]
    }
    return pb.Position(
        variant=variant,
        house_rules=pb.Rules(**changed) if changed else None,
        pyramid=position.pyramid,
        stock=position.stock,
        waste=position.waste,
        pass_number=position.pass_number,
        move_count=position.move_count,
    )


def _claims(ticket: Ticket, game: pb.Game) -> dict[str, object]:
    """A receipt states the game in the words of the REST reply."""
    shown = MessageToDict(game, always_print_fields_with_no_presence=True)
    names = {"sub": ticket.player_id, "tenant": ticket.tenant}
    return {
        "iss": "kingtut",
        "jti": game.id,
        **{claim: name for claim, name in names.items() if name},
        **{k: shown[k] for k in ("variant", "rules", "deal", "assistance", "score", "moveCount")},
        "dealtAt": ticket.dealt_at,
    }


@lru_cache(maxsize=256)
def _terms(variant: str, rules: Rules, assistance: int, kind: int, difficulty: int) -> bytes:
    return pb.Game(
        variant=variant,
        rules=rules_message(rules),
        assistance=pb.Assistance.ValueType(assistance),
        deal=pb.Deal(
            kind=pb.DealKind.ValueType(kind), difficulty=pb.Difficulty.ValueType(difficulty)
        ),
    ).SerializeToString()


def rules_message(rules: Rules) -> pb.Rules:
    return pb.Rules(**asdict(rules))


@cache
def slot_messages(rows: int) -> tuple[pb.Slot, ...]:
    return tuple(pb.Slot(**slot._asdict()) for slot in layout(rows))


def move_message(move: Move) -> pb.Move:
    if move.kind == "remove":
        return pb.Move(remove=pb.Remove(slots=move.slots, waste=move.waste, stock=move.stock))
    return pb.Move(draw=pb.Draw()) if move.kind == "draw" else pb.Move(redeal=pb.Redeal())


@cache
def _legal_move(move: Move) -> bytes:
    return pb.Game(legal_moves=[move_message(move)]).SerializeToString()


def add_events(
    target: RepeatedCompositeFieldContainer[pb.Event], events: Iterable[Event], index: int | None
) -> None:
    """Append the events of the move at `index`, or with None those of the deal."""
    for event in events:
        fields = {name: getattr(event, name) for name in event.__match_args__}
        target.add(move_index=index, **{_EVENT_FIELDS[type(event)]: fields})
