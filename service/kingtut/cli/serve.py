"""`kingtut serve`."""

import argparse
import os

from kingtut import __version__, solver
from kingtut.cli import CommandError
from kingtut.transport import logs
from kingtut.transport.ports import claim_ports
from kingtut.transport.secrets import Secrets, load_secrets
from kingtut.transport.settings import Settings, SettingsError, flag, load_settings
from kingtut.transport.supervisor import run_workers
from kingtut.transport.worker import run_worker


def add_arguments(parser: argparse.ArgumentParser) -> None:
    for name, field in Settings.model_fields.items():
        if field.description:
            default = "" if field.default in (None, "") else f" (default: {field.default})"
            metavar = name.rpartition("_")[2].upper()
            parser.add_argument(flag(name), metavar=metavar, help=field.description + default)
    parser.epilog = (
        "Each flag is also an environment variable, as in KINGTUT_HTTP_PORT. The secrets "
        "KINGTUT_KEYS, KINGTUT_DAILY_SECRET and KINGTUT_API_KEYS come from there or from files."
    )


def run(arguments: argparse.Namespace) -> int:
    try:
        settings = load_settings(vars(arguments), os.environ)
        secrets = load_secrets(settings)
        settings = claim_ports(settings)
        logs.start(settings.log_level)
        serve = run_workers if settings.workers > 1 else run_worker
        serve(settings, secrets, lambda: _announce(settings, secrets))
    except SettingsError as error:
        raise CommandError(error) from None
    finally:
        logs.flush()
    return 0


def _announce(settings: Settings, secrets: Secrets) -> None:
    scheme = "https" if settings.tls_cert_file else "http"
    logs.log(
        "info",
        "serving",
        http=f"{scheme}://{settings.address(settings.http_port)}",
        grpc=settings.address(settings.grpc_port),
        workers=settings.workers,
        tenants=len({tenant for tenant, _ in secrets.api_keys}),
        solver="compiled" if solver.COMPILED else "interpreted",
        version=__version__,
    )
    if not solver.COMPILED:
        logs.log("warning", "The solver is interpreted, and slow. Reinstall with a C compiler.")
    if not secrets.api_keys and (os.environ.get("KINGTUT_API_KEY") or not settings.is_loopback):
        logs.log("warning", "Anyone may call, since KINGTUT_API_KEYS is not set.")
    if not secrets.daily_secret:
        logs.log("warning", "There are no daily deals, since KINGTUT_DAILY_SECRET is not set.")
