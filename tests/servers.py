"""Real server processes for tests."""

import os
import socket
import ssl
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path

import httpx

KEY = "ktk1_" + "A" * 43
OTHER_KEY = "ktk1_" + "B" * 42 + "A"
DAILY_SECRET = "ktk1_" + "D" * 42 + "A"
PORTS_IN_BLOCK = 250
# Without a context, httpx spends 80 ms of each call on loading the public authorities.
DIRECT = {"trust_env": False, "verify": ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)}
"""Options for an httpx call to a server without TLS."""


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
        return httpx.post(self.url + path, json=body, timeout=40, **DIRECT | options)


def _own_ports():
    """Goes round a block of ports that no other test process uses.

    A process claims a block by holding its first port. The blocks lie below the ports that the
    system hands out, so that none is taken before its server starts, or while it restarts.
    """
    for first in range(20_000, 32_000, PORTS_IN_BLOCK):
        try:
            claim = socket.create_server(("127.0.0.1", first))
        except OSError:
            continue
        with claim:
            yield from cycle(range(first + 1, first + PORTS_IN_BLOCK))
    raise RuntimeError("other test runs hold every block of ports")


_ports, _choosing_ports = _own_ports(), threading.Lock()


def _is_free(port):
    try:
        socket.create_server(("127.0.0.1", port)).close()
    except OSError:
        return False
    return True


def free_ports(count):
    with _choosing_ports:
        return list(islice(filter(_is_free, _ports), count))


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
            with httpx.Client(verify=False, trust_env=False) as probe:
                wait_until(lambda: _is_ready(server, probe))
            yield server
        finally:
            process.terminate()
            try:
                process.wait(40)
            finally:
                process.kill()


def running_sandbox(**settings):
    return running_server(command=(sys.executable, "-m", "kingtut", "sandbox"), **settings)


def _is_ready(server, probe):
    assert server.process.poll() is None, server.log
    try:
        return probe.get(server.url + "/readyz").is_success
    except httpx.TransportError:
        return False
