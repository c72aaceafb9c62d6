"""Measures the solver. Times are CPU times, and an answer that differs fails the run.

python -m bench.solver verdicts path/to/solver.c
python -m bench.solver fewest-moves path/to/relaxed-pyramid.txt --peer "COMMAND"
python -m bench.solver best-score path/to/relaxed-pyramid.txt --peer "COMMAND"
python -m bench.solver decided
python -m bench.solver limits
"""

import argparse
import json
import resource
import shlex
import subprocess
import sys
import threading
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic, process_time

import psutil

from kingtut import VARIANTS, KingTutError, Position, deal, replay
from kingtut.cli.batches import deal_numbers
from kingtut.rules.deals import numbered_deck
from kingtut.solver import COMPILED, Budget, Goal, Solution, Verdict, solve


def verdicts(baseline: Path, numbers: range) -> None:
    """King Tut by the command line, beside the baseline in C."""
    decks = "".join(" ".join(str(c >> 2) for c in numbered_deck(n, 1)) + "\n" for n in numbers)
    with TemporaryDirectory() as folder:
        program = str(Path(folder, "baseline"))
        _run(["gcc", "-O2", "-march=native", str(baseline), "-o", program])
        # Each line has the verdict, the nodes and the microseconds.
        rows = [line.split() for line in _run([program], decks)[0]]
    theirs = [int(row[2]) / 1e6 for row in rows]

    command = [sys.executable, "-m", "kingtut", "solve", "--jobs", "1", "--json", "--numbers"]
    start_up = min(_run([*command, "12"])[1] for _ in range(3))  # Deal 12 is lost at a glance.
    lines, seconds = _run([*command, f"{numbers[0]}-{numbers[-1]}"])
    names = {"1": "VERDICT_WINNABLE", "0": "VERDICT_UNWINNABLE"}
    _agree("verdicts", [json.loads(line)["verdict"] for line in lines], [names[r[0]] for r in rows])
    _compare("In total", seconds - start_up, sum(theirs))
    _compare("Slowest deal", max(_timed(deal(number=n))[1] for n in numbers), max(theirs))


def optima(goal: Goal, path: Path, count: int, peer: str | None) -> None:
    """Relaxed Pyramid beside a peer, on a file whose lines are `fewest moves: deck`."""
    entries = [
        line.split(":") for line in path.read_text("utf-8-sig").splitlines() if line.strip()
    ][:count]
    if not entries or any(len(entry) != 2 for entry in entries):
        sys.exit(f"Each line of {path} should be the fewest moves, a colon and a deck.")
    ours, times = [], []
    for _, deck in entries:
        position = deal("relaxed-pyramid", deck=deck)
        solution, seconds = _timed(position, goal)
        end = replay(position, solution.moves)
        value = end.score if goal is Goal.BEST_SCORE else end.is_won * end.move_count
        ours.append(str(value) if solution.optimal else "unproved")
        times.append(seconds)
    print(f"{sum(times):.2f} s, slowest deck {max(times):.2f} s, process peak {_peak_mb():.0f} MB")
    if goal is Goal.FEWEST_MOVES:
        _agree("published lengths", ours, [length.strip() for length, _ in entries])
    if peer:
        start_up = _run(shlex.split(peer))[1]
        lines, seconds = _run(shlex.split(peer), "".join(f"{d.strip()}\n" for _, d in entries))
        _agree("answers of the peer", ours, [line.split()[0] for line in lines])
        theirs = seconds - start_up
        print(f"Peer: {theirs:.1f} s, so ours is {theirs / sum(times):.0f}× as fast")


def decided(numbers: range) -> None:
    """The share of each variant's deals that get a verdict at the default limits."""
    for name in VARIANTS:
        start = process_time()
        found = Counter(solve(deal(name, number=number)).verdict for number in numbers)
        print(
            f"{name}: {1 - found[Verdict.UNKNOWN] / len(numbers):.1%} decided, "
            f"{found[Verdict.WINNABLE]} winnable, {found[Verdict.UNWINNABLE]} not, "
            f"{1000 * (process_time() - start) / len(numbers):.1f} ms a deal"
        )


