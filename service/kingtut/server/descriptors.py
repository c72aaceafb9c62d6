"""The process's file descriptors, which idle connections must not be able to use up."""

import os
import resource
import socket
import struct
import sys
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress

from kingtut.transport import timeouts

_WANTED_LIMIT = 20_000
_SILENT_MS = struct.Struct("52xI")
"""`tcpi_last_data_recv` in Linux's `struct tcp_info`."""


def fill_standard_streams() -> None:
    """Point closed standard streams at the null device, before a socket takes their number."""
    while (descriptor := os.open(os.devnull, os.O_RDWR)) <= 2:
        os.set_inheritable(descriptor, True)
    os.close(descriptor)


def raise_limit() -> int:
    """Raise the limit on open files as far as is useful, and give the number to plan for."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        wanted = _WANTED_LIMIT if hard == resource.RLIM_INFINITY else min(hard, _WANTED_LIMIT)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
    return min(resource.getrlimit(resource.RLIMIT_NOFILE)[0], _WANTED_LIMIT)


def open_descriptors(limit: int) -> Collection[int]:
    try:
        return [int(name) for name in os.listdir("/dev/fd")]  # noqa: PTH208
    except OSError:
        return range(limit)  # Listing them takes one more, so all are in use.


def close_idle(
    descriptors: Iterable[int], spared: Mapping[int, Collection[int]], how_many: int
) -> None:
    """Shut down the connections that have been silent longest, on Linux.

    grpcio has no call that closes a connection, nor has asyncio during a TLS handshake, but both
    let go of one whose socket is shut down. For each port that we listen on, `spared` has the
    clients' ports of the connections that must stay.
    """
    if sys.platform != "linux":
        return
    idle = []
    for descriptor in descriptors:
        with suppress(OSError), _borrowed(descriptor) as link:
            info = link.getsockopt(socket.IPPROTO_TCP, socket.TCP_INFO, _SILENT_MS.size)
            (silent_ms,) = _SILENT_MS.unpack(info)
            port, peer = link.getsockname()[1], link.getpeername()
            is_silent = silent_ms > 1000 * timeouts.CROWDED_SECONDS
            if is_silent and port in spared and peer[1] not in spared[port]:
                idle.append((silent_ms, descriptor, peer))
    for _, descriptor, peer in sorted(idle, reverse=True)[:how_many]:
        with suppress(OSError), _borrowed(descriptor) as link:
            if link.getpeername() == peer:  # The number may have gone to another connection.
                link.shutdown(socket.SHUT_RDWR)


@contextmanager
def _borrowed(descriptor: int) -> Iterator[socket.socket]:
    link = socket.socket(fileno=descriptor)
    try:
        yield link
    finally:
        link.detach()
