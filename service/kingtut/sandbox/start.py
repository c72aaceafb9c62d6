"""Starting the sandbox, and what it then says."""

from kingtut.sandbox.pipeline import SandboxPipeline
from kingtut.server import descriptors, logs, sandbox_keys
from kingtut.server.metrics import Metrics, new_table
from kingtut.server.ports import claim_ports
from kingtut.server.secrets import Secrets
from kingtut.server.settings import Settings
from kingtut.server.start import announce_ports
from kingtut.server.worker import run_worker

_SECRETS = Secrets([sandbox_keys.KEY], [], sandbox_keys.DAILY_SECRET, [])
# Tests that run side by side should be told that the solver is busy only when they ask for that.
_OWN_SETTINGS = {"allow_as_tenant": True, "solver_threads": 32, "solver_queue": 1024}


def serve_sandbox(settings: Settings) -> None:
    """Serve until told to stop. Raises SettingsError if the sandbox cannot start."""
    descriptors.fill_standard_streams()
    settings = claim_ports(settings.model_copy(update=_OWN_SETTINGS))
    logs.start(settings.log_level)

    def announce() -> None:
        logs.log(
            "warning",
            "This is the sandbox, for tests only. Its keys are public, so anyone can forge its "
            "states and receipts.",
        )
        announce_ports(settings, _SECRETS, sandbox=True)

    try:
        run_worker(settings, _SECRETS, Metrics(new_table(1), 0), announce, SandboxPipeline)
    finally:
        logs.flush()
