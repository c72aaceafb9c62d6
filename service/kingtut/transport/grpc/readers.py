"""Reading a gRPC request, with a limit on the wait for it.

grpcio would wait for a unary request for ever. So every handler is registered as taking a stream,
which looks the same on the wire, and reads its own request here. Taking raw bytes also lets
malformed protobuf get a proper refusal.
"""

import asyncio
import time
from typing import Any, TypeAlias

import grpc

from kingtut.transport import timeouts

Context: TypeAlias = "grpc.aio.ServicerContext[Any, Any]"
Handler: TypeAlias = "grpc.RpcMethodHandler[Any, Any]"

_CROWD = 128


class Readers:
    """The calls that are waiting for a request."""

    def __init__(self) -> None:
        self._since: dict[Any, float] = {}

    async def read(self, context: Context) -> Any:
        """The caller's next message, or None if it has no more."""
        task = asyncio.current_task()
        self._since[task] = time.monotonic()
        try:
            message = await context.read()
        except asyncio.CancelledError:
            if task not in self._since:  # It was `sweep` that cancelled, and not the caller.
                await context.abort(grpc.StatusCode.CANCELLED, "The request took too long to come.")
            raise
        finally:
            self._since.pop(task, None)
        return None if message is grpc.aio.EOF else message

    def sweep(self) -> None:
        crowded = len(self._since) > _CROWD
        oldest = time.monotonic() - (
            timeouts.CROWDED_SECONDS if crowded else timeouts.REQUEST_SECONDS
        )
        for task in [task for task, since in self._since.items() if since < oldest]:
            del self._since[task]
            task.cancel()
