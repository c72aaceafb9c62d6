"""`kingtut keygen`."""

import argparse
import sys

from kingtut.cli import CommandError
from kingtut.server.secrets import parse_entries
from kingtut.server.settings import SettingsError
from kingtut.trust.keys import Key, new_key, parse_key


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--public",
        action="store_true",
        help="read keys from standard input and print their public halves, for --retired-keys",
    )


def run(arguments: argparse.Namespace) -> int:
    if not arguments.public:
        print(new_key())
        return 0
    try:
        secrets = parse_entries(
            sys.stdin.buffer.read() if sys.stdin else b"", parse_key, "standard input"
        )
    except SettingsError as error:
        raise CommandError(error) from None
    print(",".join(Key(secret).public_half for secret in secrets))
    return 0
