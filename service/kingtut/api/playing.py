"""ListVariants, GetGame and ApplyMoves."""

from kingtut.api import replies
from kingtut.api.config import Config
from kingtut.api.reading import read_moves, read_state
from kingtut.api.replies import Json
from kingtut.api.timing import check_in_time, now_ms
from kingtut.generated import game_service_pb2 as pb
from kingtut.rules.errors import KingTutError
from kingtut.rules.events import Event
from kingtut.rules.play import play
from kingtut.rules.variants import ALL_VARIANTS, VARIANTS


def list_variants(config: Config, request: pb.ListVariantsRequest, tenant: str | None) -> Json:
    return replies.variant_list((ALL_VARIANTS if request.all else VARIANTS).values())


def get_game(config: Config, request: pb.GetGameRequest, tenant: str | None) -> Json:
    ticket, position = read_state(config, request.state, tenant)
    shown = replies.game(config.keyring, ticket, position, now_ms(config))
    return replies.loaded_game(shown, position.rules)


def apply_moves(config: Config, request: pb.ApplyMovesRequest, tenant: str | None) -> Json:
    moves = read_moves(request.moves)
    events: list[Event] = []
    ticket, position = read_state(config, request.state, tenant, events)
    now = now_ms(config)
    if moves and not position.loss:
        check_in_time(ticket.clock, now)
    told = [replies.event(each, None) for each in events]
    for index, move in enumerate(moves):
        events = []
        try:
            position = play(position, move, events)
        except KingTutError as error:
            raise error.at_move(index) from None
        for each in events:
            told.append(replies.event(each, index))
    if moves and position.is_won:
        config.count_game("won", ticket.variant)
    return replies.moves_made(replies.game(config.keyring, ticket, position, now), told)