def limits() -> None:
    """How late a search that cannot finish stops, by the clock, and how much memory it takes."""
    position, resident = deal("double-pyramid", number=2), psutil.Process().memory_info().rss
    for cap in (16, 256) if COMPILED else ():
        solve(position, Goal.FEWEST_MOVES, Budget(None, memory=cap << 20))
        left = (psutil.Process().memory_info().rss - resident) / 2**20
        print(f"Cap {cap} MB: peak +{_peak_mb() - resident / 2**20:.0f} MB, after +{left:.0f} MB")
    for how in ("time limit", "cancel"):
        delays = []
        for seconds in (0.01, 0.03, 0.1, 0.3, 0.6, 1, 1.5, 2):
            due, budget = monotonic() + seconds, Budget(None if how == "cancel" else seconds)
            if how == "cancel":
                threading.Timer(seconds, budget.cancel).start()
            solve(position, Goal.FEWEST_MOVES, budget)
            delays.append(monotonic() - due)
        print(f"Stops at most {1000 * max(delays):.0f} ms after a {how}")


def _timed(position: Position, goal: Goal = Goal.WIN) -> tuple[Solution, float]:
    start = process_time()
    return solve(position, goal, Budget(None)), process_time() - start


def _run(command: Sequence[str], text: str = "") -> tuple[list[str], float]:
    """A program's lines of output, and its CPU time."""
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    done = subprocess.run(command, input=text, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"`{shlex.join(command)}` failed:\n{done.stderr}")
    return done.stdout.splitlines(), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def _peak_mb() -> float:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (2**20 if sys.platform == "darwin" else 2**10)


def _agree(what: str, ours: Sequence[str], theirs: Sequence[str]) -> None:
    if len(ours) != len(theirs):
        sys.exit(f"There are {len(theirs)} {what} for {len(ours)} deals.")
    for place, (one, other) in enumerate(zip(ours, theirs, strict=True), 1):
        if one != other:
            sys.exit(f"The {what} differ at deal {place} of the run: {one} here, {other} there.")
    print(f"All {len(ours):,} {what} are equal")


def _compare(what: str, ours: float, theirs: float) -> None:
    print(f"{what}: {ours:.2f} s beside {theirs:.2f} s, {ours / max(theirs, 1e-6):.2f}×")


def main(words: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        "python -m bench.solver", description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    commands = parser.add_subparsers(required=True)

    command = commands.add_parser("verdicts", help=verdicts.__doc__)
    command.add_argument("baseline", type=Path, help="the baseline's C source")
    command.add_argument("--numbers", type=deal_numbers, default="1-10000", metavar="A-B")
    command.set_defaults(measure=verdicts)

    for name, goal, count in (
        ("fewest-moves", Goal.FEWEST_MOVES, 300),
        ("best-score", Goal.BEST_SCORE, 50),
    ):
        command = commands.add_parser(name, help=optima.__doc__)
        command.add_argument("path", type=Path)
        command.add_argument("--count", type=int, default=count, help=f"decks (default: {count})")
        command.add_argument(
            "--peer", help="a command that reads a deck a line, and prints its answer a line"
        )
        command.set_defaults(measure=optima, goal=goal)

    command = commands.add_parser("decided", help=decided.__doc__)
    command.add_argument("--numbers", type=deal_numbers, default="1-1000", metavar="A-B")
    command.set_defaults(measure=decided)
    commands.add_parser("limits", help=limits.__doc__).set_defaults(measure=limits)

    arguments = vars(parser.parse_args(words))
    try:
        arguments.pop("measure")(**arguments)
    except (OSError, UnicodeError, KingTutError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
