"""One process that serves both ports until it is told to stop."""

import asyncio
import gc
import os
import resource
import signal
from collections.abc import Callable
from contextlib import suppress
from multiprocessing import parent_process

import uvloop

from kingtut.api.pool import SolverPool
from kingtut.transport import logs, patience
from kingtut.transport.grpc_server import GrpcServer
from kingtut.transport.http_app import HttpApp
from kingtut.transport.http_server import HttpServer
from kingtut.transport.ports import listen
from kingtut.transport.secrets import Secrets
from kingtut.transport.settings import Settings, SettingsError

_MAX_FILES = 20_000


def run_worker(settings: Settings, secrets: Secrets, on_ready: Callable[[], object]) -> None:
    uvloop.run(_serve(settings, secrets, on_ready))


async def _serve(settings: Settings, secrets: Secrets, on_ready: Callable[[], object]) -> None:
    stopping = _stop_signal()
    config = secrets.config(settings)
    pool = SolverPool(
        settings.solver_threads, settings.solver_queue, settings.solver_memory_mb << 20
    )
    app = HttpApp(config, pool, settings.allowed_origins)
    http = HttpServer(settings, app, max_connections=_raise_file_limit() // 2)
    try:
        listener = listen(settings, settings.http_port, shared=settings.workers > 1)
        grpc = GrpcServer(settings, config, pool)
    except (OSError, RuntimeError) as error:
        raise SettingsError(f"cannot listen: {error}") from None
    await grpc.start()
    serving = asyncio.create_task(http.serve([listener]))
    serving.add_done_callback(lambda _: stopping.set())
    sweeping = asyncio.create_task(_sweep(http, grpc))
    gc.freeze()  # Or each full collection would stall moves to scan all that was imported.
    on_ready()

    await stopping.wait()
    app.ready = False
    grpc.turn_unready()
    logs.log("info", "stopping", pid=os.getpid())
    await asyncio.sleep(settings.drain_seconds)
    http.should_exit = True
    await asyncio.gather(serving, grpc.stop(settings.grace_seconds))
    sweeping.cancel()


def _stop_signal() -> asyncio.Event:
    """Set by SIGTERM, by Ctrl-C, or by the death of the supervisor."""
    loop, stopping = asyncio.get_running_loop(), asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        loop.add_signal_handler(number, stopping.set)
    if parent := parent_process():

        def orphaned() -> None:
            loop.remove_reader(parent.sentinel)
            stopping.set()

        loop.add_reader(parent.sentinel, orphaned)
    return stopping


async def _sweep(*servers: HttpServer | GrpcServer) -> None:
    while True:
        await asyncio.sleep(patience.SWEEP_SECONDS)
        for server in servers:
            server.sweep()


def _raise_file_limit() -> int:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        wanted = _MAX_FILES if hard == resource.RLIM_INFINITY else min(hard, _MAX_FILES)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
    return min(resource.getrlimit(resource.RLIMIT_NOFILE)[0], _MAX_FILES)
