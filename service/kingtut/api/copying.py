"""`same_deal_as`: a new game with the cards of another."""

from collections import Counter

from kingtut.api.access import require_dealing_tenant
from kingtut.api.config import Config
from kingtut.api.reading import invalid_request
from kingtut.generated.game_pb2 import Assistance
from kingtut.generated.game_service_pb2 import NewGameRequest
from kingtut.rules.cards import FULL_DECK, MAX_CARDS
from kingtut.rules.errors import InvalidError, Reason
from kingtut.rules.legality import unknown_cards_refused
from kingtut.rules.position import Position
from kingtut.trust.sealing import unseal
from kingtut.trust.tickets import Ticket, new_game_id

_FIELDS_OF_A_COPY = ("same_deal_as", "player_id", "time_allowed", "assistance")


def copy_ticket(config: Config, request: NewGameRequest, tenant: str) -> tuple[Ticket, Position]:
    """The ticket for a copy of `same_deal_as`, and its opening position."""
    for field, _ in request.ListFields():
        if field.name not in _FIELDS_OF_A_COPY:
            raise invalid_request(
                "Only player_id, time_allowed and assistance go with same_deal_as, "
                f"not {field.name}: a copy takes all else from its original.",
                field="sameDealAs",
            )
    if request.same_deal_as.WhichOneof("form") != "sealed":
        given = request.same_deal_as.position
        if "??" in " ".join(given.pyramid[:MAX_CARDS] + given.stock[:MAX_CARDS]):
            raise unknown_cards_refused()
        raise invalid_request(
            "same_deal_as takes a sealed state: the `state` of a game that was not dealt open.",
            field="sameDealAs",
        )
    ticket, position = unseal(config.keyring, request.same_deal_as.sealed)
    assistance = request.assistance or ticket.assistance
    if assistance > ticket.assistance:
        raise invalid_request(
            "A copy cannot have more help than its original, "
            f"which has {Assistance.Name(Assistance.ValueType(ticket.assistance))}.",
            field="sameDealAs",
        )
    if assistance < ticket.assistance:
        # The original's help may have shown the way to win the copy.
        require_dealing_tenant(config, ticket, tenant, "A copy with lower assistance")
    # Anyone may play a game that has no tenant, but its copy would bear a tenant's name.
    if ticket.tenant != tenant:
        raise InvalidError(Reason.INVALID_STATE, "Only the tenant that dealt a game may copy it.")
    if position.move_count:
        raise invalid_request(
            "same_deal_as takes a state in which no move has been made.", field="sameDealAs"
        )
    copy = ticket._replace(
        game_id=new_game_id(config.chance()),
        assistance=assistance,
        player_id=request.player_id,
        copy_of=ticket.copy_of or ticket.game_id,
    )
    return copy, position


def deck_of(opening: Position) -> bytes:
    """A deck that is laid out as this position, in which no move has been made.

    The cards that it lacks are kings that `auto_kings` took from the slots and from the top of the
    stock. They go back, so that a copy's deal has its events. A state does not say which suit was
    where, so they go back in the order of the suits.
    """
    present = Counter(opening.slots + opening.talon)
    kings = (Counter(FULL_DECK * opening.rules.decks) - present).elements()
    slots = bytes(card or next(kings) for card in opening.slots[: opening.rules.level.cells.start])
    return slots + bytes(kings) + opening.talon
