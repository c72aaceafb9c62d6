"""The asyncio client: `_sync`, with each call awaited."""

import asyncio
import datetime
import os
from collections.abc import Iterable, Sequence
from typing import Self, TypeVar, Unpack

import grpc.aio
from google.protobuf.message import Message

from kingtut_client._connection import (
    DEFAULT_ADDRESS,
    Destination,
    Metadata,
    Options,
    call_metadata,
)
from kingtut_client._history import History, Turn
from kingtut_client._older_servers import (
    check_dealt_as_asked,
    check_resumed_as_given,
    with_coordinates,
)
from kingtut_client._requests import (
    DEFAULT_TIME_LIMIT,
    RATE_DEAL_TIME_LIMIT,
    DealOptions,
    extend_game_request,
    game_state,
    list_variants_request,
    new_game_request,
    rate_moves_request,
    search_seconds,
)
from kingtut_client._retries import Attempts, RetryPolicy
from kingtut_client.generated import game_pb2 as pb
from kingtut_client.generated import game_service_pb2 as games
from kingtut_client.generated import solver_service_pb2 as solver
from kingtut_client.generated.game_service_pb2_grpc import GameServiceStub
from kingtut_client.generated.solver_service_pb2_grpc import SolverServiceStub

_Request = TypeVar("_Request", bound=Message)
_Reply = TypeVar("_Reply")


class AsyncClient:
    """Like `Client`. Make it inside the event loop that will use it."""

    def __init__(
        self,
        address: str = DEFAULT_ADDRESS,
        *,
        api_key: str | None = None,
        ca_file: str | os.PathLike[str] | None = None,
        timeout: float = 30,
        retries: int = 4,
        credentials: grpc.ChannelCredentials | None = None,
        options: Options = (),
        metadata: Metadata = (),
        channel: grpc.Channel | grpc.aio.Channel | None = None,
    ) -> None:
        to = Destination(address, ca_file, credentials, options, channel)
        self._metadata = call_metadata(metadata, api_key)
        self._policy = RetryPolicy(to.name, timeout, retries)
        self._owns_channel = channel is None
        if channel is None and to.credentials:
            channel = grpc.aio.secure_channel(to.target, to.credentials, to.options)
        elif channel is None:
            channel = grpc.aio.insecure_channel(to.target, to.options)
        if not isinstance(channel, grpc.aio.Channel):
            raise TypeError("AsyncClient needs a grpc.aio.Channel.")
        self._channel = channel
        self._games = GameServiceStub(self._channel)
        self._solver = SolverServiceStub(self._channel)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        """Close the channel, unless it is the caller's own."""
        if self._owns_channel:
            await self._channel.close()

    async def variants(
        self, *, all: bool = False, rules_known: Iterable[str] = (), timeout: float | None = None
    ) -> Sequence[games.Variant]:
        """The variants that need no later rule but those in `rules_known`. `all` adds "layout"."""
        request = list_variants_request(all, rules_known)
        reply = await self._call(self._games.ListVariants, request, timeout)
        for variant in reply.variants:
            with_coordinates(variant.slots)
        return reply.variants

    async def new_game(
        self, variant: str = "", *, timeout: float | None = None, **options: Unpack[DealOptions]
    ) -> "AsyncGame":
        """Deal a game; with no arguments, a secret shuffle of King Tut."""
        request = new_game_request(variant, options)
        reply = await self._call(self._games.NewGame, request, timeout, search_seconds(request))
        check_dealt_as_asked(request, reply.game)
        return AsyncGame(
            self, reply.game, reply.slots, reply.events, reply.rule_sentences, reply.rule_phrases
        )

    async def resume(
        self, state: pb.GameState | pb.Position | str, *, timeout: float | None = None
    ) -> "AsyncGame":
        """Go on from a state, a sealed token or a position."""
        request = games.GetGameRequest(state=game_state(state))
        reply = await self._call(self._games.GetGame, request, timeout)
        check_resumed_as_given(request.state.position, reply.game)
        return AsyncGame(
            self, reply.game, reply.slots, (), reply.rule_sentences, reply.rule_phrases
        )

    async def extend(
        self,
        state: pb.GameState | str,
        *,
        expires_at: datetime.datetime | None = None,
        move_limit: int | None = None,
        passes: int | None = None,
        timeout: float | None = None,
    ) -> "AsyncGame":
        """Go on from a sealed state with higher limits. Only the tenant that dealt it may.

        As after `resume`, the history starts here, since older states keep the old limits.
        """
        request = extend_game_request(state, expires_at, move_limit, passes)
        reply = await self._call(self._games.ExtendGame, request, timeout)
        return AsyncGame(
            self, reply.game, reply.slots, (), reply.rule_sentences, reply.rule_phrases
        )

    async def hint(
        self, state: pb.GameState | pb.Position | str, *, timeout: float | None = None
    ) -> solver.HintResponse:
        """A hint for any state, such as a position with "??", which `resume` does not take."""
        request = solver.HintRequest(state=game_state(state))
        return await self._call(self._solver.Hint, request, timeout)

    async def rate_moves(
        self,
        state: pb.GameState | pb.Position | str,
        *,
        time_limit: float = DEFAULT_TIME_LIMIT,
        as_tenant: bool = False,
        timeout: float | None = None,
    ) -> solver.RateMovesResponse:
        """The `ratings` of any state's moves, and for a position with "??" its `arrangements`."""
        request = rate_moves_request(state, time_limit, as_tenant)
        return await self._call(self._solver.RateMoves, request, timeout, time_limit)

    async def _call(
        self,
        method: "grpc.aio.UnaryUnaryMultiCallable[_Request, _Reply]",
        request: _Request,
        timeout: float | None,
        search: float = 0,
    ) -> _Reply:
        attempts = Attempts(self._policy, request, timeout, search)
        while True:
            try:
                return await method(request, timeout=attempts.seconds_left, metadata=self._metadata)
            except grpc.RpcError as error:
                await asyncio.sleep(attempts.pause_after(error))


