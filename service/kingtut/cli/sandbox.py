"""`kingtut sandbox`."""

import argparse
import os

from kingtut.cli.serve import add_settings, require_posix, settings_errors_as_lines
from kingtut.server.settings import load_settings

_SETTINGS = ("host", "http_port", "grpc_port")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_settings(parser, _SETTINGS)
    parser.epilog = (
        "Each flag is also an environment variable, as in KINGTUT_HTTP_PORT. Every other setting "
        "is ignored. The headers x-kingtut-seed, x-kingtut-now and x-kingtut-refuse set a call's "
        'chance, time and refusal, and {"sealed": "sandbox:won"} is one of the ready states.'
    )


def run(arguments: argparse.Namespace) -> int:
    require_posix("sandbox")
    from kingtut.sandbox.start import serve_sandbox  # It imports modules that Windows lacks.

    with settings_errors_as_lines():
        serve_sandbox(load_settings(vars(arguments), os.environ, _SETTINGS))
    return 0
