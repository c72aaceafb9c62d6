"""`kingtut serve`."""

import argparse
import os
import sys

from kingtut.cli import CommandError
from kingtut.server.settings import Settings, SettingsError, flag, load_settings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    for name, field in Settings.model_fields.items():
        if field.description:
            default = "" if field.default in (None, "") else f" (default: {field.default})"
            metavar = "true|false" if field.annotation is bool else name.rpartition("_")[2].upper()
            parser.add_argument(flag(name), metavar=metavar, help=field.description + default)
    parser.epilog = (
        "Each flag is also an environment variable, as in KINGTUT_HTTP_PORT. The secrets "
        "KINGTUT_KEYS, KINGTUT_DAILY_SECRET and KINGTUT_API_KEYS come from there or from files."
    )


def run(arguments: argparse.Namespace) -> int:
    if sys.platform == "win32":
        raise CommandError("serve needs Linux or macOS: on Windows, use WSL or the Docker image")
    from kingtut.server.start import serve  # It imports modules that Windows lacks.

    try:
        serve(load_settings(vars(arguments), os.environ))
    except SettingsError as error:
        raise CommandError(error) from None
    return 0
