"""The pool's rules, with searches that end when the test says so."""

import asyncio
import gc
import threading
from contextlib import asynccontextmanager

import pytest

from kingtut import KingTutError, Rules
from kingtut.api import pool
from kingtut.api.pool import SolverPool
from kingtut.api.search import Owner, Search


class Slow:
    """A search that holds its thread until it is finished or interrupted."""

    def __init__(self):
        self.finished, self.runs, self.running = threading.Event(), 0, False

    def __call__(self, budget):
        self.runs += 1
        self.running = True
        while not budget.is_spent and not self.finished.wait(0.002):
            pass
        self.running = False
        if budget.is_spent:
            raise KingTutError("SOLVER_BUSY", "Stopped.")
        return "slow"


def quick(budget):
    return "quick"


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():
            await asyncio.sleep(0.002)


@asynccontextmanager
async def asking(threads, queue):
    solvers, tasks = SolverPool(threads, queue, 2**20), []

    async def ask(run, tenant="nile", game="a", question=None):
        tasks.append(
            asyncio.create_task(solvers.run(Search(600, run, Owner(tenant, game), None, question)))
        )
        await asyncio.sleep(0)
        return tasks[-1]

    yield ask
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)


async def is_busy(task):
    with pytest.raises(KingTutError, match="busy"):
        await asyncio.wait_for(task, 60)
    return True


@pytest.fixture(autouse=True)
def nobody_tires_of_waiting(monkeypatch):
    monkeypatch.setattr(pool, "QUEUE_SECONDS", 600)


@pytest.mark.parametrize("other", [{"tenant": "delta"}, {"game": "b"}], ids=str)
def test_a_cheap_search_is_answered_while_one_owner_fills_the_pool(other):
    async def scene():
        async with asking(threads=2, queue=3) as ask:
            hogs = [await ask(Slow()) for _ in range(6)]
            assert await is_busy(hogs[5])
            assert await (await ask(quick, **other)) == "quick"
            assert sum(hog.done() for hog in hogs[2:5]) == 1
            assert not any(hog.done() for hog in hogs[:2])

    asyncio.run(scene())


def test_a_cheap_search_takes_the_place_of_one_that_has_proved_slow(monkeypatch):
    monkeypatch.setattr(pool, "TRIALS_SECONDS", 0.2)

    async def scene():
        async with asking(threads=1, queue=1) as ask:
            await ask(Slow(), game="a")
            waiting = await ask(slow := Slow(), game="b")
            await until(lambda: slow.runs and not slow.running)
            await asyncio.sleep(0.1)
            monkeypatch.setattr(pool, "TRIALS_SECONDS", 600)
            assert await (await ask(quick, game="c")) == "quick"
            assert await is_busy(waiting)

    asyncio.run(scene())


@pytest.mark.parametrize("other", [{"tenant": "delta"}, {"game": "b"}], ids=str)
def test_a_long_search_gets_one_of_a_hogs_threads_and_the_hog_loses_no_answer(other, monkeypatch):
    monkeypatch.setattr(pool, "TRIALS_SECONDS", 0.01)

    async def scene():
        async with asking(threads=2, queue=1) as ask:
            first, second, long = Slow(), Slow(), Slow()
            await ask(first)
            interrupted, answer = await ask(second), await ask(long, **other)
            await until(lambda: long.runs == 2)
            long.finished.set()
            assert await answer == "slow"
            second.finished.set()
            assert await interrupted == "slow"
            assert first.runs == 1 < second.runs

    asyncio.run(scene())


def test_a_retry_of_a_slow_search_gets_no_second_trial(monkeypatch):
    monkeypatch.setattr(pool, "TRIALS_SECONDS", 0.2)

    async def scene():
        async with asking(threads=1, queue=1) as ask:
            await ask(Slow(), game="a")
            first = await ask(slow := Slow(), game="b", question="hard")
            await until(lambda: slow.runs and not slow.running)
            await asyncio.sleep(0.1)
            monkeypatch.setattr(pool, "TRIALS_SECONDS", 600)
            assert await (await ask(quick, game="c")) == "quick"
            assert await is_busy(first)
            await ask(slow, game="b", question="hard")
            assert await (await ask(quick, game="c")) == "quick"
            assert slow.runs == 1

    asyncio.run(scene())


def test_identical_searches_share_a_run_that_outlives_its_first_caller():
    async def scene():
        async with asking(threads=1, queue=0) as ask:
            slow = Slow()
            first, *others = [await ask(slow, game=game, question="q") for game in range(40)]
            assert await is_busy(await ask(slow, tenant="delta", question="q"))
            first.cancel()
            await asyncio.sleep(0.01)
            slow.finished.set()
            assert await asyncio.gather(*others) == ["slow"] * 39
            assert slow.runs == 1

    asyncio.run(scene())


def test_an_abandoned_search_stops_frees_its_place_and_logs_nothing(caplog):
    async def scene():
        async with asking(threads=1, queue=0) as ask:
            slow = Slow()
            abandoned = await ask(slow)
            await until(lambda: slow.running)
            abandoned.cancel()
            await until(lambda: not slow.running)
            assert await (await ask(quick)) == "quick"
            await asyncio.sleep(0.01)

    asyncio.run(scene())
    gc.collect()
    assert not caplog.records


def test_only_the_wait_for_a_thread_is_bounded(monkeypatch):
    monkeypatch.setattr(pool, "QUEUE_SECONDS", 0.01)

    async def scene():
        async with asking(threads=1, queue=1) as ask:
            slow = Slow()
            running = await ask(slow)
            assert await is_busy(await ask(Slow()))
            slow.finished.set()
            assert await running == "slow"

    asyncio.run(scene())


def test_a_refusal_keeps_its_metadata():
    async def scene():
        async with asking(1, 1) as ask:
            await (await ask(lambda _: Rules(rows=10)))

    with pytest.raises(KingTutError) as caught:
        asyncio.run(scene())
    assert caught.value.metadata == {"field": "rows", "min": "1", "max": "9"}
