"""The standard health service. grpcio's own has a Watch that would hold up the shutdown."""

import asyncio
from collections.abc import AsyncIterator

import grpc
from google.protobuf.message import DecodeError
from grpc_health.v1 import health, health_pb2
from grpc_health.v1.health_pb2 import HealthCheckRequest, HealthCheckResponse

from kingtut.api.calls import SERVICES
from kingtut.transport.grpc.readers import Context, Handler, Readers

_NAMES = ("", *(service.full_name for service in SERVICES))
"""The empty name stands for the whole server."""


class Health:
    def __init__(self, readers: Readers) -> None:
        self._readers = readers
        self._unready, self._stopping = asyncio.Event(), asyncio.Event()

    def turn_unready(self) -> None:
        self._unready.set()

    def end_watches(self) -> None:
        self._stopping.set()

    def services(self) -> dict[str, dict[str, Handler]]:
        write = HealthCheckResponse.SerializeToString
        handlers: dict[str, Handler] = {
            "Check": grpc.stream_unary_rpc_method_handler(self._check, None, write),
            "List": grpc.stream_unary_rpc_method_handler(self._list),
            "Watch": grpc.stream_stream_rpc_method_handler(self._watch, None, write),
        }
        return {health.SERVICE_NAME: handlers}

    async def _check(self, _: object, context: Context) -> HealthCheckResponse:
        reply = self._status(await self._read_name(context))
        if reply.status == reply.SERVICE_UNKNOWN:
            await context.abort(grpc.StatusCode.NOT_FOUND, "There is no such service.")
        return reply

    async def _list(self, _: object, context: Context) -> bytes:
        await self._readers.read(context)
        statuses = {name: self._status(name) for name in _NAMES}
        reply: bytes = health_pb2.HealthListResponse(statuses=statuses).SerializeToString()  # type: ignore[attr-defined]
        return reply

    async def _watch(self, _: object, context: Context) -> AsyncIterator[HealthCheckResponse]:
        name = await self._read_name(context)
        first = self._status(name)
        yield first
        await self._unready.wait()
        if self._status(name) != first:
            yield self._status(name)
        await self._stopping.wait()

    async def _read_name(self, context: Context) -> str:
        try:
            return HealthCheckRequest.FromString(await self._readers.read(context) or b"").service
        except DecodeError:
            await context.abort(grpc.StatusCode.INVALID_ARGUMENT, "Not a HealthCheckRequest.")

    def _status(self, name: str) -> HealthCheckResponse:
        if name not in _NAMES:
            return HealthCheckResponse(status="SERVICE_UNKNOWN")
        return HealthCheckResponse(status="NOT_SERVING" if self._unready.is_set() else "SERVING")
