"""How long the server waits for a client that has stopped sending or reading."""

REQUEST_SECONDS = 10.0
CROWDED_SECONDS = 1.0
"""The wait when so many clients are stalling that others could be locked out."""
SWEEP_SECONDS = 0.25
