import asyncio
import threading

import pytest

from kingtut import KingTutError
from kingtut.api import pool
from kingtut.api.pool import Search, SolverPool
from tests.servers import wait_until

QUICK = Search(1, lambda budget: "done")


def endless(solvers):
    """A job that holds its thread until it is cancelled."""
    started = threading.Event()
    job = solvers.submit(
        Search(600, lambda budget: started.set() or wait_until(lambda: budget.is_spent))
    )
    assert started.wait(60)
    return job


def test_past_the_queue_callers_are_told_busy_and_cancelling_frees_a_place():
    solvers = SolverPool(threads=1, queue=1, memory=2**20)
    running, queued = endless(solvers), solvers.submit(QUICK)
    with pytest.raises(KingTutError, match="busy"):
        solvers.submit(QUICK)
    queued.cancel()
    following = solvers.submit(QUICK)
    running.cancel()
    assert following.future.result(60) == "done"


def test_only_the_wait_for_a_thread_is_bounded(monkeypatch):
    monkeypatch.setattr(pool, "QUEUE_SECONDS", 0.01)
    solvers = SolverPool(threads=1, queue=1, memory=2**20)
    running = endless(solvers)
    with pytest.raises(KingTutError, match="busy"):
        asyncio.run(solvers.submit(QUICK).reply())
    threading.Timer(0.1, running.cancel).start()
    assert asyncio.run(running.reply()) is True
