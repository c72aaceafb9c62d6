"""Prometheus metrics. Every label comes from a fixed list, never from a request."""

import os
from functools import cache

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, generate_latest
from prometheus_client.multiprocess import MultiProcessCollector, mark_process_dead

_registry = CollectorRegistry()
_calls = Counter(
    "kingtut_calls",
    "Calls answered. The outcome is OK, an error reason, CANCELLED or DEADLINE_EXCEEDED.",
    ["protocol", "method", "outcome"],
    registry=_registry,
)
_seconds = Histogram(
    "kingtut_call_seconds",
    "Time taken to answer a call.",
    ["protocol", "method"],
    buckets=(0.0005, 0.002, 0.01, 0.05, 0.25, 1, 2.5, 10, 30),
    registry=_registry,
)
searches = Gauge(
    "kingtut_searches",
    "Searches that are running or waiting for a thread.",
    multiprocess_mode="livesum",
    registry=_registry,
)


def count_call(protocol: str, method: str, outcome: str, seconds: float) -> None:
    counter, histogram = _series(protocol, method, outcome)
    counter.inc()
    histogram.observe(seconds)


@cache
def _series(protocol: str, method: str, outcome: str) -> tuple[Counter, Histogram]:
    return _calls.labels(protocol, method, outcome), _seconds.labels(protocol, method)


def forget_worker(pid: int | None) -> None:
    """Drop a dead worker's gauges. Its counts stay in the sums."""
    mark_process_dead(pid)  # type: ignore[no-untyped-call]


def exposition() -> bytes:
    """The metrics as Prometheus scrapes them, summed over all workers."""
    registry = _registry
    if "PROMETHEUS_MULTIPROC_DIR" in os.environ:
        registry = CollectorRegistry()
        MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return generate_latest(registry)
