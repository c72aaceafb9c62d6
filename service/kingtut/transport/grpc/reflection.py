"""Server reflection, with which tools such as grpcurl read the schema."""

from collections.abc import AsyncIterator
from typing import Any

import grpc
from google.protobuf.message import DecodeError
from grpc_health.v1 import health
from grpc_reflection.v1alpha import reflection, reflection_pb2

from kingtut.api.calls import SERVICES
from kingtut.generated import errors_pb2  # noqa: F401  Reflection serves what is imported.
from kingtut.transport.grpc.readers import Context, Handler, Readers


def reflection_services(readers: Readers) -> dict[str, dict[str, Handler]]:
    """Handlers by service and method."""
    ours = [service.full_name for service in SERVICES]
    servicer = reflection.aio.ReflectionServicer(
        [*ours, health.SERVICE_NAME, reflection.SERVICE_NAME]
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

    handlers: dict[str, Handler] = {
        "ServerReflectionInfo": grpc.stream_stream_rpc_method_handler(reflect)
    }
    # The two versions of the protocol are the same on the wire.
    return {"grpc.reflection.v1.ServerReflection": handlers, reflection.SERVICE_NAME: handlers}
