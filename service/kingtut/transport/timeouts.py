"""How long the server waits for a client that has stopped sending or reading."""

REQUEST_SECONDS = 10.0
IDLE_SECONDS = 75.0
"""Longer than the 60 s of nginx and most load balancers, so that they close an idle link first."""
CROWDED_SECONDS = 1.0
"""The wait when so many clients are stalled or idle that others could be locked out."""
HALF_CLOSED_SECONDS = 0.5
"""The time to answer a client that has closed its sending half, or perhaps left."""
SWEEP_SECONDS = 0.25
