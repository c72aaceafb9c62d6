"""The gRPC port: both services, health and reflection, on the worker's event loop.

With threads instead, handing the GIL back and forth cost more than the move did.
"""

import asyncio
from time import perf_counter

import grpc
from google.protobuf.message import Message

from kingtut.api.calls import CALLS, MAX_REQUEST_BYTES, SERVICES, Call
from kingtut.api.reading import invalid_request
from kingtut.codes import Code
from kingtut.shapes import Json
from kingtut.transport import timeouts
from kingtut.transport.grpc.headers import with_headers
from kingtut.transport.grpc.health import Health
from kingtut.transport.grpc.readers import Context, Handler, Readers
from kingtut.transport.grpc.reflection import reflection_services
from kingtut.transport.pipeline import Exchange, Pipeline
from kingtut.transport.protojson.writer import write_binary
from kingtut.transport.statuses import ErrorStatus, grpc_details

_HOLD_SECONDS = 0.1
_OPTIONS = {
    # Above our own limit, so that most oversized requests are refused in the usual shape.
    "grpc.max_receive_message_length": 4 * MAX_REQUEST_BYTES,
    "grpc.max_concurrent_streams": 128,
    "grpc.server_handshake_timeout_ms": int(1000 * timeouts.REQUEST_SECONDS),
    # Clients may ping every 10 s. Half of that leaves room for a ping that was delayed.
    "grpc.http2.min_ping_interval_without_data_ms": 5000,
    "grpc.keepalive_permit_without_calls": 1,
    "grpc.enable_channelz": 0,
}


class _GrpcExchange(Exchange[bytes | ErrorStatus]):
    protocol = "grpc"

    def __init__(self, call: Call, context: Context, data: bytes | None) -> None:
        super().__init__(call, dict(context.invocation_metadata()))  # type: ignore[arg-type]
        self._context, self._data = context, data

    async def read(self, call: Call) -> Message:
        if self._data is None:
            raise invalid_request("The call has no request message.")
        return call.parse(self._data)

    def respond(self, call: Call, reply: Json) -> bytes:
        return write_binary(reply, call.method.output_type)

    def refuse(self, status: ErrorStatus) -> ErrorStatus:
        return status

    def why_cancelled(self) -> Code:
        # A client cancels when its own clock says so, a little before the deadline that it sent:
        # it rounds that up by as much as 1%, and the request took time to arrive.
        slack = 0.05 + 0.02 * (perf_counter() - self.started)
        left = self._context.time_remaining()
        return Code.DEADLINE_EXCEEDED if left is not None and left < slack else Code.CANCELLED


class GrpcServer:
    def __init__(
        self, pipeline: Pipeline, *, shares_port: bool, connection_seconds: float, connections: int
    ) -> None:
        self._pipeline = pipeline
        self._readers = Readers()
        self.health = Health(self._readers)
        self._answering: set[Context] = set()
        self._held: asyncio.Event | None = None
        options = _OPTIONS | {
            # Left on for one worker, this would let a second server share the port unnoticed.
            "grpc.so_reuseport": int(shares_port),
            # A client looks for new replicas only when a connection closes. Calls in flight go on.
            "grpc.max_connection_age_ms": int(1000 * connection_seconds),
            "grpc.max_allowed_incoming_connections": connections,
        }
        services = self.health.services() | reflection_services(self._readers)
        for service in SERVICES:
            calls = [call for call in CALLS if call.method.containing_service is service]
            services[service.full_name] = {call.name: self._handler(call) for call in calls}
        self._server = grpc.aio.server(
            handlers=[self._service(*each) for each in services.items()], options=[*options.items()]
        )

    async def start(self, address: str, key_and_chain: tuple[bytes, bytes] | None) -> None:
        if key_and_chain:
            self._server.add_secure_port(address, grpc.ssl_server_credentials([key_and_chain]))
        else:
            self._server.add_insecure_port(address)
        await self._server.start()

    def sweep(self) -> None:
        self._readers.sweep()

    def busy_ports(self) -> set[int]:
        """The clients' ports of the connections on which a call waits for its answer."""
        ports = (context.peer().rpartition(":")[2] for context in self._answering)
        return {int(port) for port in ports if port.isdecimal()}

    async def stop(self, grace: float) -> None:
        """Refuse new calls, and wait until those in flight are done."""
        self.health.end_watches()
        # grpcio cancels the calls that have come but not yet reached a handler. So for a moment the
        # handlers take calls in without answering, which empties that queue.
        self._held = asyncio.Event()
        await asyncio.sleep(_HOLD_SECONDS)
        asyncio.get_running_loop().call_soon(self._held.set)
        await self._server.stop(grace)

    def _service(self, name: str, handlers: dict[str, Handler]) -> grpc.GenericRpcHandler:
        headers = self._pipeline.reply_headers
        methods = {method: with_headers(each, headers) for method, each in handlers.items()}
        return grpc.method_handlers_generic_handler(name, methods)

    def _handler(self, call: Call) -> Handler:
        async def answer(_: object, context: Context) -> bytes:
            exchange = _GrpcExchange(call, context, await self._readers.read(context))
            self._answering.add(context)
            try:
                if self._held:
                    await self._held.wait()
                reply = await self._pipeline.answer(exchange, call)
            finally:
                self._answering.remove(context)
            if isinstance(reply, bytes):
                return reply
            details: tuple[str, str | bytes] = ("grpc-status-details-bin", grpc_details(reply))
            trailers = (details, *self._pipeline.reply_headers.items())
            return await context.abort(grpc.StatusCode[reply.code.name], reply.message, trailers)

        return grpc.stream_unary_rpc_method_handler(answer)
