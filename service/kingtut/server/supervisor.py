"""Several workers on the same ports: starting them, replacing the dead, and stopping them all."""

import multiprocessing
import signal
from collections.abc import Callable
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from time import monotonic
from typing import Any

from kingtut.server import logs
from kingtut.server.metrics import Metrics, new_table
from kingtut.server.secrets import Secrets
from kingtut.server.settings import Settings, SettingsError
from kingtut.server.worker import run_worker

# A fork after gRPC has been used hangs.
_SPAWN = multiprocessing.get_context("spawn")
_POLL_SECONDS = 0.2
_LONGEST_PAUSE_SECONDS = 30.0
_HEALTHY_SECONDS = 60.0


def next_pause(last_pause: float | None, lifetime: float) -> float:
    """The wait before a worker is replaced: none at first, then longer while they die young."""
    if last_pause is None or lifetime > _HEALTHY_SECONDS:
        return 0.0
    return min(max(1.0, 2 * last_pause), _LONGEST_PAUSE_SECONDS)


class _Post:
    """One worker's place, which is filled again whenever its process dies."""

    def __init__(self, spawn: Callable[[], BaseProcess], metrics: Metrics) -> None:
        self._spawn, self._metrics = spawn, metrics
        self._pause: float | None = None
        self._start()

    def _start(self) -> None:
        self.process, self._started = self._spawn(), monotonic()
        self._restart_at: float | None = None

    def keep_filled(self) -> None:
        if self._restart_at is None and not self.process.is_alive():
            self._metrics.forget_searches()
            self._pause = next_pause(self._pause, monotonic() - self._started)
            self._restart_at = monotonic() + self._pause
            dead = {"pid": self.process.pid, "exit": self.process.exitcode}
            logs.log("error", "replacing a worker", **dead, afterSeconds=self._pause)
        if self._restart_at is not None and monotonic() >= self._restart_at:
            self._start()


def run_workers(settings: Settings, secrets: Secrets, on_ready: Callable[[], object]) -> None:
    signals: list[int] = []
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda number, _: signals.append(number))
    reports, reporter = _SPAWN.Pipe(duplex=False)
    try:
        table = new_table(settings.workers)
    except OSError:
        raise SettingsError(
            "--workers needs shared memory: set TMPDIR to a writable folder"
        ) from None

    def post(index: int) -> _Post:
        def spawn() -> BaseProcess:
            worker = _SPAWN.Process(target=_work, args=(settings, secrets, table, index, reporter))
            worker.start()
            return worker

        return _Post(spawn, Metrics(table, index))

    posts = [post(index) for index in range(settings.workers)]
    starting = len(posts)
    try:
        while not signals:
            for each in posts:
                each.keep_filled()
            if not reports.poll(_POLL_SECONDS):
                continue
            fault = reports.recv()
            if fault and starting > 0:
                raise SettingsError(fault)
            if fault:
                logs.log("error", fault)
            elif (starting := starting - 1) == 0:
                on_ready()
    finally:
        _stop([each.process for each in posts], settings.drain_seconds + settings.grace_seconds + 1)


def _work(
    settings: Settings, secrets: Secrets, table: Any, index: int, reporter: Connection
) -> None:
    logs.start(settings.log_level)
    try:
        run_worker(settings, secrets, Metrics(table, index), lambda: reporter.send(None))
    except SettingsError as error:
        reporter.send(str(error))
    finally:
        logs.flush()


def _stop(workers: list[BaseProcess], seconds: float) -> None:
    deadline = monotonic() + seconds
    for worker in workers:
        worker.terminate()
    for worker in workers:
        worker.join(max(0, deadline - monotonic()))
        worker.kill()
