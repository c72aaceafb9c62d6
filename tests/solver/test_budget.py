"""A budget's arithmetic, and how a search behaves when its budget ends."""

import mmap
import signal
import threading

import pytest

from kingtut import InvalidError, deal, replay
from kingtut.solver import COMPILED, Budget, Goal, Verdict, solve
from kingtut.solver.budget import MIN_MEMORY

ENDLESS = deal("double-pyramid", number=2)
"""A win is soon found, but no budget here is enough to prove one the shortest."""
ENDLESS_TABLE = deal(ENDLESS.rules.with_house_rules(cells=1), number=2)
LOST_AT_A_GLANCE = deal(number=12)

in_each_search = pytest.mark.parametrize(
    "endless", [ENDLESS, ENDLESS_TABLE], ids=["fast path", "general"]
)


def nodes_for(position, goal=Goal.WIN):
    budget = Budget(None, nodes=10**9)
    solve(position, goal, budget)
    return 10**9 - budget.nodes_left


def test_what_spends_a_budget():
    cancelled = Budget(None)
    assert not cancelled.is_spent
    cancelled.cancel()
    assert cancelled.is_spent
    assert Budget(0).is_spent
    assert Budget(None, nodes=0).is_spent
    assert not Budget(3600, nodes=1).is_spent


@pytest.mark.parametrize("limits", [{"seconds": float("nan")}, {"memory": MIN_MEMORY - 1}])
def test_impossible_limits_are_refused(limits):
    with pytest.raises(InvalidError):
        Budget(**limits)


def test_a_share_takes_its_part_and_charges_the_whole():
    whole = Budget(3600, memory=2**24, nodes=1000)
    quarter, capped = whole.share(0.25), whole.share(nodes=900)
    assert (quarter.nodes_left, capped.nodes_left, quarter.memory) == (250, 900, 2**24)
    assert 800 < quarter.seconds_left <= 900
    quarter.charge(250)
    assert quarter.is_spent
    assert whole.nodes_left == capped.nodes_left == 750
    whole.cancel()
    assert capped.is_spent


def test_a_share_of_no_limit_can_still_be_capped():
    share = Budget(None).share(0.5, nodes=10)
    assert (share.seconds_left, share.nodes_left) == (None, 10)


@pytest.mark.parametrize("goal", Goal)
@pytest.mark.parametrize("variant", ["king-tut", "apophis"])
def test_a_spent_budget_proves_nothing(goal, variant):
    start = deal(variant, number=1)
    solution = solve(start, goal, Budget(0))
    assert (solution.verdict, solution.optimal) == (Verdict.UNKNOWN, False)
    assert replay(start, solution.moves).score == solution.score


@pytest.mark.parametrize("goal", [Goal.FEWEST_MOVES, Goal.BEST_SCORE])
def test_a_search_cut_short_keeps_the_win_that_it_has(goal):
    start = deal(number=2)
    solution = solve(start, goal, Budget(None, nodes=2 * nodes_for(start)))
    assert (solution.verdict, solution.optimal) == (Verdict.WINNABLE, False)
    assert replay(start, solution.moves).is_won


def test_setting_a_search_up_is_charged():
    budget = Budget(None, nodes=1000)
    verdicts = [solve(LOST_AT_A_GLANCE, budget=budget).verdict for _ in range(50)]
    assert (verdicts[0], verdicts[-1]) == (Verdict.UNWINNABLE, Verdict.UNKNOWN)


def test_a_loss_is_not_claimed_before_the_last_node():
    start = deal(number=5)
    setting_up = nodes_for(LOST_AT_A_GLANCE) - 1  # That search visits only its first node.
    needed = nodes_for(start) - setting_up
    assert solve(start, budget=Budget(None, nodes=needed + 1)).verdict is Verdict.UNWINNABLE
    assert solve(start, budget=Budget(None, nodes=needed - 50)).verdict is Verdict.UNKNOWN


@in_each_search
def test_a_budget_in_nodes_repeats_whatever_came_before(endless):
    first = solve(endless, Goal.FEWEST_MOVES, Budget(None, nodes=20_000))
    solve(deal("cheops", number=1))
    assert solve(endless, Goal.FEWEST_MOVES, Budget(3600, nodes=20_000)) == first


@in_each_search
def test_the_clock_stops_a_search(endless):
    budget = Budget(0.05, memory=2**32)
    assert not solve(endless, Goal.FEWEST_MOVES, budget).optimal
    assert budget.is_spent


@in_each_search
def test_another_thread_stops_a_search(endless):
    budget = Budget(None, memory=2**32)
    threading.Timer(0.05, budget.cancel).start()
    assert not solve(endless, Goal.FEWEST_MOVES, budget).optimal
    assert budget.is_spent


@in_each_search
def test_ctrl_c_stops_a_search(endless):
    budget = Budget(None, nodes=50_000_000, memory=2**32)
    previous = signal.signal(signal.SIGVTALRM, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            signal.setitimer(signal.ITIMER_VIRTUAL, 0.05)
            solve(endless, Goal.FEWEST_MOVES, budget)
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, previous)
    assert not budget.is_spent


@pytest.mark.parametrize("start", [deal(number=41), deal("pyramid-seven", number=10)])
def test_too_little_memory_is_no_proof(start):
    assert solve(start, budget=Budget(None, memory=MIN_MEMORY)).verdict is Verdict.UNKNOWN
    assert solve(start, budget=Budget(None, memory=4 * MIN_MEMORY)).verdict is Verdict.UNWINNABLE


@pytest.mark.skipif(not COMPILED, reason="takes minutes interpreted")
@in_each_search
def test_a_search_makes_do_with_what_the_system_grants(monkeypatch, endless):
    real, refused = mmap.mmap, []

    def stingy(descriptor, size, **options):
        if size > 2**23:
            refused.append(size)
            raise OSError("Cannot allocate memory")
        return real(descriptor, size, **options)

    monkeypatch.setattr(mmap, "mmap", stingy)
    assert solve(deal(number=41), budget=Budget(None)).verdict is Verdict.UNWINNABLE
    assert not solve(endless, Goal.FEWEST_MOVES, Budget(None)).optimal
    assert 2**27 < max(refused) < 2**28
