"""`kingtut serve`."""

import argparse
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from kingtut.cli import CommandError
from kingtut.server.settings import Settings, SettingsError, flag, load_settings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_settings(parser, Settings.model_fields)
    parser.epilog = (
        "Each flag is also an environment variable, as in KINGTUT_HTTP_PORT. The secrets "
        "KINGTUT_KEYS, KINGTUT_DAILY_SECRET and KINGTUT_API_KEYS come from there or from files."
    )


def run(arguments: argparse.Namespace) -> int:
    require_posix("serve")
    from kingtut.server.start import serve  # It imports modules that Windows lacks.

    with settings_errors_as_lines():
        serve(load_settings(vars(arguments), os.environ))
    return 0


def add_settings(parser: argparse.ArgumentParser, names: Iterable[str]) -> None:
    for name in names:
        field = Settings.model_fields[name]
        if field.description:
            default = "" if field.default in (None, "") else f" (default: {field.default})"
            metavar = "true|false" if field.annotation is bool else name.rpartition("_")[2].upper()
            parser.add_argument(flag(name), metavar=metavar, help=field.description + default)


def require_posix(command: str) -> None:
    if sys.platform == "win32":
        raise CommandError(
            f"{command} needs Linux or macOS: on Windows, use WSL or the Docker image"
        )


@contextmanager
def settings_errors_as_lines() -> Iterator[None]:
    try:
        yield
    except SettingsError as error:
        raise CommandError(error) from None
