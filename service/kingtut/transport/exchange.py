"""What every transport does around a call: who is calling, and how it ended."""

import re
import secrets
from collections.abc import Mapping
from itertools import count
from time import perf_counter

from kingtut.api.access import identify
from kingtut.api.calls import Call
from kingtut.api.config import Config
from kingtut.rules.errors import KingTutError
from kingtut.transport import logs, metrics

_REQUEST_ID = re.compile(r"[\w.:/+=@-]{1,128}", re.ASCII)
_TRACEPARENT = re.compile(r"[0-9a-f]{2}-([0-9a-f]{32})-")
_new_ids = map(f"{secrets.token_hex(6)}-%x".__mod__, count())

HEADERS = ("authorization", "x-api-key", "x-request-id", "traceparent")
"""All that a call reads from HTTP headers or gRPC metadata."""


class Exchange:
    """One call, from its arrival to its line in the log."""

    __slots__ = ("_call", "_headers", "_protocol", "_started", "outcome", "request_id", "tenant")

    def __init__(self, protocol: str, call: Call | None, headers: Mapping[str, str]) -> None:
        self._started = perf_counter()
        self._protocol = protocol
        self._call = call
        self._headers = headers
        given = headers.get("x-request-id")
        self.request_id = given if given and _REQUEST_ID.fullmatch(given) else next(_new_ids)
        self.tenant: str | None = None
        self.outcome = "OK"

    def authorise(self, config: Config, call: Call) -> None:
        api_key = ""
        if config.api_keys:
            scheme, _, credentials = self._headers.get("authorization", "").partition(" ")
            bearer = credentials.strip() if scheme.lower() == "bearer" else ""
            api_key = self._headers.get("x-api-key") or bearer
        self.tenant = identify(config, call.access, api_key)

    def refusal(self, error: Exception) -> KingTutError:
        """The error as the caller may see it."""
        if not isinstance(error, KingTutError):
            logs.log("error", "bug", requestId=self.request_id, stack=logs.describe(error))
            error = KingTutError("INTERNAL", f"The server failed on request {self.request_id}.")
        self.outcome = error.reason
        return error

    def finish(self) -> None:
        seconds = perf_counter() - self._started
        method = self._call.name if self._call else "none"
        metrics.count_call(self._protocol, method, self.outcome, seconds)
        traceparent = self._headers.get("traceparent")
        trace = _TRACEPARENT.match(traceparent) if traceparent else None
        logs.log(
            "info",
            "call",
            method=method,
            protocol=self._protocol,
            outcome=self.outcome,
            ms=int(seconds * 1e6) / 1000,
            tenant=self.tenant or None,
            requestId=self.request_id,
            traceId=trace and trace[1],
        )
