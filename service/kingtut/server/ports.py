"""Listening sockets."""

import errno
import os
import socket
from contextlib import ExitStack

from kingtut.server.settings import Settings, SettingsError, flag


def listen(settings: Settings, port: int, shared: bool = False) -> socket.socket:
    ipv6 = ":" in settings.host
    return socket.create_server(
        (settings.host, port),
        family=socket.AF_INET6 if ipv6 else socket.AF_INET,
        reuse_port=shared,
        dualstack_ipv6=settings.host == "::" and socket.has_dualstack_ipv6(),
    )


def claim_ports(settings: Settings) -> Settings:
    """Check that both ports are free, and turn a port of 0 into a real one.

    Workers share ports by SO_REUSEPORT, and would as happily share them with another server that
    has other keys. Binding once without it rules that out.
    """
    ports = {}
    with ExitStack() as probes:
        for name in ("http_port", "grpc_port"):
            port = getattr(settings, name)
            try:
                ports[name] = probes.enter_context(listen(settings, port)).getsockname()[1]
            except OSError as error:
                option = "--host" if error.errno == errno.EADDRNOTAVAIL else flag(name)
                raise SettingsError(
                    f"cannot listen on {settings.address(port)}: "
                    f"{os.strerror(error.errno or 0).lower()}; choose another {option}"
                ) from None
    return settings.model_copy(update=ports)
