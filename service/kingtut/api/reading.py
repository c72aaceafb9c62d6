"""From the messages of a request to the engine's values."""

from collections.abc import Sequence
from typing import Any

from google.protobuf.descriptor import EnumDescriptor
from google.protobuf.message import Message
from google.protobuf.unknown_fields import UnknownFieldSet

from kingtut.api.access import check_tenant, key_required
from kingtut.api.config import Config
from kingtut.generated import game_pb2 as pb
from kingtut.rules.errors import InvalidError, Reason
from kingtut.rules.events import Event
from kingtut.rules.fields import MAX_LIST_LENGTH, invalid_rules
from kingtut.rules.legality import game_over, kind_needed, wrong_card_count
from kingtut.rules.moves import DRAW, MAX_CARDS_IN_REMOVAL, REDEAL, Move, taking
from kingtut.rules.partly_known import PartlyKnown, partly_known
from kingtut.rules.places import MAX_PILES
from kingtut.rules.position import Position
from kingtut.rules.rule_set import RULE_FIELDS, Rules
from kingtut.rules.setup import setup
from kingtut.rules.variants import Variant, find_variant
from kingtut.trust.sealing import unseal
from kingtut.trust.tickets import Ticket

MAX_MOVES_IN_CALL = 2000

_MAX_RULES_BYTES = 1024
"""Far more than the known rules take, less the layout. To name an unknown one is to copy all."""
_RULE_KINDS = {field.name: field.kind for field in RULE_FIELDS}


def invalid_request(message: str, player_message: str = "", **metadata: str) -> InvalidError:
    return InvalidError(
        Reason.INVALID_REQUEST, message, metadata=metadata, player_message=player_message
    )


def check_enum(field: str, enum: EnumDescriptor, number: int) -> None:
    if number not in enum.values_by_number:
        raise invalid_request(
            f"{number} is not a value of {field}. The values are {', '.join(enum.values_by_name)}."
        )


def read_rules(variant_id: str, house_rules: pb.Rules) -> tuple[Variant, Rules]:
    scoring = house_rules.scoring
    if (longest := max(len(scoring.rows), len(scoring.win))) > MAX_LIST_LENGTH:
        raise invalid_rules(
            f"A scoring's list takes up to {MAX_LIST_LENGTH} values, not {longest:,}.",
            field="scoring",
        )
    if house_rules.ByteSize() - len(house_rules.layout.encode()) > _MAX_RULES_BYTES:
        raise invalid_request("The house rules are full of field numbers that no house rule has.")
    overrides = _read_values(house_rules)
    variant = find_variant(variant_id)
    return variant, variant.rules.with_house_rules(**overrides)


def _read_values(message: Message) -> dict[str, Any]:
    """The fields that are set in house rules, or in a rule that has parts."""
    if unknown := UnknownFieldSet(message):
        raise invalid_request(f"No house rule has field number {unknown[0].field_number}.")
    values: dict[str, Any] = {}
    for field, value in message.ListFields():
        if field.message_type:
            values[field.name] = _read_values(value)
        elif field.is_repeated:
            values[field.name] = tuple(value)
        elif not field.enum_type:
            values[field.name] = value
        elif value:
            check_enum(field.name, field.enum_type, value)
            values[field.name] = _RULE_KINDS[field.name](value)
    return values


def read_state(
    config: Config, state: pb.GameState, tenant: str | None, events: list[Event] | None = None
) -> tuple[Ticket, Position]:
    """Open a state. Kings that `auto_kings` takes from an open position are added to `events`."""
    form = state.WhichOneof("form")
    if form == "sealed":
        ticket, position = unseal(config.keyring, state.sealed)
        check_tenant(ticket, tenant)
        return ticket, position
    if form is None and tenant is not None:
        raise invalid_request("The request needs a state: the `state` of the game's latest reply.")
    ticket, fields = _read_open(state.position, tenant)
    position = setup(**fields, events=events)
    if removed := state.position.removed:
        partly_known(**fields, removed=removed)  # It refuses a list that contradicts the table.
    return ticket, position


def read_partly_known_state(
    config: Config, state: pb.GameState, tenant: str | None
) -> tuple[Ticket, Position | PartlyKnown]:
    """Open a state in which cards may be "??". It is a plain position if none is."""
    if not state.HasField("position"):
        return read_state(config, state, tenant)
    ticket, fields = _read_open(state.position, tenant)
    known = partly_known(**fields, removed=state.position.removed)
    return ticket, known if known.unseen else known.position


def _read_open(given: pb.Position, tenant: str | None) -> tuple[Ticket, dict[str, Any]]:
    """An open position's ticket, and the arguments that `setup` and `partly_known` share."""
    if tenant is None:
        raise key_required()
    variant, rules = read_rules(given.variant, given.house_rules)
    return Ticket(variant.id, pb.ASSISTANCE_FULL, pb.DEAL_KIND_POSITION), {
        "rules": rules,
        "pyramid": given.pyramid,
        "stock": given.stock,
        "waste": given.waste,
        "piles": [pile.cards for pile in given.piles[: MAX_PILES + 1]],
        "pass_number": given.pass_number or 1,
        "move_count": given.move_count,
    }


def check_move_count(moves: Sequence[pb.Move]) -> None:
    if len(moves) > MAX_MOVES_IN_CALL:
        raise InvalidError(
            Reason.TOO_MANY_MOVES,
            f"A call takes up to {MAX_MOVES_IN_CALL:,} moves, not {len(moves):,}.",
        )


def read_move(move: pb.Move, position: Position) -> Move:
    """The move that is to be made in `position`."""
    kind = move.WhichOneof("kind")
    if kind == "draw":
        return DRAW
    if kind == "redeal":
        return REDEAL
    places = move.store if kind == "store" else move.remove
    slots, piles = places.slots, places.piles
    # The engine would refuse more cards too, but only after a huge list had been copied.
    if kind and len(slots) + len(piles) <= MAX_CARDS_IN_REMOVAL:
        return taking(kind, slots[:], places.waste, places.stock, piles[:])
    if position.is_over:  # As in the engine, this counts before the move's form.
        raise game_over(position)
    if kind is None:
        raise kind_needed()
    raise wrong_card_count(kind, len(slots) + len(piles) + places.waste + places.stock)
