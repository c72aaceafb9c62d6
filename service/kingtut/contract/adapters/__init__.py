"""One small client for each protocol. All take and give messages in their proto3 JSON shape."""

import os

from kingtut.contract.adapters.base import Adapter, Endpoint
from kingtut.contract.adapters.connect import Connect
from kingtut.contract.adapters.rest import Rest

PROTOCOLS = ("rest", "connect", "connect-json", "grpc")


def adapter_for(protocol: str, endpoint: Endpoint) -> Adapter:
    if protocol == "rest":
        return Rest(endpoint)
    if protocol != "grpc":
        return Connect(endpoint, binary=protocol == "connect")
    # gRPC reads this as it loads. It would log each failed handshake over our own report.
    os.environ.setdefault("GRPC_VERBOSITY", "NONE")
    from kingtut.contract.adapters.grpc import Grpc

    return Grpc(endpoint)
