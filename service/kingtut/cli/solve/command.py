"""The flags of `kingtut solve`, and the work that they ask for."""

import argparse
import json
import sys
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from time import monotonic
from typing import IO, NamedTuple

from kingtut import InvalidError, Move, Rules, partly_known
from kingtut.cli import CommandError, complain
from kingtut.cli.batch_options import add_batch_options, deal_numbers, warn_if_interpreted
from kingtut.cli.parallel import map_in_order
from kingtut.cli.rule_options import RuleChoice, add_rule_options, rule_choice
from kingtut.cli.solve.advice import advice_json, advice_text, advise
from kingtut.cli.solve.narration import is_in_progress, narrate
from kingtut.cli.solve.reading.games import BadGame, Stray, WrittenGame, with_stock_turned
from kingtut.rules.deals import dealt, numbered_deck
from kingtut.rules.play import settle
from kingtut.shapes import move_json
from kingtut.solver import Budget, Goal, Solution, solve
from kingtut.text import decode_blocks

_GOALS = {"win": Goal.WIN, "fewest-moves": Goal.FEWEST_MOVES, "best-score": Goal.BEST_SCORE}
_GOAL_IGNORED = "With unknown cards, the advice is for a win, whatever the --goal."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument(
        "file", nargs="?", metavar="FILE", help="decks or games in progress; - reads stdin"
    )
    source.add_argument("--numbers", type=deal_numbers, metavar="A-B", help="numbered deals")
    parser.add_argument(
        "--next-card-last",
        action="store_true",
        help="FILE lists each stock from its bottom card, so that the last is drawn first",
    )
    parser.add_argument("--goal", choices=_GOALS, default="win", help="default: win")
    parser.add_argument("--json", action="store_true", help="one line a deal, like Solve's reply")
    parser.add_argument(
        "--source",
        action="store_true",
        help="add to each --json line the lines of the file, or the deal number, that it answers",
    )
    add_batch_options(parser)
    add_rule_options(parser)


class _Complaint(NamedTuple):
    """A line for standard error, which keeps its place among the answers."""

    message: str
    status: int


def run(arguments: argparse.Namespace) -> int:
    if arguments.numbers and arguments.next_card_last:
        raise CommandError("--next-card-last is for a FILE, not for --numbers.")
    choice = rule_choice(arguments)
    goal = _GOALS[arguments.goal]
    answerer = _Answerer(choice.rules, goal, arguments.time_limit, arguments.json, arguments.source)
    deals: Iterable[int | WrittenGame | _Complaint]
    deals = arguments.numbers or _read(arguments, choice)
    warn_if_interpreted()
    status, flushed = 0, 0.0
    for answer in map_in_order(answerer, deals, arguments.jobs):
        if isinstance(answer, _Complaint):
            print(end="", flush=True)
            if answer.message:
                complain(answer.message)
            status = max(status, answer.status)
        # A file may be a pipe whose writer waits for this answer. Quick numbered deals go together.
        elif arguments.file or monotonic() > flushed + 0.1:
            print(answer, flush=True)
            flushed = monotonic()
        else:
            print(answer)
    return status


def _read(arguments: argparse.Namespace, choice: RuleChoice) -> Iterator[WrittenGame | _Complaint]:
    from kingtut.cli.solve.reading.files import read_games  # Numbered deals start sooner without.

    name = "standard input" if arguments.file == "-" else arguments.file
    try:
        with _opened(arguments.file) as stream:
            for read in read_games(decode_blocks(stream), choice):
                game = _checked(read, arguments.next_card_last)
                if isinstance(game, BadGame):
                    message = game.fault and f"{name}, {game.source}: {game.fault}"
                    yield _Complaint(message, 0 if isinstance(game, Stray) else 1)
                    continue
                ignores_goal = game.unknown and _GOALS[arguments.goal] is not Goal.WIN
                for warning in filter(None, [game.warning, ignores_goal and _GOAL_IGNORED]):
                    yield _Complaint(f"{name}, {game.source}: Warning: {warning}", 0)
                yield game
    except OSError as error:
        yield _Complaint(f"Cannot read {name}: {error.strerror}.", 2)
    except ValueError as error:
        yield _Complaint(f"Cannot read {name}. {error}", 2)


def _checked(game: WrittenGame | BadGame, next_card_last: bool) -> WrittenGame | BadGame:
    """The game with its stock the right way up, unless a card that must be known then is not."""
    if isinstance(game, BadGame):
        return game
    game = with_stock_turned(game) if next_card_last else game
    try:
        if game.unknown:
            partly_known(**game.written)
    except InvalidError as error:
        return BadGame(game.source, error.message)
    return game


def _opened(file: str) -> AbstractContextManager[IO[bytes]]:
    """Without a buffer, so that a read gives what a pipe has and does not wait for more."""
    if file != "-":
        return Path(file).open("rb", buffering=0)
    if sys.stdin is None:
        raise CommandError("Cannot read standard input: it is closed.")
    return nullcontext(getattr(sys.stdin.buffer, "raw", sys.stdin.buffer))


@dataclass(frozen=True, slots=True)
class _Answerer:
    rules: Rules
    goal: Goal
    seconds: float
    as_json: bool
    with_source: bool

    def __call__(self, deal: int | WrittenGame | _Complaint) -> str | _Complaint:
        """What to print for a deal. A complaint comes back as it is."""
        if isinstance(deal, _Complaint):
            return deal
        if isinstance(deal, WrittenGame) and deal.unknown:
            return self._advice(deal)
        if isinstance(deal, WrittenGame):
            table = deal.table
        else:
            table = dealt(self.rules, numbered_deck(deal, self.rules.decks))
        solution = solve(settle(table, None), self.goal, Budget(self.seconds))
        if self.as_json:
            return _json_line(solution, _json_source(deal) if self.with_source else "")
        has_suits = isinstance(deal, int) or deal.has_suits
        return narrate(_title(deal), table, self.rules, self.goal, solution, has_suits=has_suits)

    def _advice(self, game: WrittenGame) -> str:
        advice = advise(game, self.seconds)
        if self.as_json:
            return advice_json(advice, _json_source(game) if self.with_source else "")
        return advice_text(_title(game), game, self.rules, advice)


def _title(deal: int | WrittenGame) -> str:
    if isinstance(deal, int):
        return f"Deal {deal}"
    return f"The {'game in progress' if is_in_progress(deal.table) else 'deck'} on {deal.source}"


def _json_source(deal: int | WrittenGame) -> str:
    if isinstance(deal, int):
        return f',"source":{{"number":"{deal}"}}'
    return f',"source":{{"firstLine":{deal.source.first},"lastLine":{deal.source.last}}}'


def _json_line(solution: Solution, source: str) -> str:
    # Joined from ready-made pieces, since encoding the moves would cost as much as finding them.
    moves = ",".join(map(_json_move, solution.moves))
    return (
        f'{{"verdict":"VERDICT_{solution.verdict.name}","moves":[{moves}],'
        f'"score":{solution.score},"optimal":{"true" if solution.optimal else "false"}{source}}}'
    )


@cache
def _json_move(move: Move) -> str:
    return json.dumps(move_json(move), separators=(",", ":"))
