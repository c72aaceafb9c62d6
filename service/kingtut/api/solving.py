"""SolverService. Each call checks its request at once, and leaves the search for the pool."""

from kingtut import solver
from kingtut.api.config import Config
from kingtut.api.pool import Search
from kingtut.api.reading import check_enum, invalid_request, read_moves, read_state
from kingtut.api.views import move_message
from kingtut.generated import solver_service_pb2 as pb
from kingtut.generated.game_pb2 import ASSISTANCE_FULL, ASSISTANCE_HINTS, Assistance
from kingtut.rules.errors import KingTutError
from kingtut.rules.play import replay
from kingtut.trust.tickets import Ticket

_DEFAULT_SECONDS = 2.0
# A hint is budgeted in nodes so that it repeats. This only stops one on a stalled machine.
_HINT_SECONDS = 30.0


def solve(config: Config, request: pb.SolveRequest, tenant: str | None) -> Search:
    check_enum("goal", pb.Goal.DESCRIPTOR, request.goal)
    seconds = _seconds(config, request)
    ticket, position = read_state(config, request.state, tenant)
    _require(ticket, ASSISTANCE_FULL, "Solve")

    def search(budget: solver.Budget) -> pb.SolveResponse:
        found = solver.solve(position, solver.Goal(request.goal or pb.GOAL_WIN), budget)
        return pb.SolveResponse(
            verdict=pb.Verdict.ValueType(found.verdict),
            moves=map(move_message, found.moves),
            score=found.score,
            optimal=found.optimal,
        )

    return Search(seconds, search)


def hint(config: Config, request: pb.HintRequest, tenant: str | None) -> Search:
    ticket, position = read_state(config, request.state, tenant)
    _require(ticket, ASSISTANCE_HINTS, "Hint")

    def search(budget: solver.Budget) -> pb.HintResponse:
        found = solver.hint(position, see_all=ticket.assistance == ASSISTANCE_FULL, budget=budget)
        return pb.HintResponse(
            move=move_message(found.move) if found.move else None,
            reason=pb.HintReason.ValueType(found.reason),
        )

    return Search(_HINT_SECONDS, search)


def rate_moves(config: Config, request: pb.RateMovesRequest, tenant: str | None) -> Search:
    seconds = _seconds(config, request)
    ticket, position = read_state(config, request.state, tenant)
    _require(ticket, ASSISTANCE_FULL, "RateMoves")

    def search(budget: solver.Budget) -> pb.RateMovesResponse:
        return pb.RateMovesResponse(
            ratings=[
                pb.Rating(move=move_message(each.move), verdict=pb.Verdict.ValueType(each.verdict))
                for each in solver.rate_moves(position, budget)
            ]
        )

    return Search(seconds, search)


def review_game(config: Config, request: pb.ReviewGameRequest, tenant: str | None) -> Search:
    seconds = _seconds(config, request)
    moves = read_moves(request.moves)
    ticket, position = read_state(config, request.state, tenant)
    _require(ticket, ASSISTANCE_FULL, "ReviewGame")
    # An illegal move is refused as such even when the pool is full.
    replay(position, moves)

    def search(budget: solver.Budget) -> pb.ReviewGameResponse:
        found = solver.review(position, moves, budget)
        return pb.ReviewGameResponse(
            verdict=pb.Verdict.ValueType(found.verdict),
            losing_move_index=found.losing_move_index,
            better_move=move_message(found.better_move) if found.better_move else None,
            complete=found.complete,
        )

    return Search(seconds, search)


def _seconds(
    config: Config, request: pb.SolveRequest | pb.RateMovesRequest | pb.ReviewGameRequest
) -> float:
    limit = request.time_limit
    if limit.seconds < 0 or limit.nanos < 0:
        raise invalid_request("time_limit cannot be negative.")
    return min(limit.seconds + limit.nanos / 1e9 or _DEFAULT_SECONDS, config.max_time_limit)


def _require(ticket: Ticket, needed: Assistance.ValueType, call: str) -> None:
    if ticket.assistance < needed:
        dealt = Assistance.Name(Assistance.ValueType(ticket.assistance))
        raise KingTutError(
            "ASSISTANCE_NOT_ALLOWED",
            f"{call} is not allowed in a game dealt with {dealt}. "
            f"Deal with `assistance` set to {Assistance.Name(needed)}, or with `open`.",
        )
