"""Working through many deals on many cores, and the flags that ask for it."""

import argparse
import math
import os
import re
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import TypeVar

from kingtut.cli import CommandError
from kingtut.rules.deals import parse_deal_number
from kingtut.rules.errors import InvalidError, quoted
from kingtut.solver import COMPILED

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

_BATCH_SECONDS = 0.05


def add_batch_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--time-limit",
        type=_seconds,
        default=2.0,
        metavar="SECONDS",
        help="for the search of each deal (default: 2)",
    )
    parser.add_argument(
        "--jobs", type=_jobs, metavar="N", help="processes (default: one for each usable CPU)"
    )


def deal_numbers(text: str) -> range:
    """The deals that `A-B`, or one number alone, names."""
    try:
        ends = [parse_deal_number(end) for end in re.split("[-–]", text, maxsplit=1)]
    except InvalidError as error:
        raise argparse.ArgumentTypeError(f"{error} Write a range such as 1-100.") from None
    if ends[0] > ends[-1]:
        raise argparse.ArgumentTypeError(f"{quoted(text)} runs backwards.")
    return range(ends[0], ends[-1] + 1)


def warn_if_interpreted() -> None:
    if not COMPILED:
        print("kingtut: the solver is not compiled, so it is far slower.", file=sys.stderr)


def map_in_order(
    work: Callable[[_Item], _Result], items: Iterable[_Item], jobs: int | None
) -> Iterator[_Result]:
    """Like `map`, on `jobs` processes, or with None on every usable CPU.

    It reads only a little ahead, so `items` may be endless.
    """
    items = iter(items)
    first = list(islice(items, 2))
    processes = (jobs or usable_cpus()) if len(first) > 1 else 1
    if processes == 1:
        return map(work, chain(first, items))
    first += islice(items, processes - len(first))
    return _map_on_processes(work, chain(first, items), len(first))


def _map_on_processes(
    work: Callable[[_Item], _Result], items: Iterator[_Item], jobs: int
) -> Iterator[_Result]:
    # Imported here, since they take longer to load than most deals take to solve.
    import multiprocessing
    from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor

    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _start_worker)
    pending: deque[Future[tuple[list[_Result], float]]] = deque()
    size = 1
    try:
        while True:
            # Enough are queued that one slow deal leaves no other process idle for long.
            while len(pending) < 16 * jobs and (batch := list(islice(items, size))):
                pending.append(pool.submit(_work_through, work, batch))
            if not pending:
                return
            results, seconds = pending.popleft().result()
            size = size + 1 if seconds < _BATCH_SECONDS else max(1, size // 2)
            yield from results
    except BrokenExecutor:
        raise CommandError("A process died, perhaps for lack of memory. Lower --jobs.") from None
    finally:
        if pending:
            for worker in set(multiprocessing.active_children()) - others:
                worker.terminate()
        pool.shutdown()


def _work_through(
    work: Callable[[_Item], _Result], batch: list[_Item]
) -> tuple[list[_Result], float]:
    start = time.monotonic()
    return [work(item) for item in batch], time.monotonic() - start


def _start_worker() -> None:
    """Leave Ctrl-C to the parent, and never outlive it."""
    import multiprocessing

    def follow_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow_parent, daemon=True).start()


def usable_cpus() -> int:
    """Those that the process's affinity and its container's quota allow."""
    from loky import cpu_count  # Imported here, since one deal alone does not need it.

    return int(cpu_count())


def _seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not 0 < seconds < math.inf:
        raise argparse.ArgumentTypeError(f"give seconds above 0, such as 0.5, not {quoted(text)}.")
    return seconds


def _jobs(text: str) -> int:
    if not (text.isdecimal() and len(text) < 5 and 1 <= int(text) <= 1024):
        raise argparse.ArgumentTypeError(f"give a number from 1 to 1024, not {quoted(text)}.")
    return int(text)
