"""The bounded pool that runs searches, apart from the event loop that answers moves."""

import asyncio
import os
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import NamedTuple

from google.protobuf.message import Message

from kingtut.rules.errors import KingTutError
from kingtut.solver import Budget

QUEUE_SECONDS = 3.0
"""How long a search may wait for a thread: a little more than the default search ahead of it."""

_NICENESS = 5


class Search(NamedTuple):
    """The slow part of a call. Its `seconds` start when it gets a thread."""

    seconds: float
    run: Callable[[Budget], Message]


class Job:
    """A search in the pool. Its `future` is cancelled if it never got a thread."""

    future: Future[Message]

    def __init__(self, search: Search, memory: int) -> None:
        self._search: Search | None = search
        self._memory = memory
        self._budget: Budget | None = None

    def run(self) -> Message:
        search = self._search
        if search:
            self._budget = Budget(search.seconds, memory=self._memory)
            # Had `cancel` come between those lines, it would have found no budget to stop.
            if self._search:
                return search.run(self._budget)
        raise solver_busy()

    def cancel(self) -> None:
        """Stop the search, waiting or running. Any thread may call this."""
        self._search = None
        self.future.cancel()
        if self._budget:
            self._budget.cancel()

    async def reply(self) -> Message:
        ready = asyncio.wrap_future(self.future)
        await asyncio.wait([ready], timeout=QUEUE_SECONDS)
        if self.future.cancel():
            raise solver_busy()
        return await ready


class SolverPool:
    def __init__(self, threads: int, queue: int, memory: int) -> None:
        self._executor = ThreadPoolExecutor(threads, "solver", _yield_to_moves)
        self._places = threading.Semaphore(threads + queue)
        self._memory = memory

    def submit(self, search: Search) -> Job:
        if not self._places.acquire(blocking=False):
            raise solver_busy()
        job = Job(search, self._memory)
        job.future = self._executor.submit(job.run)
        job.future.add_done_callback(lambda _: self._places.release())
        return job


def solver_busy() -> KingTutError:
    return KingTutError("SOLVER_BUSY", "The solver is busy. Try again in a moment.")


def _yield_to_moves() -> None:
    # Only Linux gives each thread a priority of its own.
    if sys.platform == "linux":
        with suppress(OSError):
            os.nice(_NICENESS)
