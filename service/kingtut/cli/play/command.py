"""The flags of `kingtut play`, and the loop that reads the player's lines."""

import argparse
import io
import sys
from contextlib import closing, suppress
from importlib import import_module

from kingtut.cli import CommandError
from kingtut.cli.play.dealers import Engine, Order, Server
from kingtut.cli.play.screen import Screen
from kingtut.cli.play.session import Session
from kingtut.cli.rule_options import add_rule_options, rule_choice
from kingtut.cli.server_options import add_server_options, chosen_endpoint, chosen_key
from kingtut.remote import adapter_for
from kingtut.rules.deals import parse_deal_number
from kingtut.rules.rule_set import Rules
from kingtut.solver import Difficulty


def add_arguments(parser: argparse.ArgumentParser) -> None:
    deal = parser.add_mutually_exclusive_group()
    deal.add_argument("--number", metavar="N", help="a numbered deal (default: a secret shuffle)")
    deal.add_argument("--winnable", action="store_true", help="a deal that can be won")
    deal.add_argument(
        "--difficulty",
        choices=[grade.name.lower() for grade in Difficulty],
        help="a winnable deal of this grade",
    )
    deal.add_argument(
        "--daily",
        nargs="?",
        const="",
        metavar="YYYY-MM-DD",
        help="the server's daily deal (default: today's)",
    )
    deal.add_argument("--resume", metavar="STATE", help="go on from a server's sealed state")
    parser.add_argument(
        "--fair", action="store_true", help="a deal that the hints win; it goes with --difficulty"
    )
    add_rule_options(parser)
    # These abbreviate --face-down, although --fair starts with them too.
    parser.add_argument(
        "--f", "--fa", dest="face_down", action="store_const", const=True, help=argparse.SUPPRESS
    )
    parser.add_argument(
        "--server", metavar="URL", help="play through the API at http(s):// or grpc(s)://HOST:PORT"
    )
    add_server_options(parser)


def run(arguments: argparse.Namespace) -> int:
    choice = rule_choice(arguments)
    order = Order(
        choice.variant,
        choice.house_rules,
        None if arguments.number is None else parse_deal_number(arguments.number),
        arguments.daily,
        arguments.winnable,
        arguments.difficulty and Difficulty[arguments.difficulty.upper()],
        arguments.fair,
    )
    for flag in ("number", "daily", "resume"):
        if arguments.fair and getattr(arguments, flag) is not None:
            raise CommandError(f"--fair picks a random deal, so it cannot go with --{flag}.")
    rules = choice.rules  # Bad rules are told in the same words with or without a server.
    if arguments.resume is not None and rules != Rules():
        raise CommandError("A game keeps its rules, so --resume takes no variant or house rule.")
    screen = Screen()
    if arguments.server is not None:
        _play_on_server(arguments, order, screen)
    elif arguments.daily is not None or arguments.resume is not None:
        raise CommandError("--daily and --resume need --server URL.")
    else:
        engine = Engine()
        _converse(Session(engine, order, engine.deal(order), screen))
    return 0


def _play_on_server(arguments: argparse.Namespace, order: Order, screen: Screen) -> None:
    endpoint = chosen_endpoint(arguments.server, arguments)
    with closing(adapter_for("grpc" if endpoint.is_grpc else "rest", endpoint)) as adapter:
        server = Server(adapter, chosen_key(arguments))
        if arguments.resume is None:
            first = server.deal(order)
        else:
            first = server.resume(arguments.resume.strip())
            order = Order.like(first)
        session = Session(server, order, first, screen)
        try:
            _converse(session)
        finally:
            if not session.view.is_over:
                token = session.view.state.get("sealed")
                advice = "To go on with this game, give this in place of the deal and its rules:"
                screen.say(f"{advice} --resume={token}", wrap=False)


def _converse(session: Session) -> None:
    if sys.stdin is None:
        raise CommandError("There is no input to read moves from.")
    # No byte that is typed, and no character that the terminal lacks, may end a game.
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace", newline=None)
    is_typed = sys.stdin.isatty()
    if is_typed:
        with suppress(ImportError):
            import_module("readline")  # Gives `input` line editing and a history.
    session.greet()
    try:
        while (line := input("> ").lstrip("\ufeff")).strip().lower() not in ("quit", "exit"):
            if not is_typed:
                print()
            # Enter alone draws, but a blank line in a file of moves means nothing.
            if is_typed or line.strip():
                session.answer(line)
    except EOFError:
        print()
    except KeyboardInterrupt:
        print()
        raise
