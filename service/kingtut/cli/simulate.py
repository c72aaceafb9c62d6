"""`kingtut simulate`: how often perfect, tips-following and random play win."""

import argparse
import json
import math
from collections import Counter
from functools import partial
from typing import NamedTuple

from rich import box
from rich.console import Console
from rich.table import Column
from rich.table import Table as TextTable

from kingtut import Rules, find_variant
from kingtut.cli.batch_options import add_batch_options, deal_numbers, warn_if_interpreted
from kingtut.cli.parallel import map_in_order
from kingtut.cli.progress import with_progress
from kingtut.cli.rule_options import add_rule_options, chosen_rules
from kingtut.rules.deals import dealt, lay_out, numbered_deck
from kingtut.solver import Budget, Goal, Verdict, solve
from kingtut.solver.playout.players import Player, count_wins
from kingtut.solver.table.table import Table

_PLAYERS = {"tips": Player.TIPS, "random": Player.RANDOM}
_Z = 1.959964  # The normal distribution's 97.5th percentile.


class WinRate(NamedTuple):
    player: str
    won: int
    lost: int
    undecided: int
    rate: float
    low: float
    high: float


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--numbers",
        type=deal_numbers,
        default="1-1000",
        metavar="A-B",
        help="the numbered deals to play (default: 1-1000)",
    )
    parser.add_argument("--json", action="store_true", help="print the result as one JSON line")
    add_batch_options(parser)
    add_rule_options(parser)


def run(arguments: argparse.Namespace) -> int:
    rules, numbers = chosen_rules(arguments), arguments.numbers
    warn_if_interpreted()
    count = numbers.stop - numbers.start
    results = map_in_order(partial(_play, rules, arguments.time_limit), numbers, arguments.jobs)
    tally: Counter[tuple[str, bool | None]] = Counter()
    for result in with_progress(results, "Playing", numbers):
        tally.update(result.items())
    rates = [
        win_rate(player, tally[player, True], tally[player, False], tally[player, None])
        for player in ("perfect", *_PLAYERS)
    ]
    variant = find_variant(arguments.variant)
    if arguments.json:
        players = [rate._asdict() for rate in rates]
        print(json.dumps({"variant": variant.id, "deals": count, "players": players}))
    else:
        name = variant.name + " with house rules" * (rules != variant.rules)
        _print_table(f"{name}, deals {numbers[0]:,} to {numbers[-1]:,}", rates)
    return 0


def win_rate(player: str, won: int, lost: int, undecided: int) -> WinRate:
    """The share won, with a 95% interval that holds however the undecided deals would end."""
    deals = won + lost + undecided
    low, high = _wilson(won, deals)[0], _wilson(won + undecided, deals)[1]
    return WinRate(player, won, lost, undecided, *(round(x, 6) for x in (won / deals, low, high)))


def _wilson(won: int, deals: int) -> tuple[float, float]:
    """Wilson's score interval for a share."""
    middle = won + _Z**2 / 2
    spread = _Z * math.sqrt(won * (deals - won) / deals + _Z**2 / 4)
    scale = deals + _Z**2
    return max(0.0, (middle - spread) / scale), (middle + spread) / scale


def _play(rules: Rules, seconds: float, number: int) -> dict[str, bool | None]:
    """Whether each player wins a deal; None if the search did not find out."""
    deck = numbered_deck(number, rules.decks)
    won = {
        name: count_wins(Table(dealt(rules, deck)), player, 1) > 0
        for name, player in _PLAYERS.items()
    }
    if any(won.values()):  # Such a win is proof enough.
        return {"perfect": True, **won}
    verdict = solve(lay_out(rules, deck), Goal.WIN, Budget(seconds)).verdict
    return {"perfect": None if verdict is Verdict.UNKNOWN else verdict is Verdict.WINNABLE, **won}


def _print_table(title: str, rates: list[WinRate]) -> None:
    figures = ("Won", "Lost", "Undecided", "Win rate", "95% confidence interval")
    table = TextTable(
        "Play", *(Column(name, justify="right") for name in figures), box=box.SIMPLE_HEAD
    )
    for player, *counts, rate, low, high in rates:
        interval = f"{low:.1%} to {high:.1%}"
        table.add_row(player, *(f"{count:,}" for count in counts), f"{rate:.1%}", interval)
    Console(highlight=False).print(title, table)
