"""The processes that serve: settings, secrets, ports, workers, logs and metrics."""

import os

# gRPC reads this as it loads. It would write a line that is not JSON for each failed handshake.
os.environ.setdefault("GRPC_VERBOSITY", "NONE")
