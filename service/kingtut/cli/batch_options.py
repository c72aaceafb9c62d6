"""The flags of the commands that work through many deals."""

import argparse
import math
import re
import sys

from kingtut.rules.deals import parse_deal_number
from kingtut.rules.errors import InvalidError, quoted
from kingtut.solver import COMPILED


def add_batch_options(parser: argparse.ArgumentParser, seconds: float = 2) -> None:
    parser.add_argument(
        "--time-limit",
        type=_seconds,
        default=seconds,
        metavar="SECONDS",
        help="for the search of each deal (default: %(default)s)",
    )
    parser.add_argument(
        "--jobs", type=_jobs, metavar="N", help="processes (default: one for each usable CPU)"
    )


def deal_numbers(text: str) -> range:
    """The deals that `A-B`, or one number alone, names."""
    try:
        ends = [parse_deal_number(end) for end in re.split("[-–]", text, maxsplit=1)]
    except InvalidError as error:
        raise argparse.ArgumentTypeError(f"{error} Write a range such as 1-100.") from None
    if ends[0] > ends[-1]:
        raise argparse.ArgumentTypeError(f"{quoted(text)} runs backwards.")
    return range(ends[0], ends[-1] + 1)


def warn_if_interpreted() -> None:
    if not COMPILED:
        print("kingtut: the solver is not compiled, so it is far slower.", file=sys.stderr)


def _seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not 0 < seconds < math.inf:
        raise argparse.ArgumentTypeError(f"give seconds above 0, such as 0.5, not {quoted(text)}.")
    return seconds


def _jobs(text: str) -> int:
    if not (text.isdecimal() and len(text) < 5 and 1 <= int(text) <= 1024):
        raise argparse.ArgumentTypeError(f"give a number from 1 to 1024, not {quoted(text)}.")
    return int(text)
