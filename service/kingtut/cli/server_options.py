"""The flags that say how to reach a server, shared by the commands that call one."""

import argparse
import os
import re

from kingtut.cli import CommandError
from kingtut.remote.base import Endpoint


def add_server_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--api-key", metavar="KEY", help="default: KINGTUT_API_KEY")
    parser.add_argument(
        "--ca-file", metavar="FILE", help="PEM certificates to trust in place of the usual ones"
    )
    parser.add_argument(
        "--timeout",
        type=float,
        default=40,
        metavar="SECONDS",
        help="how long to wait for one answer (default: %(default)s)",
    )


def chosen_endpoint(url: str, arguments: argparse.Namespace) -> Endpoint:
    if not 0 < arguments.timeout <= 86400:
        raise CommandError("--timeout is a number of seconds above 0, up to a day.")
    try:
        return Endpoint.parse(url, arguments.ca_file, arguments.timeout)
    except ValueError as error:
        raise CommandError(error) from None


def chosen_key(arguments: argparse.Namespace, name: str = "api_key") -> str | None:
    key: str = (getattr(arguments, name) or os.environ.get(f"KINGTUT_{name.upper()}", "")).strip()
    if not re.fullmatch("[ -~]*", key):
        raise CommandError("An API key is one line of printable ASCII.")
    return key or None
