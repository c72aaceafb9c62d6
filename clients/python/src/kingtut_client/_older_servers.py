"""What the replies of a 1.0 server lack."""

from collections.abc import Sequence

import grpc

from kingtut_client._errors import KingTutError
from kingtut_client.generated.game_pb2 import Game, Slot
from kingtut_client.generated.game_service_pb2 import NewGameRequest


def with_coordinates(slots: Sequence[Slot]) -> Sequence[Slot]:
    """Sets a missing `x` and `y`. A 1.0 server has only plain pyramids, so rows decide them."""
    bottom_row = max((slot.row for slot in slots), default=0)
    for slot in slots:
        if not slot.HasField("x"):
            slot.x, slot.y = bottom_row - slot.row + 2 * slot.column, slot.row
    return slots


def check_dealt_as_asked(request: NewGameRequest, game: Game) -> None:
    """A 1.0 server skips the fields that it does not know, and deals an ordinary game."""
    lacks_clock = request.HasField("time_allowed") and not game.HasField("clock")
    is_no_copy = request.HasField("same_deal_as") and not game.deal.copy_of
    if lacks_clock or is_no_copy:
        message = "time_allowed and same_deal_as need a server of version 1.1 or later."
        raise KingTutError(grpc.StatusCode.UNIMPLEMENTED, "", message)
