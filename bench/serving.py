"""What a move costs the server."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import product
from statistics import fmean, median, quantiles

import grpc
from google.protobuf.message import Message

from bench import workloads
from bench.load import Request, prepare, run_load
from bench.processes import Server, baseline, kingtut

PROTOCOLS = ("grpc", "rest")
CALLERS = 16
ROUNDS = 9

_TURNS = 6
_BASELINES = {"rest": ["aiohttp"], "grpc": ["grpc.aio", "threaded grpc"]}


def _moves(protocol: str, how_many: int) -> list[Request]:
    return [prepare(protocol, request) for request in workloads.single_moves(how_many)]


def _cpu_a_call(server: Server, protocol: str, requests: list[Request], callers: int) -> float:
    before = server.cpu_seconds()
    run_load(server, protocol, requests, callers)
    return (server.cpu_seconds() - before) / len(requests)


def compare(label: str, pairs: list[tuple[float, float]], unit: str, scale: float) -> None:
    """Print the median of rounds that each measured both sides."""
    ours, theirs = (median(side) * scale for side in zip(*pairs, strict=True))
    ratios = sorted(first / second for first, second in pairs)
    print(
        f"{label}: {ours:.1f} {unit} beside {theirs:.1f} {unit}, "
        f"{median(ratios):.2f}× ({ratios[0]:.2f} to {ratios[-1]:.2f})"
    )


def move_cost() -> None:
    """Server CPU for one sealed King Tut move, beside an empty handler."""
    for protocol, kinds in _BASELINES.items():
        requests = _moves(protocol, 5000 if protocol == "grpc" else 10_000)
        with kingtut() as ours, ExitStack() as stack:
            size = fmean(reply.size for reply in run_load(ours, protocol, requests, CALLERS))
            empties = [stack.enter_context(baseline(kind, protocol, round(size))) for kind in kinds]
            for empty in empties:
                run_load(empty, protocol, requests[:3000], CALLERS)
            rounds = [
                [_cpu_a_call(server, protocol, requests, CALLERS) for server in (ours, *empties)]
                for _ in range(ROUNDS)
            ]
        for index, kind in enumerate(kinds, 1):
            pairs = [(costs[0], costs[index]) for costs in rounds]
            compare(f"CPU a move over {protocol}, beside empty {kind}", pairs, "µs", 1e6)


def move_cost_beside(python: str) -> None:
    """Server CPU for moves, beside the server that is installed for another Python."""
    with kingtut() as ours, kingtut(python=python) as theirs:
        for protocol in PROTOCOLS:
            long_call = prepare(protocol, workloads.long_call(200))
            loads = [
                ("a move", _moves(protocol, 3000), CALLERS),
                ("a call of 200 moves", [long_call] * 300, 1),
            ]
            for name, requests, callers in loads:
                _warm_up, *pairs = [
                    _cpu_in_turns(ours, theirs, protocol, requests, callers)
                    for _ in range(1 + ROUNDS)
                ]
                compare(f"CPU for {name} over {protocol}, beside the other's", pairs, "µs", 1e6)


def _cpu_in_turns(
    first: Server, second: Server, protocol: str, requests: list[Request], callers: int
) -> tuple[float, float]:
    """Each server's CPU for a call. They take short turns, so a busy machine slows both alike."""
    first_before, second_before = first.cpu_seconds(), second.cpu_seconds()
    for turn in range(_TURNS):
        for server in (first, second):
            run_load(server, protocol, requests[turn::_TURNS], callers)
    return (
        (first.cpu_seconds() - first_before) / len(requests),
        (second.cpu_seconds() - second_before) / len(requests),
    )


@contextmanager
def _saturated_solver(server: Server, search_of: Callable[[int], Message]) -> Iterator[None]:
    """Twelve callers keep both threads and the whole queue taken, and retry when refused."""
    done = threading.Event()

    def keep_solving(channel: grpc.Channel, number: int) -> None:
        request = prepare("grpc", search_of(number))
        solve: grpc.UnaryUnaryMultiCallable[bytes, bytes] = channel.unary_unary(request.path)
        while not done.wait(0.1):
            search = solve.future(request.data)
            while not search.done() and not done.wait(0.1):
                pass
            search.cancel()

    with grpc.insecure_channel(f"127.0.0.1:{server.ports['grpc']}") as channel:
        callers = [threading.Thread(target=keep_solving, args=(channel, n)) for n in range(1, 13)]
        for caller in callers:
            caller.start()
        time.sleep(0.5)
        try:
            yield
        finally:
            done.set()
            for caller in callers:
                caller.join()
    time.sleep(0.5)


def latency() -> None:
    """Moves' p99 latency with the solver pool saturated, beside the solver idle."""

    def p99(server: Server, protocol: str, requests: list[Request]) -> float:
        replies = run_load(server, protocol, requests, CALLERS)
        return quantiles([reply.seconds for reply in replies], n=100)[98]

    searches = {"solves": workloads.endless_solve, "fair deals": workloads.slow_fair_deal}
    with kingtut() as server:
        for protocol, name in product(PROTOCOLS, searches):
            requests, pairs = _moves(protocol, 10_000), []
            run_load(server, protocol, requests[:3000], CALLERS)
            for _ in range(ROUNDS):
                idle = p99(server, protocol, requests)
                with _saturated_solver(server, searches[name]):
                    pairs.append((p99(server, protocol, requests), idle))
            compare(f"p99 over {protocol}, solver full of {name} beside idle", pairs, "ms", 1e3)


def long_calls() -> None:
    """A call with 2,000 moves, beside one with 200."""
    with kingtut() as server:
        for protocol in PROTOCOLS:
            long, short = (prepare(protocol, workloads.long_call(n)) for n in (2000, 200))
            pairs = [
                (
                    _cpu_a_call(server, protocol, [long] * 50, 1),
                    _cpu_a_call(server, protocol, [short] * 500, 1),
                )
                for _ in range(ROUNDS)
            ]
            compare(f"CPU for 2,000 moves beside 200 over {protocol}", pairs, "ms", 1e3)


def memory() -> None:
    """Resident memory after 200,000 mixed calls, beside that after 20,000."""
    sizes = []
    with kingtut() as server:
        calls = workloads.mixed_calls(200_000)
        for batch in (calls[:20_000], calls[20_000:]):
            for start, protocol in enumerate(PROTOCOLS):
                run_load(
                    server, protocol, [prepare(protocol, *call) for call in batch[start::2]], 8
                )
            sizes.append(server.process.memory_info().rss / 2**20)
    early, late = sizes
    print(f"Memory after 200,000 calls: {late:.1f} MB beside {early:.1f} MB, {late / early:.2f}×")


def throughput() -> None:
    """Moves a second with one worker and with two. The callers share the machine."""

    def rate(server: Server, protocol: str, requests: list[Request]) -> float:
        start = time.perf_counter()
        run_load(server, protocol, requests, 2 * CALLERS)
        return len(requests) / (time.perf_counter() - start)

    with kingtut() as one, kingtut("--workers=2") as two:
        for protocol in PROTOCOLS:
            requests = _moves(protocol, 10_000)
            pairs = [
                (rate(two, protocol, requests), rate(one, protocol, requests))
                for _ in range(ROUNDS)
            ]
            compare(f"Moves over {protocol}, two workers beside one", pairs, "a second", 1)
