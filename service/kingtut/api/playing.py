"""ListVariants, GetGame and ApplyMoves."""

from kingtut.api.config import Config
from kingtut.api.reading import read_moves, read_state
from kingtut.api.views import add_events, rules_message, show_game, slot_messages
from kingtut.generated import game_service_pb2 as pb
from kingtut.rules.errors import KingTutError
from kingtut.rules.events import Event
from kingtut.rules.play import play
from kingtut.rules.variants import VARIANTS


def list_variants(
    config: Config, request: pb.ListVariantsRequest, tenant: str | None
) -> pb.ListVariantsResponse:
    return pb.ListVariantsResponse(
        variants=[
            pb.Variant(
                id=variant.id,
                name=variant.name,
                description=variant.description,
                rules=rules_message(variant.rules),
                slots=slot_messages(variant.rules.rows),
            )
            for variant in VARIANTS.values()
        ]
    )


def get_game(config: Config, request: pb.GetGameRequest, tenant: str | None) -> pb.GetGameResponse:
    ticket, position = read_state(config, request.state, tenant)
    reply = pb.GetGameResponse(slots=slot_messages(position.rules.rows))
    show_game(reply.game, config.keyring, ticket, position)
    return reply


def apply_moves(
    config: Config, request: pb.ApplyMovesRequest, tenant: str | None
) -> pb.ApplyMovesResponse:
    moves = read_moves(request.moves)
    events: list[Event] = []
    ticket, position = read_state(config, request.state, tenant, events)
    reply = pb.ApplyMovesResponse()
    shown = reply.events
    add_events(shown, events, None)
    for index, move in enumerate(moves):
        events = []
        try:
            position = play(position, move, events)
        except KingTutError as error:
            raise error.at_move(index) from None
        add_events(shown, events, index)
    show_game(reply.game, config.keyring, ticket, position)
    return reply