class AsyncGame(History):
    """Like `Game`. Calls of `play` that overlap are made one after the other, in order."""

    def __init__(
        self,
        client: AsyncClient,
        game: pb.Game,
        slots: Sequence[pb.Slot],
        events: Sequence[pb.Event],
        rule_sentences: Sequence[str] = (),
        rule_phrases: Sequence[games.RulePhrase] = (),
    ) -> None:
        super().__init__(game, slots, events, rule_sentences, rule_phrases)
        self._client = client
        self._playing = asyncio.Lock()

    async def play(self, *moves: pb.Move, timeout: float | None = None) -> Sequence[pb.Event]:
        """Make all of the moves, and return their events; or raise, and change nothing."""
        async with self._playing:
            before = self._turns
            request = games.ApplyMovesRequest(state=before[-1].game.state, moves=moves)
            reply = await self._client._call(self._client._games.ApplyMoves, request, timeout)
            return self._record(before, Turn(reply.game, request.moves, reply.events))

    async def refresh(self, *, timeout: float | None = None) -> None:
        """Ask the server how the game stands, as when its time has run out. History is kept."""
        async with self._playing:
            before = self._turns
            request = games.GetGameRequest(state=before[-1].game.state)
            reply = await self._client._call(self._client._games.GetGame, request, timeout)
            self._record_refresh(before, reply.game)

    async def hint(self, *, timeout: float | None = None) -> solver.HintResponse:
        return await self._client.hint(self.state, timeout=timeout)

    async def solve(
        self,
        goal: solver.Goal.ValueType = solver.GOAL_WIN,
        *,
        time_limit: float = DEFAULT_TIME_LIMIT,
        as_tenant: bool = False,
        timeout: float | None = None,
    ) -> solver.SolveResponse:
        request = self._solve_request(goal, time_limit, as_tenant)
        return await self._client._call(self._client._solver.Solve, request, timeout, time_limit)

    async def rate_moves(
        self,
        *,
        time_limit: float = DEFAULT_TIME_LIMIT,
        as_tenant: bool = False,
        timeout: float | None = None,
    ) -> Sequence[solver.Rating]:
        reply = await self._client.rate_moves(
            self.state, time_limit=time_limit, as_tenant=as_tenant, timeout=timeout
        )
        return reply.ratings

    async def rate_deal(
        self,
        *,
        time_limit: float = RATE_DEAL_TIME_LIMIT,
        as_tenant: bool = False,
        timeout: float | None = None,
    ) -> solver.RateDealResponse:
        """Measure how hard the game is from here on."""
        request = self._rate_deal_request(time_limit, as_tenant)
        return await self._client._call(self._client._solver.RateDeal, request, timeout, time_limit)

    async def review(
        self,
        *,
        time_limit: float = DEFAULT_TIME_LIMIT,
        as_tenant: bool = False,
        timeout: float | None = None,
    ) -> solver.ReviewGameResponse:
        """Find which of `moves` threw the win away."""
        request = self._review_request(time_limit, as_tenant)
        return await self._client._call(
            self._client._solver.ReviewGame, request, timeout, time_limit
        )
