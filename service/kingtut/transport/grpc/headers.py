"""Adding headers to every answer of some gRPC handlers."""

from collections.abc import AsyncIterator, Mapping
from typing import Any

import grpc

from kingtut.transport.grpc.readers import Context, Handler


def with_headers(handler: Handler, headers: Mapping[str, str]) -> Handler:
    """The handler, which now sends these headers. All of ours take a stream."""
    if not headers:
        return handler
    behavior: Any = handler.stream_unary or handler.stream_stream
    metadata = tuple(headers.items())

    async def one_reply(requests: object, context: Context) -> Any:
        # A refusal has only trailers. After headers, a channel's retry policy would give up.
        context.set_trailing_metadata(metadata)
        reply = await behavior(requests, context)
        await context.send_initial_metadata(metadata)
        return reply

    async def many_replies(requests: object, context: Context) -> AsyncIterator[Any]:
        await context.send_initial_metadata(metadata)
        async for reply in behavior(requests, context):
            yield reply

    if handler.response_streaming:
        return grpc.stream_stream_rpc_method_handler(
            many_replies, None, handler.response_serializer
        )
    return grpc.stream_unary_rpc_method_handler(one_reply, None, handler.response_serializer)
