"""The gRPC port: both services, health and reflection.

Each call holds a thread while its request arrives. So every handler is registered as taking a
stream, which looks the same on the wire, and reads its own request under `_Readers`, where a
stalled call can be cancelled. Taking raw bytes also lets malformed protobuf get a proper refusal.
"""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

import grpc
from google.protobuf.message import DecodeError, Message
from grpc_health.v1 import health, health_pb2
from grpc_reflection.v1alpha import reflection, reflection_pb2

from kingtut.api.calls import CALLS, MAX_REQUEST_BYTES, SERVICES, Call
from kingtut.api.config import Config
from kingtut.api.pool import Search, SolverPool
from kingtut.api.reading import invalid_request
from kingtut.generated import errors_pb2  # noqa: F401  Reflection serves what is imported.
from kingtut.transport import metrics, patience
from kingtut.transport.exchange import Exchange
from kingtut.transport.settings import Settings
from kingtut.transport.statuses import CODE_OF, grpc_details

T = TypeVar("T")
Context = grpc.ServicerContext

_THREADS = 256
_REFLECTION_SERVICES = ("grpc.reflection.v1.ServerReflection", reflection.SERVICE_NAME)
_OPTIONS = {
    # Above our own limit, so that most oversized requests are refused in the usual shape.
    "grpc.max_receive_message_length": 4 * MAX_REQUEST_BYTES,
    "grpc.max_concurrent_streams": 128,
    "grpc.max_connection_idle_ms": 300_000,
    "grpc.server_handshake_timeout_ms": int(1000 * patience.REQUEST_SECONDS),
}


class _Readers:
    """The calls that are waiting for a request."""

    def __init__(self) -> None:
        self._since: dict[Context, float] = {}

    def read(self, requests: Iterator[T], context: Context) -> T | None:
        self._since[context] = time.monotonic()
        try:
            return next(requests, None)
        finally:
            del self._since[context]

    def sweep(self) -> None:
        waiting = self._since.copy()
        crowded = len(waiting) > _THREADS // 2
        oldest = time.monotonic() - (
            patience.CROWDED_SECONDS if crowded else patience.REQUEST_SECONDS
        )
        for context, since in waiting.items():
            if since < oldest:
                context.cancel()


class GrpcServer:
    def __init__(self, settings: Settings, config: Config, pool: SolverPool) -> None:
        self._config, self._pool = config, pool
        self._readers = _Readers()
        self._health = health.HealthServicer()
        threads = _THREADS + settings.solver_threads + settings.solver_queue
        # Left on for one worker, SO_REUSEPORT would let a second server share the port unnoticed.
        options = _OPTIONS | {"grpc.so_reuseport": int(settings.workers > 1)}
        self._server = grpc.server(ThreadPoolExecutor(threads, "grpc"), options=[*options.items()])
        for service in SERVICES:
            calls = [call for call in CALLS if call.method.containing_service is service]
            self._add(service.full_name, {call.name: self._handler(call) for call in calls})
            self._health.set(service.full_name, health_pb2.HealthCheckResponse.SERVING)
        self._add_health()
        self._add_reflection()
        address = settings.address(settings.grpc_port)
        if settings.tls_cert_file and settings.tls_key_file:
            pair = (settings.tls_key_file.read_bytes(), settings.tls_cert_file.read_bytes())
            self._server.add_secure_port(address, grpc.ssl_server_credentials([pair]))
        else:
            self._server.add_insecure_port(address)

    def start(self) -> None:
        self._server.start()

    def sweep(self) -> None:
        self._readers.sweep()

    def turn_unready(self) -> None:
        self._health.enter_graceful_shutdown()

    def stop(self, grace: float) -> None:
        """Refuse new calls, and block until those in flight are done."""
        self._server.stop(grace).wait()

    def _add(self, service: str, handlers: dict[str, "grpc.RpcMethodHandler[Any, Any]"]) -> None:
        self._server.add_registered_method_handlers(service, handlers)

    def _handler(self, call: Call) -> "grpc.RpcMethodHandler[bytes, bytes]":
        config, read = self._config, self._readers.read

        def answer(requests: Iterator[bytes], context: Context) -> bytes:
            exchange = Exchange("grpc", call, dict(context.invocation_metadata()))  # type: ignore[arg-type]
            try:
                data = read(requests, context)
                exchange.authorise(config, call)
                if data is None:
                    raise invalid_request("The call has no request message.")
                reply = call.handle(config, call.parse(data), exchange.tenant)
                if isinstance(reply, Search):
                    reply = self._search(reply, context)
                return reply.SerializeToString()
            except grpc.RpcError:
                exchange.outcome = "CANCELLED"
                return b""
            except Exception as error:
                refusal = exchange.refusal(error)
                context.set_trailing_metadata((("grpc-status-details-bin", grpc_details(refusal)),))
                context.abort(grpc.StatusCode[CODE_OF[refusal.reason]], refusal.message)
            finally:
                exchange.finish()

        return grpc.stream_unary_rpc_method_handler(answer)

    def _search(self, search: Search, context: Context) -> Message:
        job = self._pool.submit(search)
        # The callback runs when the call ends for any reason: its deadline, or the caller leaving.
        if not context.add_callback(job.cancel):
            job.cancel()
        try:
            with metrics.searches.track_inprogress():
                return job.wait()
        finally:
            if not context.is_active():
                raise grpc.RpcError

    def _add_health(self) -> None:
        def read(requests: Iterator[Any], context: Context) -> health_pb2.HealthCheckRequest:
            try:
                data = self._readers.read(requests, context) or b""
                return health_pb2.HealthCheckRequest.FromString(data)
            except DecodeError:
                context.abort(grpc.StatusCode.INVALID_ARGUMENT, "Not a HealthCheckRequest.")

        def check(requests: Iterator[Any], context: Context) -> health_pb2.HealthCheckResponse:
            return self._health.Check(read(requests, context), context)

        def watch(requests: Iterator[Any], context: Context, send: Callable[[Any], None]) -> None:
            def send_until_stopping(reply: health_pb2.HealthCheckResponse | None) -> None:
                send(reply)
                # A watch never ends by itself, and would hold up the shutdown.
                if reply and reply.status != reply.SERVING:
                    send(None)

            self._health.Watch(read(requests, context), context, send_until_stopping)

        watch.experimental_non_blocking = True  # type: ignore[attr-defined]
        write = health_pb2.HealthCheckResponse.SerializeToString
        handlers: dict[str, grpc.RpcMethodHandler[Any, Any]] = {
            "Check": grpc.stream_unary_rpc_method_handler(check, None, write),
            "Watch": grpc.stream_stream_rpc_method_handler(watch, None, write),
        }
        self._add(health.SERVICE_NAME, handlers)

    def _add_reflection(self) -> None:
        names = [service.full_name for service in SERVICES]
        servicer = reflection.ReflectionServicer(
            [*names, health.SERVICE_NAME, reflection.SERVICE_NAME]
        )

        def reflect(requests: Iterator[Any], context: Context) -> Iterator[Any]:
            guarded = iter(lambda: self._readers.read(requests, context), None)
            yield from servicer.ServerReflectionInfo(guarded, context)

        handler = grpc.stream_stream_rpc_method_handler(
            reflect,
            reflection_pb2.ServerReflectionRequest.FromString,
            reflection_pb2.ServerReflectionResponse.SerializeToString,
        )
        # The two versions of the protocol are the same on the wire.
        for service in _REFLECTION_SERVICES:
            self._add(service, {"ServerReflectionInfo": handler})
