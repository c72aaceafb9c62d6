"""One process that serves both ports until it is told to stop."""

import asyncio
import gc
import os
import signal
from collections.abc import Callable
from dataclasses import replace
from multiprocessing import parent_process
from time import monotonic

import uvloop

from kingtut.api.pool import SolverPool
from kingtut.server import descriptors, logs, tls
from kingtut.server.metrics import Metrics
from kingtut.server.ports import listen
from kingtut.server.secrets import Secrets
from kingtut.server.settings import Settings, SettingsError
from kingtut.server.telemetry import Telemetry
from kingtut.transport import timeouts
from kingtut.transport.grpc.server import GrpcServer
from kingtut.transport.http.app import HttpApp
from kingtut.transport.http.pages import pages
from kingtut.transport.http.server import HttpServer
from kingtut.transport.pipeline import Pipeline

_CALM_SECONDS = 60
"""How long the server must go uncrowded before a new crowd is worth a new warning."""


def run_worker(
    settings: Settings,
    secrets: Secrets,
    metrics: Metrics,
    on_ready: Callable[[], object],
    pipeline_type: type[Pipeline] = Pipeline,
) -> None:
    telemetry = Telemetry(metrics)
    uvloop.run(_serve(settings, secrets, metrics, telemetry, on_ready, pipeline_type))
    telemetry.close()


async def _serve(
    settings: Settings,
    secrets: Secrets,
    metrics: Metrics,
    telemetry: Telemetry,
    on_ready: Callable[[], object],
    pipeline_type: type[Pipeline],
) -> None:
    stopping = _stop_signal()
    file_limit = descriptors.raise_limit()
    config = replace(secrets.config(settings), count_game=metrics.count_game)
    memory = settings.solver_memory_mb * 2**20
    pool = SolverPool(settings.solver_threads, settings.solver_queue, memory)
    pipeline = pipeline_type(config, pool, telemetry)
    served = pages(config.keyring, lambda: not stopping.is_set(), metrics.exposition)
    http = HttpServer(
        HttpApp(pipeline, served, settings.allowed_origins, settings.cors_credentials)
    )
    grpc = GrpcServer(
        pipeline,
        shares_port=settings.workers > 1,
        connection_seconds=settings.grpc_connection_seconds,
        connections=file_limit * 2 // 3,  # The rest is kept for the HTTP port.
    )
    try:
        listener = listen(settings, settings.http_port, shared=settings.workers > 1)
        await grpc.start(settings.address(settings.grpc_port), tls.key_and_chain(settings))
        await http.start(listener, tls.context(settings))
    except (OSError, RuntimeError) as error:
        raise SettingsError(f"cannot listen: {error}") from None
    sweeping = asyncio.create_task(_sweep(http, grpc, settings, file_limit))
    gc.freeze()  # Or each full collection would stall moves to scan all that was imported.
    on_ready()

    await stopping.wait()
    grpc.health.turn_unready()
    logs.log("info", "stopping", pid=os.getpid())
    await asyncio.sleep(settings.drain_seconds)
    await asyncio.gather(http.stop(settings.grace_seconds), grpc.stop(settings.grace_seconds))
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


async def _sweep(http: HttpServer, grpc: GrpcServer, settings: Settings, file_limit: int) -> None:
    """Drop stalled clients, and idle ones too while over half of the descriptors are in use."""
    quiet_until = 0.0
    while True:
        await asyncio.sleep(timeouts.SWEEP_SECONDS)
        in_use = descriptors.open_descriptors(file_limit)
        excess = len(in_use) - file_limit // 2
        http.sweep(crowded=excess > 0)
        grpc.sweep()
        if excess > 0:
            if monotonic() > quiet_until:
                message = "Over half of the file descriptors are in use, so idle clients give way."
                logs.log("warning", message, inUse=len(in_use), limit=file_limit)
            quiet_until = monotonic() + _CALM_SECONDS
            spared = {settings.grpc_port: grpc.busy_ports(), settings.http_port: http.swept_ports()}
            descriptors.close_idle(in_use, spared, excess)
