"""Measures the solver. Times are CPU times, and an answer that differs fails the run.

python -m bench.solver verdicts path/to/solver.c
python -m bench.solver tables path/to/tables.c
python -m bench.solver fewest-moves path/to/relaxed-pyramid.txt --peer "COMMAND"
python -m bench.solver best-score path/to/relaxed-pyramid.txt --peer "COMMAND"
python -m bench.solver four-aces --peer "COMMAND"
python -m bench.solver decided
python -m bench.solver limits
"""

import argparse
import json
import os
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

from kingtut import Challenge, KingTutError, Position, Rules, deal, replay
from kingtut.cli.batch_options import deal_numbers
from kingtut.rules.cards import RANK_OF
from kingtut.rules.deals import numbered_deck
from kingtut.rules.variants import VARIANTS_BY_ID
from kingtut.solver import COMPILED, Budget, Goal, Solution, Verdict, solve

_FOUR_ACES = Challenge(rank=1, count=4)
_TABLE_FLAGS = {
    "apophis": "--piles 3 --all-cards",
    "pyramid-seven": "--reserve 7 --passes 1 --stock-playable",
}
_BASELINE_VERDICTS = {"1": Verdict.WINNABLE, "0": Verdict.UNWINNABLE, "-1": Verdict.UNKNOWN}
_PEER_HELP = "a command that reads a deck a line, and prints its answer a line"


def verdicts(baseline: Path, numbers: range) -> None:
    """King Tut by the command line, beside the baseline in C."""
    their_verdicts, theirs = _run_baseline(baseline, numbers)
    command = [sys.executable, "-m", "kingtut", "solve", "--jobs", "1", "--json", "--numbers"]
    start_up = min(_run([*command, "12"])[1] for _ in range(3))  # Deal 12 is lost at a glance.
    lines, seconds = _run([*command, f"{numbers[0]}-{numbers[-1]}"])
    ours = [json.loads(line)["verdict"].removeprefix("VERDICT_") for line in lines]
    _agree("verdicts", ours, their_verdicts)
    _compare("In total", seconds - start_up, sum(theirs))
    _compare("Slowest deal", max(_timed(deal(number=n))[1] for n in numbers), max(theirs))


def tables(baseline: Path, numbers: range) -> None:
    """Games with piles or a reserve by the general search, beside the baseline in C."""
    our_total = their_total = 0.0
    for variant, flags in _TABLE_FLAGS.items():
        their_verdicts, theirs = _run_baseline(baseline, numbers, flags)
        solutions, ours = zip(*(_timed(deal(variant, number=n)) for n in numbers), strict=True)
        pairs = zip((found.verdict.name for found in solutions), their_verdicts, strict=True)
        decided_there = [pair for pair in pairs if pair[1] != Verdict.UNKNOWN.name]
        _agree("verdicts that the baseline reaches", *zip(*decided_there, strict=True))
        _compare(variant, sum(ours), sum(theirs))
        our_total, their_total = our_total + sum(ours), their_total + sum(theirs)
    _compare("In total", our_total, their_total)


def _run_baseline(source: Path, numbers: range, flags: str = "") -> tuple[list[str], list[float]]:
    """The name of each deal's verdict, and the seconds that each took."""
    decks = "".join(
        " ".join(map(str, numbered_deck(n, 1).translate(RANK_OF))) + "\n" for n in numbers
    )
    with TemporaryDirectory() as folder:
        program = str(Path(folder, "baseline"))
        _run(["gcc", "-O2", "-march=native", str(source), "-o", program])
        # Each line has the verdict, the nodes and the microseconds.
        rows = [line.split() for line in _run([program, *flags.split()], decks)[0]]
    return [_BASELINE_VERDICTS[row[0]].name for row in rows], [int(row[2]) / 1e6 for row in rows]


