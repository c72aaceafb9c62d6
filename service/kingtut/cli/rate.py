"""`kingtut rate`: how hard each of a range of deals is, as lines like RateDeal's reply."""

import argparse
import json
from functools import partial

from kingtut import Rules, deal
from kingtut.api import replies
from kingtut.cli.batch_options import add_batch_options, deal_numbers, warn_if_interpreted
from kingtut.cli.parallel import map_in_order
from kingtut.cli.progress import with_progress
from kingtut.cli.rule_options import add_rule_options, chosen_rules
from kingtut.solver import Budget, rate_deal


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--numbers", type=deal_numbers, required=True, metavar="A-B", help="the deals to rate"
    )
    add_batch_options(parser, seconds=10)
    add_rule_options(parser)


def run(arguments: argparse.Namespace) -> int:
    rules, numbers = chosen_rules(arguments), arguments.numbers
    warn_if_interpreted()
    lines = map_in_order(partial(_rated, rules, arguments.time_limit), numbers, arguments.jobs)
    for line in with_progress(lines, "Rating", numbers):
        print(line, flush=True)
    return 0


def _rated(rules: Rules, seconds: float, number: int) -> str:
    rating = rate_deal(deal(rules, number=number), Budget(seconds))
    return json.dumps({"number": str(number), **replies.deal_rating(rating)}, separators=(",", ":"))
