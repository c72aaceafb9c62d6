"""ListVariants, GetGame and ApplyMoves."""

from collections.abc import Sequence

from kingtut.api import replies
from kingtut.api.config import Config
from kingtut.api.judging import is_lost_on_time, judge
from kingtut.api.reading import check_move_count, invalid_request, read_move, read_state
from kingtut.api.timing import now_ms
from kingtut.generated import game_pb2
from kingtut.generated import game_service_pb2 as pb
from kingtut.rules.errors import IllegalMoveError, KingTutError, Reason
from kingtut.rules.events import Event
from kingtut.rules.moves import Move
from kingtut.rules.play import play
from kingtut.rules.position import Position
from kingtut.rules.variants import variants_for
from kingtut.shapes import Json

MAX_RULES_KNOWN = 100


def list_variants(config: Config, request: pb.ListVariantsRequest, tenant: str | None) -> Json:
    if len(request.rules_known) > MAX_RULES_KNOWN:
        raise invalid_request(f"rules_known takes up to {MAX_RULES_KNOWN} names.")
    known = [*request.rules_known, "layout"] if request.all else request.rules_known
    return replies.variant_list(variants_for(known).values())


def get_game(config: Config, request: pb.GetGameRequest, tenant: str | None) -> Json:
    ticket, position = read_state(config, request.state, tenant)
    return replies.loaded_game(judge(config.keyring, ticket, position, now_ms(config)))


def apply_moves(config: Config, request: pb.ApplyMovesRequest, tenant: str | None) -> Json:
    moves = request.moves
    check_move_count(moves)
    at_setup: list[Event] = []
    ticket, position = read_state(config, request.state, tenant, at_setup)
    now = now_ms(config)
    if moves and is_lost_on_time(ticket, position, now):
        raise IllegalMoveError(Reason.TIME_UP, "The time is up.", move_index=0)
    position, _, events = play_in_turn(position, moves)
    if moves and position.is_won:
        config.count_game("won", ticket.variant)
    return replies.moves_made(judge(config.keyring, ticket, position, now), at_setup, events)


def play_in_turn(
    position: Position, messages: Sequence[game_pb2.Move]
) -> tuple[Position, list[Move], list[list[Event]]]:
    """The position after a request's moves, those moves, and the events of each.

    A move is read only when its turn comes, so the first fault counts, malformed or illegal.
    """
    moves: list[Move] = []
    events: list[list[Event]] = []
    for index, message in enumerate(messages[:]):  # A list is faster to walk than protobuf's own.
        happened: list[Event] = []
        try:
            move = read_move(message, position)
            position = play(position, move, happened)
        except KingTutError as error:
            raise error.at_move(index) from None
        moves.append(move)
        events.append(happened)
    return position, moves, events
