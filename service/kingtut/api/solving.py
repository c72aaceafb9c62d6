"""SolverService. Each call checks its request at once, and leaves the search for the pool."""

from collections.abc import Callable
from datetime import date
from typing import TypeVar

from kingtut import solver
from kingtut.api import partial, replies
from kingtut.api.access import require_dealing_tenant
from kingtut.api.config import Config
from kingtut.api.playing import play_in_turn
from kingtut.api.reading import (
    check_enum,
    check_move_count,
    invalid_request,
    read_partly_known_state,
    read_state,
)
from kingtut.api.search import Owner, Search
from kingtut.api.timing import has_ended
from kingtut.generated import solver_service_pb2 as pb
from kingtut.generated.game_pb2 import (
    ASSISTANCE_FULL,
    ASSISTANCE_HINTS,
    DEAL_KIND_DAILY,
    Assistance,
    GameState,
)
from kingtut.rules.errors import KingTutError, Reason
from kingtut.rules.partly_known import PartlyKnown
from kingtut.trust.tickets import Ticket

_DEFAULT_SECONDS = 2.0
# Following the hints through a game of two decks takes a second or two by itself.
_RATE_DEAL_SECONDS = 10.0
# A hint is budgeted in nodes so that it repeats. This only stops one on a stalled machine.
_HINT_SECONDS = 30.0

AnalysisRequest = pb.SolveRequest | pb.RateMovesRequest | pb.ReviewGameRequest | pb.RateDealRequest
_Game = TypeVar("_Game")


def solve(config: Config, request: pb.SolveRequest, tenant: str | None) -> Search:
    check_enum("goal", pb.Goal.DESCRIPTOR, request.goal)
    seconds = _seconds(config, request)
    ticket, position = _read_for_analysis(config, request, tenant, "Solve", read_state)
    goal = solver.Goal(request.goal or pb.GOAL_WIN)
    return Search(
        seconds,
        lambda budget: solver.solve(position, goal, budget),
        _owner(ticket, tenant),
        question=("solve", position, goal, seconds),
        reply=replies.solution,
        partial=partial.solutions(goal),
    )


def hint(config: Config, request: pb.HintRequest, tenant: str | None) -> Search:
    ticket, position = read_partly_known_state(config, request.state, tenant)
    _require(ticket, ASSISTANCE_HINTS, "Hint")
    # It is the hints that do not peek that are sure to win a fair deal.
    may_peek = ticket.assistance == ASSISTANCE_FULL and not ticket.is_fair
    see_all = may_peek and not isinstance(position, PartlyKnown)
    return Search(
        _HINT_SECONDS,
        lambda budget: solver.hint(position, see_all=see_all, budget=budget),
        _owner(ticket, tenant),
        question=("hint", position, see_all),
        reply=replies.hint,
        partial=partial.HINTS,
    )


def rate_moves(config: Config, request: pb.RateMovesRequest, tenant: str | None) -> Search:
    seconds = _seconds(config, request)
    ticket, position = _read_for_analysis(
        config, request, tenant, "RateMoves", read_partly_known_state
    )
    is_counted = isinstance(position, PartlyKnown)
    return Search(
        seconds,
        lambda budget: solver.rate_moves(position, budget),
        _owner(ticket, tenant),
        question=("rate", position, seconds),
        reply=replies.counted_ratings if is_counted else replies.ratings,
        partial=partial.COUNTED_RATINGS if is_counted else partial.RATINGS,
    )


def review_game(config: Config, request: pb.ReviewGameRequest, tenant: str | None) -> Search:
    seconds = _seconds(config, request)
    check_move_count(request.moves)
    ticket, position = _read_for_analysis(config, request, tenant, "ReviewGame", read_state)
    # An illegal move is refused as such even when the pool is full.
    _, moves, _ = play_in_turn(position, request.moves)
    return Search(
        seconds,
        lambda budget: solver.review(position, moves, budget),
        _owner(ticket, tenant),
        question=("review", position, tuple(moves), seconds),
        reply=replies.review,
        partial=partial.REVIEWS,
    )


def rate_deal(config: Config, request: pb.RateDealRequest, tenant: str | None) -> Search:
    seconds = _seconds(config, request, _RATE_DEAL_SECONDS)
    ticket, position = _read_for_analysis(config, request, tenant, "RateDeal", read_state)
    return Search(
        seconds,
        lambda budget: solver.rate_deal(position, budget),
        _owner(ticket, tenant),
        question=("rate deal", position, seconds),
        reply=replies.deal_rating,
        partial=partial.DEAL_RATINGS,
    )


def _owner(ticket: Ticket, tenant: str | None) -> Owner:
    return Owner(ticket.tenant or tenant or "", ticket.game_id)


def _seconds(config: Config, request: AnalysisRequest, default: float = _DEFAULT_SECONDS) -> float:
    limit = request.time_limit
    if limit.seconds < 0 or limit.nanos < 0:
        raise invalid_request("time_limit cannot be negative.")
    return min(limit.seconds + limit.nanos / 1e9 or default, config.max_time_limit)


def _read_for_analysis(
    config: Config,
    request: AnalysisRequest,
    tenant: str | None,
    call: str,
    read: Callable[[Config, GameState, str | None], tuple[Ticket, _Game]],
) -> tuple[Ticket, _Game]:
    """The request's game, if the caller may learn all that the solver knows of it."""
    if not request.as_tenant:
        ticket, position = read(config, request.state, tenant)
        _require(ticket, ASSISTANCE_FULL, call)
        return ticket, position
    # Any tenant's state is opened, since the next check is stricter about whose it is.
    ticket, position = read(config, request.state, "")
    require_dealing_tenant(config, ticket, tenant, "as_tenant")
    if ticket.deal_kind == DEAL_KIND_DAILY:
        day = date.fromordinal(ticket.deal_number)
        if not has_ended(day, config.clock()):
            raise KingTutError(
                Reason.ASSISTANCE_NOT_ALLOWED,
                f"as_tenant is not allowed while the daily deal of {day} is still being played.",
            )
    return ticket, position


def _require(ticket: Ticket, needed: Assistance.ValueType, call: str) -> None:
    if ticket.assistance < needed:
        dealt = Assistance.Name(Assistance.ValueType(ticket.assistance))
        raise KingTutError(
            Reason.ASSISTANCE_NOT_ALLOWED,
            f"{call} is not allowed in a game dealt with {dealt}. "
            f"Deal with `assistance` set to {Assistance.Name(needed)}, or with `open`.",
        )
