"""Real servers for tests. In conftest.py: `pytest_plugins = ["kingtut_client.testing"]`."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

import pytest

__all__ = [
    "KEY",
    "SANDBOX_API_KEY",
    "Server",
    "kingtut_sandbox",
    "kingtut_server",
    "running_server",
]

KEY = "ktk1_" + "T" * 42 + "A"
"""The server's key. It is public, so that stored states and receipts hold from run to run."""

SANDBOX_API_KEY = "kingtut-sandbox-key"
"""With this key, a client of the sandbox is a tenant, and may use `extend` and `as_tenant`."""

_DAILY_SECRET = "ktk1_" + "S" * 42 + "A"
_SANDBOX_SETTINGS = {"host", "http_port", "grpc_port"}
_START_SECONDS = 60
_STOP_SECONDS = 10


@dataclass(frozen=True)
class Server:
    url: str
    """The HTTP port, for REST, Connect and the page."""
    grpc_address: str
    """What to give to `Client`."""


@pytest.fixture(scope="session")
def kingtut_server() -> Iterator[Server]:
    """One server for the whole run. It stores nothing, so tests cannot disturb each other."""
    with running_server() as server:
        yield server


@pytest.fixture(scope="session")
def kingtut_sandbox() -> Iterator[Server]:
    """One sandbox for the whole run: repeatable replies, ready states and refusals on demand."""
    with running_server(sandbox=True) as server:
        yield server


@contextmanager
def running_server(*, sandbox: bool = False, **settings: object) -> Iterator[Server]:
    """Run `kingtut serve` with fixed keys, or `kingtut sandbox`, on free loopback ports.

    `api_keys="nile:…"` sets KINGTUT_API_KEYS, and so on. No such variable is inherited.
    """
    if sandbox and (ignored := sorted(settings.keys() - _SANDBOX_SETTINGS)):
        raise ValueError(f"The sandbox takes only a host and ports, not {', '.join(ignored)}.")
    keys = {} if sandbox else {"keys": KEY, "daily_secret": _DAILY_SECRET}
    defaults = {"http_port": 0, "grpc_port": 0, **keys}
    inherited = {name: text for name, text in os.environ.items() if not name.startswith("KINGTUT_")}
    own = {f"KINGTUT_{name.upper()}": str(value) for name, value in (defaults | settings).items()}
    command = [*_kingtut_command(), "sandbox" if sandbox else "serve"]
    with tempfile.TemporaryDirectory() as folder, Path(folder, "log").open("w") as log:
        process = subprocess.Popen(command, env=inherited | own, stdout=log, stderr=log)
        try:
            yield _announced(process, Path(log.name))
        finally:
            process.terminate()
            try:
                process.wait(_STOP_SECONDS)
            finally:
                process.kill()


def _kingtut_command() -> list[str]:
    if find_spec("kingtut"):
        return [sys.executable, "-m", "kingtut"]
    if command := shutil.which("kingtut"):
        return [command]
    raise RuntimeError("Install the kingtut server in this environment, or put `kingtut` on PATH.")


def _announced(process: "subprocess.Popen[bytes]", log: Path) -> Server:
    """Wait for the line in which the server names its ports."""
    deadline = time.monotonic() + _START_SECONDS
    while process.poll() is None and time.monotonic() < deadline:
        for line in log.read_text("utf-8").splitlines(keepends=True):
            if '"serving"' in line and line.endswith("\n"):
                ports = json.loads(line)
                return Server(ports["http"], ports["grpc"])
        time.sleep(0.05)
    raise RuntimeError(f"The kingtut server did not start. {log.read_text('utf-8')}")