def optima(goal: Goal, path: Path, count: int, peer: str | None) -> None:
    """Relaxed Pyramid beside a peer, on a file whose lines are `fewest moves: deck`."""
    entries = [
        line.split(":") for line in path.read_text("utf-8-sig").splitlines() if line.strip()
    ][:count]
    if not entries or any(len(entry) != 2 for entry in entries):
        sys.exit(f"Each line of {path} should be the fewest moves, a colon and a deck.")
    positions = [deal("relaxed-pyramid", deck=deck) for _, deck in entries]
    ours, seconds = _optima(positions, goal)
    if goal is Goal.FEWEST_MOVES:
        _agree("published lengths", ours, [length.strip() for length, _ in entries])
    if peer:
        _race(peer, positions, ours, seconds)


def four_aces(numbers: range, peer: str | None) -> None:
    """Relaxed Pyramid's fewest moves that remove four aces, beside a peer."""
    positions = [deal(_with_four_aces("relaxed-pyramid"), number=number) for number in numbers]
    ours, seconds = _optima(positions, Goal.FEWEST_MOVES)
    if peer:
        _race(peer, positions, ours, seconds)


def _with_four_aces(variant: str) -> Rules:
    return VARIANTS_BY_ID[variant].rules.with_house_rules(challenge=_FOUR_ACES)


def _optima(positions: Sequence[Position], goal: Goal) -> tuple[list[str], float]:
    """Each best score, or length of the shortest win or 0; and the time that they all took."""
    ours, times = [], []
    for position in positions:
        solution, seconds = _timed(position, goal)
        end = replay(position, solution.moves)
        value = end.score if goal is Goal.BEST_SCORE else end.is_won * end.move_count
        ours.append(str(value) if solution.optimal else "unproved")
        times.append(seconds)
    print(f"{sum(times):.2f} s, slowest deck {max(times):.2f} s, process peak {_peak_mb():.0f} MB")
    return ours, sum(times)


def _race(peer: str, positions: Sequence[Position], ours: Sequence[str], seconds: float) -> None:
    decks = "".join(" ".join(start.pyramid + start.stock) + "\n" for start in positions)
    start_up = _run(shlex.split(peer))[1]
    lines, theirs = _run(shlex.split(peer), decks)
    _agree("answers of the peer", ours, [line.split()[0] for line in lines])
    theirs -= start_up
    print(f"Peer: {theirs:.1f} s, so ours is {theirs / seconds:.0f}× as fast")


def decided(numbers: range) -> None:
    """The share of each variant's deals that get a verdict at the default limits."""
    levels = {name: variant.rules for name, variant in VARIANTS_BY_ID.items()}
    levels["king-tut with four aces"] = _with_four_aces("king-tut")
    levels["relaxed-pyramid with a cell"] = levels["relaxed-pyramid"].with_house_rules(cells=1)
    for name, rules in levels.items():
        start = process_time()
        found = Counter(solve(deal(rules, number=number)).verdict for number in numbers)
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
    # The baseline's times leave out its output, so ours should not pay for a write each line.
    buffered = os.environ | {"PYTHONUNBUFFERED": ""}
    done = subprocess.run(command, input=text, capture_output=True, text=True, env=buffered)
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

    for measure, numbers in ((verdicts, "1-10000"), (tables, "1-1000")):
        command = commands.add_parser(measure.__name__, help=measure.__doc__)
        command.add_argument("baseline", type=Path, help="the baseline's C source")
        command.add_argument("--numbers", type=deal_numbers, default=numbers, metavar="A-B")
        command.set_defaults(measure=measure)

    for name, goal, count in (
        ("fewest-moves", Goal.FEWEST_MOVES, 300),
        ("best-score", Goal.BEST_SCORE, 50),
    ):
        command = commands.add_parser(name, help=optima.__doc__)
        command.add_argument("path", type=Path)
        command.add_argument("--count", type=int, default=count, help=f"decks (default: {count})")
        command.add_argument("--peer", help=_PEER_HELP)
        command.set_defaults(measure=optima, goal=goal)

    command = commands.add_parser("four-aces", help=four_aces.__doc__)
    command.add_argument("--numbers", type=deal_numbers, default="1-100", metavar="A-B")
    command.add_argument("--peer", help=_PEER_HELP)
    command.set_defaults(measure=four_aces)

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
