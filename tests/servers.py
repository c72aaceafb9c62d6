"""Real server processes for tests."""

import os
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx

KEY = "ktk1_" + "A" * 43
OTHER_KEY = "ktk1_" + "B" * 42 + "A"
DAILY_SECRET = "ktk1_" + "D" * 42 + "A"


@dataclass
class Server:
    process: subprocess.Popen
    http_port: int
    grpc_port: int
    url: str
    log_file: Path

    @property
    def grpc_address(self):
        return f"127.0.0.1:{self.grpc_port}"

    @property
    def log(self):
        """All that the server has written so far."""
        return self.log_file.read_text()

    def post(self, path, body, **options):
        return httpx.post(self.url + path, json=body, timeout=40, trust_env=False, **options)


def free_ports(count):
    sockets = [socket.create_server(("127.0.0.1", 0)) for _ in range(count)]
    ports = [each.getsockname()[1] for each in sockets]
    for each in sockets:
        each.close()
    return ports


def environment(**settings):
    """The environment with these settings alone, as in `keys="…"`. None leaves one unset."""
    inherited = {k: v for k, v in os.environ.items() if not k.startswith("KINGTUT_")}
    given = {f"KINGTUT_{k.upper()}": str(v) for k, v in settings.items() if v is not None}
    return inherited | given


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.05)
    return result


@contextmanager
def running_server(*, command=(sys.executable, "-m", "kingtut", "serve"), env=None, **settings):
    """A server on free loopback ports, with fixed keys unless `settings` say otherwise."""
    http_port, grpc_port = free_ports(2)
    defaults = {"keys": KEY, "daily_secret": DAILY_SECRET}
    settings = defaults | {"http_port": http_port, "grpc_port": grpc_port} | settings
    scheme = "https" if settings.get("tls_cert_file") else "http"
    with tempfile.TemporaryDirectory() as folder, Path(folder, "log").open("w") as log:
        process = subprocess.Popen(
            command,
            env=environment(**settings) | {"XDG_STATE_HOME": folder} | (env or {}),
            cwd=folder,
            stdout=log,
            stderr=log,
        )
        url = f"{scheme}://127.0.0.1:{settings['http_port']}"
        server = Server(process, settings["http_port"], settings["grpc_port"], url, Path(log.name))
        try:
            wait_until(lambda: _is_ready(server))
            yield server
        finally:
            process.terminate()
            try:
                process.wait(40)
            finally:
                process.kill()


def _is_ready(server):
    assert server.process.poll() is None, server.log
    try:
        return httpx.get(server.url + "/readyz", verify=False, trust_env=False).is_success
    except httpx.TransportError:
        return False
