"""Starting the server: the checks before it listens, and what it then says."""

import os

from kingtut import __version__, solver
from kingtut.server import descriptors, logs, tls
from kingtut.server.metrics import Metrics, new_table
from kingtut.server.ports import claim_ports
from kingtut.server.secrets import Secrets, load_secrets
from kingtut.server.settings import Settings, unknown_variables
from kingtut.server.supervisor import run_workers
from kingtut.server.worker import run_worker


def serve(settings: Settings) -> None:
    """Serve until told to stop. Raises SettingsError if the server cannot start."""
    descriptors.fill_standard_streams()
    tls.check(settings)
    secrets = load_secrets(settings)
    settings = claim_ports(settings)
    logs.start(settings.log_level)

    def announce() -> None:
        announce_ports(settings, secrets)
        _warn_of_settings(settings, secrets)

    try:
        if settings.workers > 1:
            run_workers(settings, secrets, announce)
        else:
            run_worker(settings, secrets, Metrics(new_table(1), 0), announce)
    finally:
        logs.flush()


def announce_ports(settings: Settings, secrets: Secrets, **more: object) -> None:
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
        **more,
    )
    if not solver.COMPILED:
        logs.log("warning", "The solver is interpreted, and slow. Reinstall with a C compiler.")


def _warn_of_settings(settings: Settings, secrets: Secrets) -> None:
    if not secrets.api_keys and (os.environ.get("KINGTUT_API_KEY") or not settings.is_loopback):
        logs.log("warning", "Anyone may call, since KINGTUT_API_KEYS is not set.")
    if not secrets.daily_secret:
        logs.log(
            "warning", "There are no daily or seeded deals, since KINGTUT_DAILY_SECRET is not set."
        )
    for name, likely in unknown_variables(os.environ).items():
        guess = f" Did you mean {likely}?" if likely else ""
        logs.log("warning", f"{name} names no setting, so it is ignored.{guess}")
