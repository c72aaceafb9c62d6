"""The `kingtut` command. Each subcommand is a module with `add_arguments` and `run`."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from kingtut import KingTutError, __version__

_COMMANDS = {
    "serve": "serve the game over gRPC, gRPC-Web, REST and Connect",
    "sandbox": "serve for tests, with public keys, repeatable replies and ready states",
    "keygen": "print a new key",
    "play": "play in the terminal",
    "solve": "decide deals and print how to win them",
    "rate": "measure how hard deals are, to order levels",
    "simulate": "measure win rates",
    "check": "run the contract suite against a server",
}


class CommandError(Exception):
    """A failure that is shown as one line, with exit status 2."""


def complain(message: str) -> None:
    """One line on standard error."""
    if sys.stderr:
        print(f"kingtut: {printable(message)}", file=sys.stderr)


def printable(text: str) -> str:
    """Text that may hold a file's name or an argument, with its escape codes made harmless."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(printable(message))


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    parser = _Parser(prog="kingtut", description="King Tut solitaire and its Pyramid relatives.")
    parser.add_argument("--version", action="version", version=f"kingtut {__version__}")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for name, summary in _COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        # Only the chosen command is imported, so that `solve` does not wait for gRPC to load.
        if words[:1] == [name]:
            module = import_module(f"kingtut.cli.{name}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    arguments = parser.parse_args(words or ["--help"])
    try:
        status: int = arguments.run(arguments)
        print(end="", flush=True)  # Unlike `sys.stdout.flush`, this copes with a closed stream.
    except (CommandError, KingTutError) as error:
        complain(str(error))
        return 2
    except MemoryError as error:
        error.__traceback__ = error.__context__ = None  # Their frames hold the memory.
        complain("There is not enough memory.")
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader, such as `head`, has had enough.
        _discard_output()
        return 141
    except OSError as error:
        complain(str(error))
        _discard_output()
        return 2
    return status


def _discard_output() -> None:
    """Keep the flush at exit from failing again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
