"""A search that gives way in the pool loses nothing that it had found."""

import asyncio
import threading

import pytest
from google.protobuf.json_format import ParseDict

from kingtut import deal
from kingtut.api import pool
from kingtut.api.calls import CALLS
from kingtut.api.pool import SolverPool
from kingtut.api.search import Owner, Search
from kingtut.generated import solver_service_pb2 as pb
from kingtut.solver import Budget, DealRating, Verdict
from tests.api.direct import CONFIG, new_game
from tests.api.test_pool import Slow, until
from tests.api.test_unknown_cards import UNKNOWN_STOCK

HANDLERS = {call.name: call.handle for call in CALLS}


def search_for(name, **request):
    sealed = new_game(number="2", assistance="ASSISTANCE_FULL")["state"]
    return HANDLERS[name](CONFIG, getattr(pb, f"{name}Request")(state=sealed, **request), "")


class Interrupted:
    """A real search that has `nodes` before it must give way, and no time on its next turn."""

    def __init__(self, search, nodes):
        self.search, self.nodes = search, nodes
        self.has_searched, self.has_stopped = threading.Event(), threading.Event()

    def __call__(self, budget):
        if self.has_searched.is_set():
            return self.search.run(Budget(0))
        found = self.search.run(Budget(None, nodes=self.nodes))
        self.has_searched.set()
        while not budget.is_spent:
            self.has_stopped.wait(0.002)
        self.has_stopped.set()
        return found


def after_giving_way(search, nodes, ending, monkeypatch):
    """The finished task of a search that gave way, and then met this ending."""
    monkeypatch.setattr(pool, "QUEUE_SECONDS", 0.05 if ending == "waits too long" else 600)
    monkeypatch.setattr(pool, "TRIALS_SECONDS", 0.01 if ending == "runs again" else 600)

    async def scene():
        solvers, hog, run = SolverPool(1, 1, 2**24), Slow(), Interrupted(search, nodes)

        def ask(search):
            return asyncio.create_task(solvers.run(search))

        others = [ask(Search(600, hog, search.owner, None))]
        asked = ask(search._replace(run=run))
        await until(run.has_searched.is_set)
        if ending == "runs again":
            await until(run.has_stopped.is_set)
            hog.finished.set()
        elif ending == "loses its place":
            others.append(ask(Search(600, hog, Owner("another", "game"), None)))
        await asyncio.wait([asked], timeout=60)
        hog.finished.set()
        await asyncio.gather(*others, return_exceptions=True)
        return asked

    return asyncio.run(scene())


ENDINGS = ["runs again", "waits too long", "loses its place"]


@pytest.mark.parametrize("ending", ENDINGS)
@pytest.mark.parametrize(
    ("name", "fields"),
    [
        ("Solve", {"goal": "GOAL_FEWEST_MOVES"}),
        ("Solve", {"goal": "GOAL_BEST_SCORE"}),
        ("RateMoves", {}),
        ("ReviewGame", {"moves": [{"draw": {}}]}),
    ],
    ids=["fewest moves", "best score", "ratings", "review"],
)
def test_a_win_is_kept(name, fields, ending, monkeypatch):
    search = search_for(name, **fields)
    found = after_giving_way(search, 3000, ending, monkeypatch).result()
    assert found == search.run(Budget(None, nodes=3000))
    assert "VERDICT_WINNABLE" in str(search.reply(found))


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_deals_rating_keeps_the_figures_of_each_run(ending, monkeypatch):
    runs = iter(
        [
            DealRating(Verdict.WINNABLE, None, fair_moves=40, ease=0, complete=False),
            DealRating(Verdict.UNKNOWN, None, fair_moves=None, ease=None, complete=False),
        ]
    )
    search = search_for("RateDeal")._replace(run=lambda _: next(runs))
    reply = search.reply(after_giving_way(search, 1, ending, monkeypatch).result())
    assert reply == {"verdict": "VERDICT_WINNABLE", "fairMoves": 40, "ease": 0, "complete": False}


@pytest.mark.parametrize("ending", ENDINGS)
def test_the_counts_for_unknown_cards_are_kept(ending, monkeypatch):
    request = ParseDict({"state": {"position": UNKNOWN_STOCK}}, pb.RateMovesRequest())
    search = HANDLERS["RateMoves"](CONFIG, request, "")
    reply = search.reply(after_giving_way(search, 3000, ending, monkeypatch).result())
    assert (reply["arrangements"], reply["ratings"][0]["winnableIn"]) == (2, 1)


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_deal_is_kept(ending, monkeypatch):
    def pick(budget):
        assert not budget.is_spent
        return deal(number=2)

    search = Search(600, pick, Owner("", "rules"), None)
    assert after_giving_way(search, 1, ending, monkeypatch).result() == deal(number=2)


@pytest.mark.parametrize("ending", ENDINGS[1:])
@pytest.mark.parametrize("name", ["Solve", "RateMoves", "ReviewGame", "Hint"])
def test_a_search_with_no_win_yet_is_told_to_try_again(name, ending, monkeypatch):
    assert (
        after_giving_way(search_for(name), 1, ending, monkeypatch).exception().reason
        == "SOLVER_BUSY"
    )
