"""The gRPC port: both services, health and reflection, on the worker's event loop.

With threads instead, handing the GIL back and forth cost more than the move did.
"""

import asyncio

import grpc
from google.protobuf.message import Message

from kingtut.api.calls import CALLS, MAX_REQUEST_BYTES, SERVICES, Call
from kingtut.api.config import Config
from kingtut.api.pool import Search, SolverPool
from kingtut.api.reading import invalid_request
from kingtut.transport import metrics, patience
from kingtut.transport.exchange import Exchange
from kingtut.transport.grpc_readers import Context, Handler, Readers
from kingtut.transport.grpc_standard import standard_services
from kingtut.transport.settings import Settings
from kingtut.transport.statuses import CODE_OF, grpc_details

_HOLD_SECONDS = 0.1
_OPTIONS = {
    # Above our own limit, so that most oversized requests are refused in the usual shape.
    "grpc.max_receive_message_length": 4 * MAX_REQUEST_BYTES,
    "grpc.max_concurrent_streams": 128,
    "grpc.max_connection_idle_ms": 300_000,
    "grpc.server_handshake_timeout_ms": int(1000 * patience.REQUEST_SECONDS),
    "grpc.enable_channelz": 0,
}


class GrpcServer:
    def __init__(self, settings: Settings, config: Config, pool: SolverPool) -> None:
        self._config, self._pool = config, pool
        self._readers, self._unready = Readers(), asyncio.Event()
        self._held: asyncio.Event | None = None
        # Left on for one worker, SO_REUSEPORT would let a second server share the port unnoticed.
        options = _OPTIONS | {"grpc.so_reuseport": int(settings.workers > 1)}
        services = standard_services(self._readers, self._unready)
        for service in SERVICES:
            calls = [call for call in CALLS if call.method.containing_service is service]
            services[service.full_name] = {call.name: self._handler(call) for call in calls}
        self._server = grpc.aio.server(
            handlers=[grpc.method_handlers_generic_handler(*each) for each in services.items()],
            options=[*options.items()],
        )
        address = settings.address(settings.grpc_port)
        if settings.tls_cert_file and settings.tls_key_file:
            pair = (settings.tls_key_file.read_bytes(), settings.tls_cert_file.read_bytes())
            self._server.add_secure_port(address, grpc.ssl_server_credentials([pair]))
        else:
            self._server.add_insecure_port(address)

    async def start(self) -> None:
        await self._server.start()

    def sweep(self) -> None:
        self._readers.sweep()

    def turn_unready(self) -> None:
        self._unready.set()

    async def stop(self, grace: float) -> None:
        """Refuse new calls, and wait until those in flight are done."""
        # grpcio cancels the calls that have come but not yet reached a handler. So for a moment the
        # handlers take calls in without answering, which empties that queue.
        self._held = asyncio.Event()
        await asyncio.sleep(_HOLD_SECONDS)
        asyncio.get_running_loop().call_soon(self._held.set)
        await self._server.stop(grace)

    def _handler(self, call: Call) -> Handler:
        config, read = self._config, self._readers.read

        async def answer(_: object, context: Context) -> bytes:
            exchange = Exchange("grpc", call, dict(context.invocation_metadata()))  # type: ignore[arg-type]
            try:
                data = await read(context)
                if self._held:
                    await self._held.wait()
                exchange.authorise(config, call)
                if data is None:
                    raise invalid_request("The call has no request message.")
                reply = call.handle(config, call.parse(data), exchange.tenant)
                if isinstance(reply, Search):
                    reply = await self._search(reply)
                return reply.SerializeToString()
            except (asyncio.CancelledError, grpc.aio.AbortError):
                exchange.outcome = "CANCELLED"
                raise
            except Exception as error:
                refusal = exchange.refusal(error)
            finally:
                exchange.finish()
            code = grpc.StatusCode[CODE_OF[refusal.reason]]
            details = (("grpc-status-details-bin", grpc_details(refusal)),)
            return await context.abort(code, refusal.message, details)

        return grpc.stream_unary_rpc_method_handler(answer)

    async def _search(self, search: Search) -> Message:
        job = self._pool.submit(search)
        try:
            with metrics.searches.track_inprogress():
                return await job.reply()
        finally:
            job.cancel()  # A deadline that passes, or a caller that leaves, cancels this task.
