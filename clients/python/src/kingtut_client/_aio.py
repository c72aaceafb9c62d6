"""The asyncio client: `_sync`, with each call awaited."""

import asyncio
import os
from collections.abc import Sequence
from typing import Self, TypeVar, Unpack

import grpc.aio

from kingtut_client._connection import CHANNEL_OPTIONS, Attempts, Connection
from kingtut_client._history import History, Turn
from kingtut_client._requests import (
    DEFAULT_TIME_LIMIT,
    DealOptions,
    duration,
    get_game_request,
    new_game_request,
)
from kingtut_client.generated import game_pb2 as pb
from kingtut_client.generated import game_service_pb2 as games
from kingtut_client.generated import solver_service_pb2 as solver
from kingtut_client.generated.game_service_pb2_grpc import GameServiceStub
from kingtut_client.generated.solver_service_pb2_grpc import SolverServiceStub

_Request = TypeVar("_Request")
_Reply = TypeVar("_Reply")


class AsyncClient:
    """Like `Client`. Make it inside the event loop that will use it."""

    def __init__(
        self,
        address: str = "localhost:50051",
        *,
        api_key: str | None = None,
        ca_file: str | os.PathLike[str] | None = None,
        timeout: float = 30,
        retries: int = 4,
    ) -> None:
        self._connection = to = Connection(address, api_key, ca_file, timeout, retries)
        if to.credentials:
            self._channel = grpc.aio.secure_channel(to.target, to.credentials, CHANNEL_OPTIONS)
        else:
            self._channel = grpc.aio.insecure_channel(to.target, CHANNEL_OPTIONS)
        self._games = GameServiceStub(self._channel)
        self._solver = SolverServiceStub(self._channel)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        await self._channel.close()

    async def variants(self, *, timeout: float | None = None) -> Sequence[games.Variant]:
        reply = await self._call(self._games.ListVariants, games.ListVariantsRequest(), timeout)
        return reply.variants

    async def new_game(
        self, variant: str = "", *, timeout: float | None = None, **options: Unpack[DealOptions]
    ) -> "AsyncGame":
        """Deal a game; with no arguments, a secret shuffle of King Tut."""
        reply = await self._call(self._games.NewGame, new_game_request(variant, options), timeout)
        return AsyncGame(self, reply.game, reply.slots, reply.events)

    async def resume(
        self, state: pb.GameState | pb.Position | str, *, timeout: float | None = None
    ) -> "AsyncGame":
        """Go on from a state, a sealed token or a position."""
        reply = await self._call(self._games.GetGame, get_game_request(state), timeout)
        return AsyncGame(self, reply.game, reply.slots, ())

    async def _call(
        self,
        method: "grpc.aio.UnaryUnaryMultiCallable[_Request, _Reply]",
        request: _Request,
        timeout: float | None,
        search: float = 0,
    ) -> _Reply:
        attempts, metadata = Attempts(self._connection, timeout, search), self._connection.metadata
        while True:
            try:
                return await method(request, timeout=attempts.seconds_left, metadata=metadata)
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
    ) -> None:
        super().__init__(game, slots, events)
        self._client = client
        self._playing = asyncio.Lock()

    async def play(self, *moves: pb.Move, timeout: float | None = None) -> Sequence[pb.Event]:
        """Make all of the moves, and return their events; or raise, and change nothing."""
        async with self._playing:
            before = self._turns
            request = games.ApplyMovesRequest(state=before[-1].game.state, moves=moves)
            reply = await self._client._call(self._client._games.ApplyMoves, request, timeout)
            return self._record(before, Turn(reply.game, request.moves, reply.events))

    async def hint(self, *, timeout: float | None = None) -> solver.HintResponse:
        request = solver.HintRequest(state=self.state)
        return await self._client._call(self._client._solver.Hint, request, timeout)

    async def solve(
        self,
        goal: solver.Goal.ValueType = solver.GOAL_WIN,
        *,
        time_limit: float = DEFAULT_TIME_LIMIT,
        timeout: float | None = None,
    ) -> solver.SolveResponse:
        request = solver.SolveRequest(state=self.state, goal=goal, time_limit=duration(time_limit))
        return await self._client._call(self._client._solver.Solve, request, timeout, time_limit)

    async def rate_moves(
        self, *, time_limit: float = DEFAULT_TIME_LIMIT, timeout: float | None = None
    ) -> Sequence[solver.Rating]:
        request = solver.RateMovesRequest(state=self.state, time_limit=duration(time_limit))
        reply = await self._client._call(
            self._client._solver.RateMoves, request, timeout, time_limit
        )
        return reply.ratings

    async def review(
        self, *, time_limit: float = DEFAULT_TIME_LIMIT, timeout: float | None = None
    ) -> solver.ReviewGameResponse:
        """Find which of `moves` threw the win away."""
        request = self._review_request(time_limit)
        return await self._client._call(
            self._client._solver.ReviewGame, request, timeout, time_limit
        )
