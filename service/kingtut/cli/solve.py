"""`kingtut solve`: a verdict on each deal of a file or a range, and the moves that win it."""

import argparse
import json
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from time import monotonic

from kingtut import InvalidError, Move, Rules
from kingtut.cli import CommandError
from kingtut.cli.batches import add_batch_options, deal_numbers, map_in_order, warn_if_interpreted
from kingtut.cli.deck_files import BadDeck, Deck, read_decks
from kingtut.cli.narration import narrate
from kingtut.cli.rule_options import add_rule_options, chosen_rules
from kingtut.rules.deals import lay_out, numbered_deck
from kingtut.solver import Budget, Goal, Solution, solve

_GOALS = {"win": Goal.WIN, "fewest-moves": Goal.FEWEST_MOVES, "best-score": Goal.BEST_SCORE}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument(
        "file", nargs="?", metavar="FILE", help="decks, one a line or laid out; - reads stdin"
    )
    source.add_argument("--numbers", type=deal_numbers, metavar="A-B", help="numbered deals")
    parser.add_argument("--goal", choices=_GOALS, default="win", help="default: win")
    parser.add_argument("--json", action="store_true", help="one line a deal, like Solve's reply")
    add_batch_options(parser)
    add_rule_options(parser)


def run(arguments: argparse.Namespace) -> int:
    rules = chosen_rules(arguments)
    source = "standard input" if arguments.file == "-" else arguments.file
    deals: Iterable[int | Deck | BadDeck] = arguments.numbers or _read(
        arguments.file, source, rules
    )
    warn_if_interpreted()
    job = _Job(rules, _GOALS[arguments.goal], arguments.time_limit, arguments.json)
    status, flushed = 0, 0.0
    for answer in map_in_order(job, deals, arguments.jobs):
        if isinstance(answer, BadDeck):
            sys.stdout.flush()
            print(f"kingtut: {source}, {answer.place}: {answer.fault}", file=sys.stderr)
            status = 1
        else:
            sys.stdout.write(answer)
        # A reader of a pipe sees slow deals as they come, and is not woken for each quick one.
        if monotonic() > flushed + 0.1:
            sys.stdout.flush()
            flushed = monotonic()
    return status


def _read(file: str, source: str, rules: Rules) -> Iterable[Deck | BadDeck]:
    try:
        data = sys.stdin.buffer.read() if file == "-" else Path(file).read_bytes()
        return read_decks(data, rules.decks)
    except OSError as error:
        raise CommandError(f"Cannot read {source}: {error.strerror}.") from None
    except InvalidError as error:
        raise CommandError(f"Cannot read {source}. {error}") from None


@dataclass(frozen=True, slots=True)
class _Job:
    rules: Rules
    goal: Goal
    seconds: float
    as_json: bool

    def __call__(self, deal: int | Deck | BadDeck) -> str | BadDeck:
        """What to print for a deal. A bad deck comes back as it is."""
        if isinstance(deal, int):
            title, deck = f"Deal {deal}", numbered_deck(deal, self.rules.decks)
        elif isinstance(deal, Deck):
            title, deck = f"The deck on {deal.place}", deal.cards
        else:
            return deal
        solution = solve(lay_out(self.rules, deck), self.goal, Budget(self.seconds))
        if self.as_json:
            return _json_line(solution)
        return narrate(title, self.rules, deck, self.goal, solution) + "\n"


def _json_line(solution: Solution) -> str:
    # Joined from ready-made pieces, since encoding the moves would cost as much as finding them.
    moves = ",".join(map(_json_move, solution.moves))
    return (
        f'{{"verdict":"VERDICT_{solution.verdict.name}","moves":[{moves}],'
        f'"score":{solution.score},"optimal":{"true" if solution.optimal else "false"}}}\n'
    )


@cache
def _json_move(move: Move) -> str:
    places = {"slots": move.slots, "waste": move.waste, "stock": move.stock}
    return json.dumps({move.kind: places if move.kind == "remove" else {}}, separators=(",", ":"))
