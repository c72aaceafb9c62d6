"""From the engine's values to the messages of a reply. Only here is it decided what a player sees.

Serialised protobuf messages merge when joined end to end, and parsing them is far quicker than
setting fields from Python. So the parts that recur are serialised once, and kept as bytes.
"""

from collections.abc import Iterable
from dataclasses import asdict
from datetime import date
from functools import cache, lru_cache
from typing import Any

from google.protobuf.internal.containers import RepeatedCompositeFieldContainer
from google.protobuf.json_format import MessageToDict

from kingtut.generated import game_pb2 as pb
from kingtut.rules.cards import NAMES
from kingtut.rules.events import Drawn, Event, Redealt, Removed, Revealed, RowCleared, Won
from kingtut.rules.layout import layout
from kingtut.rules.moves import Move
from kingtut.rules.position import Position, Status
from kingtut.rules.variants import VARIANTS, Rules
from kingtut.trust import receipts
from kingtut.trust.keys import Keyring
from kingtut.trust.sealing import seal
from kingtut.trust.tickets import Ticket

_FACE_DOWN = 255
_SLOT_CARDS = {
    code: pb.Table(pyramid=[name]).SerializeToString()
    for code, name in (*enumerate(NAMES), (_FACE_DOWN, "??"))
}
_WASTE_CARDS = [pb.Table(waste=[name]).SerializeToString() for name in NAMES]


def show_game(game: pb.Game, keyring: Keyring, ticket: Ticket, position: Position) -> None:
    """Fill in `game`."""
    variant, assistance, kind, number, difficulty, game_id, _, _, player_id = ticket
    status = position.status
    terms = _terms(variant, position.rules, assistance, kind, difficulty, status)
    game.MergeFromString(terms + b"".join(map(_legal_move, position.legal_moves)))
    game.table.MergeFromString(_table(position))
    game.score = position.score
    game.move_count = position.move_count
    if player_id:
        game.player_id = player_id
    if kind == pb.DEAL_KIND_NUMBERED:
        game.deal.number = str(number)
    elif kind == pb.DEAL_KIND_DAILY:
        game.deal.date = date.fromordinal(number).isoformat()
    if not game_id:
        game.state.position.CopyFrom(_open_position(variant, position))
        return
    game.id = game_id.hex()
    game.state.sealed = seal(keyring, ticket, position)
    if status is Status.WON and kind != pb.DEAL_KIND_DECK:
        game.receipt = receipts.sign(keyring, _claims(ticket, game))


def _table(position: Position) -> bytes:
    rules, slots, talon, cursor, pass_number, _ = position
    exposed, stock_count = position.exposed, len(talon) - cursor
    if rules.face_down:
        slots = bytes(c if not c or slot in exposed else _FACE_DOWN for slot, c in enumerate(slots))
    stock_top = talon[cursor] if rules.stock_playable and stock_count else 0
    return b"".join(
        [
            *map(_SLOT_CARDS.__getitem__, slots),
            *map(_WASTE_CARDS.__getitem__, talon[:cursor]),
            _exposed(exposed),
            _piles(stock_count, stock_top, pass_number, position.discard_count),
        ]
    )


@lru_cache(maxsize=2048)
def _exposed(slots: tuple[int, ...]) -> bytes:
    return pb.Table(exposed=slots).SerializeToString()


@lru_cache(maxsize=2048)
def _piles(stock_count: int, stock_top: int, pass_number: int, discard_count: int) -> bytes:
    return pb.Table(
        stock_count=stock_count,
        stock_top=NAMES[stock_top],
        pass_number=pass_number,
        discard_count=discard_count,
    ).SerializeToString()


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
def _terms(
    variant: str, rules: Rules, assistance: int, kind: int, difficulty: int, status: int
) -> bytes:
    return pb.Game(
        variant=variant,
        rules=rules_message(rules),
        status=pb.Status.ValueType(status),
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
        message = target.add()
        if index is not None:
            message.move_index = index
        match event:
            case Drawn():
                message.drawn.cards.extend(event.cards)
            case Removed():
                message.MergeFromString(
                    _removed_from(event.slots, event.waste, event.stock, event.automatic)
                )
                message.removed.cards.extend(event.cards)
            case _:
                message.MergeFromString(_plain_event(event))


@cache
def _removed_from(slots: tuple[int, ...], waste: bool, stock: bool, automatic: bool) -> bytes:
    removed = pb.Removed(slots=slots, waste=waste, stock=stock, automatic=automatic)
    return pb.Event(removed=removed).SerializeToString()


@cache
def _plain_event(event: Redealt | Revealed | RowCleared | Won) -> bytes:
    name = {Redealt: "redealt", Revealed: "revealed", RowCleared: "row_cleared", Won: "won"}
    fields: dict[str, Any] = {name[type(event)]: asdict(event)}
    return pb.Event(**fields).SerializeToString()
