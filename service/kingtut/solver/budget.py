"""What searches may spend: time, nodes and memory."""

import math
from time import monotonic

from kingtut.rules.errors import InvalidError, Reason

MIN_MEMORY = 2**20


class Budget:
    """Limits for one search, or for several in a row. The clock starts here.

    `memory` is in bytes. With `seconds=None` and a number of `nodes`, a search gives the same
    answer on every machine. Any thread may call `cancel`.
    """

    __slots__ = ("_cancelled", "_deadline", "_nodes", "_parent", "memory")

    def __init__(
        self, seconds: float | None = 2.0, *, memory: int = 256 * 2**20, nodes: int | None = None
    ) -> None:
        if seconds is not None and math.isnan(seconds):
            raise InvalidError(
                Reason.INVALID_REQUEST, "A time limit is a number of seconds, not NaN."
            )
        if memory < MIN_MEMORY:
            raise InvalidError(
                Reason.INVALID_REQUEST,
                f"A search needs {MIN_MEMORY} bytes of memory, not {memory}.",
            )
        self.memory = memory
        self._deadline = None if seconds is None else monotonic() + seconds
        self._nodes = nodes
        self._parent: Budget | None = None
        self._cancelled = [False]  # A cell, so that shares hold the same flag.

    @property
    def seconds_left(self) -> float | None:
        return None if self._deadline is None else max(0.0, self._deadline - monotonic())

    @property
    def nodes_left(self) -> int | None:
        if self._nodes is None:
            return None
        above = self._parent.nodes_left if self._parent else None
        return max(0, self._nodes if above is None else min(self._nodes, above))

    @property
    def is_spent(self) -> bool:
        """Whether it is cancelled, out of time or out of nodes."""
        return self._cancelled[0] or self.seconds_left == 0 or self.nodes_left == 0

    def cancel(self) -> None:
        """Stop the searches on this budget, and on any that it is shared with."""
        self._cancelled[0] = True

    def share(self, fraction: float = 1.0, *, nodes: int | None = None) -> "Budget":
        """A budget with this fraction of the time and nodes left, and at most `nodes` of them.

        What it spends, this one spends too.
        """
        seconds, left, fraction = self.seconds_left, self.nodes_left, min(fraction, 1.0)
        if left is not None:
            left = math.ceil(left * fraction)
            nodes = left if nodes is None else min(nodes, left)
        part = Budget(
            None if seconds is None else seconds * fraction, memory=self.memory, nodes=nodes
        )
        part._parent, part._cancelled = self, self._cancelled
        return part

    def charge(self, nodes: int) -> None:
        """Count nodes that a search has visited."""
        if self._nodes is not None:
            self._nodes -= nodes
            if self._parent:
                self._parent.charge(nodes)
