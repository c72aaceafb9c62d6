"""The table of calls, which every transport serves."""

from collections.abc import Callable
from typing import Any, NamedTuple

from google.protobuf.descriptor import MethodDescriptor
from google.protobuf.message import DecodeError, Message
from google.protobuf.message_factory import GetMessageClass

from kingtut.api import dealing, extending, playing, solving
from kingtut.api.access import Access
from kingtut.api.config import Config
from kingtut.api.reading import invalid_request
from kingtut.api.search import Search
from kingtut.generated import game_service_pb2, solver_service_pb2
from kingtut.rules.errors import KingTutError, Reason
from kingtut.shapes import Json

MAX_REQUEST_BYTES = 256 * 1024

SERVICES = (
    game_service_pb2.DESCRIPTOR.services_by_name["GameService"],
    solver_service_pb2.DESCRIPTOR.services_by_name["SolverService"],
)

Handler = Callable[[Config, Any, str | None], Json | Search]

_HANDLERS: dict[str, tuple[Handler, Access]] = {
    "ListVariants": (playing.list_variants, Access.PUBLIC),
    "NewGame": (dealing.new_game, Access.API_KEY),
    "GetGame": (playing.get_game, Access.SEALED_STATE),
    "ApplyMoves": (playing.apply_moves, Access.SEALED_STATE),
    "ExtendGame": (extending.extend_game, Access.API_KEY),
    "Solve": (solving.solve, Access.API_KEY),
    "Hint": (solving.hint, Access.SEALED_STATE),
    "RateMoves": (solving.rate_moves, Access.API_KEY),
    "ReviewGame": (solving.review_game, Access.API_KEY),
    "RateDeal": (solving.rate_deal, Access.API_KEY),
}


class Call(NamedTuple):
    name: str
    method: MethodDescriptor
    request_type: type[Message]
    handle: Handler
    access: Access

    def parse(self, data: bytes) -> Message:
        """The request, from binary protobuf."""
        if len(data) > MAX_REQUEST_BYTES:
            raise request_too_large()
        try:
            return self.request_type.FromString(data)
        except DecodeError:
            raise invalid_request(f"The request is not a valid {self.name}Request.") from None


CALLS = tuple(
    Call(method.name, method, GetMessageClass(method.input_type), *_HANDLERS[method.name])
    for service in SERVICES
    for method in service.methods
)


def request_too_large() -> KingTutError:
    return KingTutError(
        Reason.REQUEST_TOO_LARGE, f"The request is over {MAX_REQUEST_BYTES // 1024} KiB."
    )
