"""The services that gRPC tools expect of any server: health and reflection."""

import asyncio
from collections.abc import AsyncIterator
from typing import Any

import grpc
from google.protobuf.message import DecodeError
from grpc_health.v1 import health
from grpc_health.v1.health_pb2 import HealthCheckRequest, HealthCheckResponse
from grpc_reflection.v1alpha import reflection, reflection_pb2

from kingtut.api.calls import SERVICES
from kingtut.generated import errors_pb2  # noqa: F401  Reflection serves what is imported.
from kingtut.transport.grpc_readers import Context, Handler, Readers

_OURS = [service.full_name for service in SERVICES]


def standard_services(readers: Readers, unready: asyncio.Event) -> dict[str, dict[str, Handler]]:
    """Handlers by service and method."""
    reflecting = _reflection(readers)
    return {
        health.SERVICE_NAME: _health(readers, unready),
        # The two versions of the protocol are the same on the wire.
        "grpc.reflection.v1.ServerReflection": reflecting,
        reflection.SERVICE_NAME: reflecting,
    }


def _health(readers: Readers, unready: asyncio.Event) -> dict[str, Handler]:
    async def status(context: Context) -> HealthCheckResponse:
        try:
            service = HealthCheckRequest.FromString(await readers.read(context) or b"").service
        except DecodeError:
            await context.abort(grpc.StatusCode.INVALID_ARGUMENT, "Not a HealthCheckRequest.")
        if service and service not in _OURS:
            return HealthCheckResponse(status="SERVICE_UNKNOWN")
        return HealthCheckResponse(status="NOT_SERVING" if unready.is_set() else "SERVING")

    async def check(_: object, context: Context) -> HealthCheckResponse:
        reply = await status(context)
        if reply.status == reply.SERVICE_UNKNOWN:
            await context.abort(grpc.StatusCode.NOT_FOUND, "There is no such service.")
        return reply

    async def watch(_: object, context: Context) -> AsyncIterator[HealthCheckResponse]:
        """Unlike grpcio's own watch, this ends, and so does not hold up the shutdown."""
        reply = await status(context)
        yield reply
        if reply.status == reply.SERVING:
            await unready.wait()
            yield HealthCheckResponse(status="NOT_SERVING")

    write = HealthCheckResponse.SerializeToString
    return {
        "Check": grpc.stream_unary_rpc_method_handler(check, None, write),
        "Watch": grpc.stream_stream_rpc_method_handler(watch, None, write),
    }


def _reflection(readers: Readers) -> dict[str, Handler]:
    servicer = reflection.aio.ReflectionServicer(
        [*_OURS, health.SERVICE_NAME, reflection.SERVICE_NAME]
    )

    async def requests(context: Context) -> AsyncIterator[Any]:
        while (data := await readers.read(context)) is not None:
            try:
                yield reflection_pb2.ServerReflectionRequest.FromString(data)
            except DecodeError:
                await context.abort(grpc.StatusCode.INVALID_ARGUMENT, "Not a reflection request.")

    async def reflect(_: object, context: Context) -> AsyncIterator[bytes]:
        async for reply in servicer.ServerReflectionInfo(requests(context), context):  # type: ignore[attr-defined]
            yield reply.SerializeToString()

    return {"ServerReflectionInfo": grpc.stream_stream_rpc_method_handler(reflect)}
