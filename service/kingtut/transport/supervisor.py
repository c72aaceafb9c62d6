"""Several workers on the same ports: starting them, replacing the dead, and stopping them all."""

import multiprocessing
import os
import signal
import tempfile
import time
from collections.abc import Callable
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess

from kingtut.transport import logs, metrics
from kingtut.transport.secrets import Secrets
from kingtut.transport.settings import Settings, SettingsError
from kingtut.transport.worker import run_worker

# A fork after gRPC has been used hangs.
_SPAWN = multiprocessing.get_context("spawn")
_POLL_SECONDS = 0.2


def run_workers(settings: Settings, secrets: Secrets, on_ready: Callable[[], object]) -> None:
    signals: list[int] = []
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda number, _: signals.append(number))
    reports, reporter = _SPAWN.Pipe(duplex=False)

    def spawn() -> BaseProcess:
        worker = _SPAWN.Process(target=_work, args=(settings, secrets, reporter))
        worker.start()
        return worker

    with _metrics_folder() as folder:
        os.environ["PROMETHEUS_MULTIPROC_DIR"] = folder
        workers = [spawn() for _ in range(settings.workers)]
        starting = len(workers)
        try:
            while not signals:
                if reports.poll(_POLL_SECONDS):
                    fault = reports.recv()
                    if fault and starting > 0:
                        raise SettingsError(fault)
                    if fault:
                        logs.log("error", fault)
                    elif (starting := starting - 1) == 0:
                        on_ready()
                    continue
                for index, worker in enumerate(workers):
                    if not worker.is_alive() and not signals:
                        logs.log(
                            "error", "replacing a worker", pid=worker.pid, exit=worker.exitcode
                        )
                        metrics.forget_worker(worker.pid)
                        workers[index] = spawn()
        finally:
            _stop(workers, settings.drain_seconds + settings.grace_seconds + 1)


def _metrics_folder() -> tempfile.TemporaryDirectory[str]:
    try:
        return tempfile.TemporaryDirectory(prefix="kingtut-metrics-")
    except OSError:
        raise SettingsError("--workers needs a writable folder for metrics: set TMPDIR") from None


def _work(settings: Settings, secrets: Secrets, reporter: Connection) -> None:
    logs.start(settings.log_level)
    try:
        run_worker(settings, secrets, lambda: reporter.send(None))
    except SettingsError as error:
        reporter.send(str(error))
    finally:
        logs.flush()


def _stop(workers: list[BaseProcess], seconds: float) -> None:
    deadline = time.monotonic() + seconds
    for worker in workers:
        worker.terminate()
    for worker in workers:
        worker.join(max(0, deadline - time.monotonic()))
        worker.kill()
