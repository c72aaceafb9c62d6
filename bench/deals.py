"""Measures hints, reviews and deal picking, for the tables of docs/solver.md and docs/deals.md.

python -m bench.deals hints --numbers 1-10000
"""

import argparse
import datetime
import statistics
from collections.abc import Callable, Iterable
from functools import partial
from random import Random
from time import process_time
from unittest import mock

from kingtut import Move, Position, Rules, Status, deal, play
from kingtut.cli.batch_options import deal_numbers
from kingtut.rules.deals import dealt, lay_out, numbered_deck
from kingtut.rules.variants import VARIANTS_BY_ID
from kingtut.solver import (
    Budget,
    Difficulty,
    Goal,
    Verdict,
    daily_deck,
    fair_deck,
    hint,
    rate_deal,
    review,
    solve,
    winnable_deck,
)
from kingtut.solver.dealing.picking import GRADING_GAMES, grade
from kingtut.solver.playout.players import Player, count_wins
from kingtut.solver.table.table import Table


def follow_hints(rules: Rules, numbers: range) -> Iterable[str]:
    """Winnable deals, wins by hints, wins by tips, and the mean and the slowest hint in ms."""
    winnable = hint_wins = tip_wins = 0
    times = []
    for number in numbers:
        position = deal(rules, number=number)
        winnable += solve(position, budget=Budget(30)).verdict is Verdict.WINNABLE
        table = Table(dealt(rules, numbered_deck(number, rules.decks)))
        tip_wins += count_wins(table, Player.TIPS, 1)
        end, taken = _follow(position, see_all=False)
        hint_wins += end.is_won
        times += taken
    counts = (f"{count:,}" for count in (len(numbers), winnable, hint_wins, tip_wins))
    return [*counts, f"{statistics.mean(times):.1f}", f"{max(times):.0f}"]


def measure_length(rules: Rules, numbers: range) -> Iterable[str]:
    """Deals with a proved shortest win; its mean moves; those of hints that see all, and fair."""
    lengths = []
    for number in numbers:
        start = deal(rules, number=number)
        shortest = solve(start, Goal.FEWEST_MOVES, Budget(30))
        if shortest.moves and shortest.optimal:
            ends = [_follow(start, see_all)[0] for see_all in (True, False)]
            lengths.append([len(shortest.moves), *(end.move_count for end in ends)])
    return [f"{len(lengths):,}", *(f"{statistics.mean(c):.1f}" for c in zip(*lengths, strict=True))]


def _follow(position: Position, see_all: bool) -> tuple[Position, list[float]]:
    """Where hints lead, and the ms that each took."""
    times = []
    while not position.is_won:
        start = process_time()
        move = hint(position, see_all=see_all).move
        times.append(1000 * (process_time() - start))
        if move is None:
            break
        position = play(position, move)
    return position, times


def review_stuck_games(rules: Rules, numbers: range) -> Iterable[str]:
    """Games, reviews complete at the default limit, their median ms, and the incomplete deals."""
    times, incomplete = [], []
    for number in numbers:
        start = deal(rules, number=number)
        moves = first_legal_moves(start)
        began = process_time()
        if not review(start, moves).complete:
            incomplete.append(str(number))
        times.append(1000 * (process_time() - began))
    counts = (f"{count:,}" for count in (len(numbers), len(numbers) - len(incomplete)))
    return [*counts, f"{statistics.median(times):.0f}", " ".join(incomplete)]


def first_legal_moves(position: Position) -> list[Move]:
    """The game of a player who always makes the first legal move, until stuck or done."""
    moves = []
    while position.status is Status.PLAYING:
        moves.append(position.legal_moves[0])
        position = play(position, moves[-1])
    return moves


def compare_grades(rules: Rules, numbers: range) -> Iterable[str]:
    """By grade: its share of the deals proved winnable, and the wins of tips and of random play."""
    decks: dict[Difficulty, list[bytes]] = {difficulty: [] for difficulty in Difficulty}
    for number in numbers:
        deck = numbered_deck(number, rules.decks)
        wins = count_wins(Table(dealt(rules, deck)), Player.HASTY, GRADING_GAMES)
        budget = Budget(None, nodes=100_000)
        if wins or solve(lay_out(rules, deck), budget=budget).verdict is Verdict.WINNABLE:
            decks[grade(rules, wins)].append(deck)
    total = sum(map(len, decks.values()))
    yield " / ".join(f"{100 * len(graded) / total:.0f}" for graded in decks.values())
    for player in (Player.TIPS, Player.RANDOM):
        rates = (
            sum(count_wins(Table(dealt(rules, deck)), player, 50) for deck in graded)
            / max(1, 50 * len(graded))
            for graded in decks.values()
        )
        yield " / ".join(f"{100 * rate:.2f}" for rate in rates)


def time_picking(rules: Rules, numbers: range) -> Iterable[str]:
    """Median and slowest ms to pick a winnable, an easy, a medium, a hard and a daily deal."""
    days = map(datetime.date.fromordinal, numbers)
    pickers: list[Callable[[], bytes]] = [
        *(partial(winnable_deck, rules, difficulty) for difficulty in (None, *Difficulty)),
        lambda: daily_deck(b"bench", "", next(days), rules),
    ]
    for pick in pickers:
        times = []
        for _ in numbers:
            start = process_time()
            pick()
            times.append(1000 * (process_time() - start))
        yield f"{statistics.median(times):.1f} / {max(times):.0f}"


def time_fair_deals(rules: Rules, numbers: range) -> Iterable[str]:
    """Fair deals, and the median, the 95th percentile and the slowest ms to pick one."""
    times = []
    for _ in numbers:
        start = process_time()
        fair_deck(rules)
        times.append(1000 * (process_time() - start))
    percentile_95 = statistics.quantiles(times, n=20, method="inclusive")[-1]
    figures = len(times), statistics.median(times), percentile_95, max(times)
    return [f"{figure:,.0f}" for figure in figures]


def spread_ease(rules: Rules, numbers: range) -> Iterable[str]:
    """Fair deals; their quartiles of ease; the most that share one value; median ms a rating."""
    eases, times = [], []
    for number in numbers:
        position = deal(rules, deck=fair_deck(rules, chance=Random(number)))
        start = process_time()
        eases.append(rate_deal(position).ease or 0)
        times.append(1000 * (process_time() - start))
    quartiles = " / ".join(f"{quartile:.0f}" for quartile in statistics.quantiles(eases))
    most_alike = eases.count(statistics.mode(eases))
    return [f"{len(eases):,}", quartiles, f"{most_alike:,}", f"{statistics.median(times):.0f}"]


def main() -> None:
    measures = {
        "hints": follow_hints,
        "length": measure_length,
        "reviews": review_stuck_games,
        "grades": compare_grades,
        "picking": time_picking,
        "fair": time_fair_deals,
        "ease": spread_ease,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=measures)
    parser.add_argument("variants", nargs="*", default=VARIANTS_BY_ID, help="default: all")
    parser.add_argument("--numbers", type=deal_numbers, default="1-100", metavar="A-B")
    arguments = parser.parse_args()
    measure = measures[arguments.measure]
    print(measure.__doc__)
    for variant in arguments.variants:
        # Time limits count CPU time too, so that a busy machine gives a quiet one's results.
        with mock.patch("kingtut.solver.budget.monotonic", process_time):
            cells = list(measure(VARIANTS_BY_ID[variant].rules, arguments.numbers))
        print(f"| `{variant}` | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
