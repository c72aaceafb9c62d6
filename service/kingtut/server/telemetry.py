"""What becomes of a finished call: a count, a line in the log and perhaps a span."""

import os
import re
from time import perf_counter
from typing import Any

from kingtut.server import logs
from kingtut.server.metrics import Metrics
from kingtut.server.spans import start_tracing
from kingtut.transport.pipeline import Exchange

_TRACEPARENT = re.compile(r"[0-9a-f]{2}-([0-9a-f]{32})-")


class Telemetry:
    def __init__(self, metrics: Metrics) -> None:
        self._metrics = metrics
        self._tracing = start_tracing(os.environ)

    def count_searches(self, change: int) -> None:
        self._metrics.count_searches(change)

    def record(self, exchange: Exchange[Any]) -> None:
        """This never raises, so that telemetry cannot fail a call."""
        if exchange.bug:
            logs.log(
                "error", "bug", requestId=exchange.request_id, stack=logs.describe(exchange.bug)
            )
        try:
            self._record(exchange, perf_counter() - exchange.started)
        except Exception as error:
            logs.log("error", "telemetry failed", stack=logs.describe(error))

    def _record(self, exchange: Exchange[Any], seconds: float) -> None:
        method = exchange.call.name if exchange.call else "none"
        self._metrics.count_call(exchange.protocol, method, exchange.outcome, seconds)
        traceparent = exchange.headers.get("traceparent")
        trace = _TRACEPARENT.match(traceparent) if traceparent else None
        logs.log(
            "info",
            "call",
            method=method,
            protocol=exchange.protocol,
            outcome=exchange.outcome,
            ms=int(seconds * 1e6) / 1000,
            tenant=exchange.tenant or None,
            requestId=exchange.request_id,
            traceId=trace and trace[1],
        )
        if self._tracing:
            self._tracing.add_span(exchange, seconds)

    def close(self) -> None:
        if self._tracing:
            self._tracing.close()
