"""Where the server is, and how long and how often to try a call."""

import os
import random
import re
import time
from pathlib import Path

import grpc

from kingtut_client._errors import AWAY, translate

_ADDRESS = re.compile(r"(?:(grpcs?)://)?([\w.-]+|\[[0-9a-f:.]+\])(?::([0-9]{1,5}))?/?", re.I)

# By default gRPC waits up to two minutes to reconnect, and fails every call in the meantime.
CHANNEL_OPTIONS = (
    ("grpc.initial_reconnect_backoff_ms", 100),
    ("grpc.max_reconnect_backoff_ms", 1000),
)


class Connection:
    def __init__(
        self,
        address: str,
        api_key: str | None,
        ca_file: str | os.PathLike[str] | None,
        timeout: float,
        retries: int,
    ) -> None:
        match = _ADDRESS.fullmatch(address.strip())
        if not match or int(match[3] or 0) > 65535:
            raise ValueError(
                f"{address!r} is not the address of a gRPC port. "
                "Write HOST:PORT, or grpcs://HOST:PORT for TLS."
            )
        scheme = (match[1] or ("grpcs" if ca_file else "grpc")).lower()
        if ca_file and scheme == "grpc":
            raise ValueError("ca_file is for TLS, so the address must start with grpcs://.")
        api_key = (api_key or "").strip()
        if not re.fullmatch("[ -~]*", api_key):
            raise ValueError("An API key is one line of printable ASCII.")
        if retries < 0:
            raise ValueError("retries must be 0 or more.")
        self.address = f"{match[2]}:{match[3] or (443 if scheme == 'grpcs' else 50051)}"
        self.target = f"dns:///{self.address}"
        self.credentials = _credentials(ca_file) if scheme == "grpcs" else None
        self.metadata = (("authorization", f"Bearer {api_key}"),) if api_key else ()
        self.timeout = _checked(timeout)
        self.retries = retries


def _credentials(ca_file: str | os.PathLike[str] | None) -> grpc.ChannelCredentials:
    roots = Path(ca_file).read_bytes() if ca_file else None
    if roots is not None and b"-----BEGIN CERTIFICATE-----" not in roots:
        raise ValueError(f"{ca_file} holds no PEM certificate.")
    return grpc.ssl_channel_credentials(roots)


def _checked(timeout: float) -> float:
    if not timeout > 0:
        raise ValueError("timeout must be above 0 seconds.")
    # gRPC takes a deadline that is too far off for one that has passed.
    return min(timeout, 1e8)


class Attempts:
    """The tries of one call, under one deadline.

    The server stores nothing, so no call can take effect twice: repeated moves start from the same
    state, and a deal whose reply was lost is a game that nobody holds. What is left to ask is
    whether another try can help, which it can when the server is away or its solver is full.
    """

    def __init__(self, connection: Connection, timeout: float | None, search: float) -> None:
        seconds = _checked(connection.timeout + search if timeout is None else timeout)
        self._connection = connection
        self._deadline = time.monotonic() + seconds
        self._failures = 0

    @property
    def seconds_left(self) -> float:
        return self._deadline - time.monotonic()

    def pause_after(self, failure: grpc.RpcError) -> float:
        """Seconds to wait before the next try. If there is to be none, raises the error."""
        error = translate(failure, self._connection.address)
        is_busy = error.reason == "SOLVER_BUSY"
        # A full solver needs longer than a reconnection does, and jitter spreads out the crowd.
        pause = (0.5 if is_busy else 0.2) * 2.0 ** min(self._failures, 4) * random.uniform(0.7, 1.3)
        self._failures += 1
        can_help = is_busy or error.code in AWAY
        if not can_help or self._failures > self._connection.retries or pause >= self.seconds_left:
            raise error from None
        return pause
