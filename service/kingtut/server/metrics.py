"""Prometheus metrics. Every label comes from a fixed list, never from a request.

So each series has a fixed cell in a table, which has a row for each worker and lies in memory that
they share. Counting touches no file and takes no lock, and a worker that replaces another goes on
in its row.
"""

import time
from array import array
from bisect import bisect_left
from collections.abc import Iterator
from itertools import accumulate, count, product
from multiprocessing.sharedctypes import RawArray
from typing import Any

from prometheus_client import generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily
from prometheus_client.metrics_core import Metric
from prometheus_client.registry import Collector
from prometheus_client.utils import floatToGoString

from kingtut.api.calls import CALLS
from kingtut.rules.errors import Reason
from kingtut.rules.variants import VARIANTS_BY_ID

_PROTOCOLS = ("rest", "connect", "grpc", "grpc-web")
_METHODS = ("none", *(call.name for call in CALLS))
_OUTCOMES = ("OK", "CANCELLED", "DEADLINE_EXCEEDED", *map(str, Reason))
_BOUNDS = (0.0005, 0.002, 0.01, 0.05, 0.25, 1.0, 2.5, 10.0, 30.0, float("inf"))
_GAME_HELP = {
    "dealt": "Games dealt.",
    "won": "Calls that won a game. A win that is sent twice counts twice.",
}

# The cell of each series within a row.
_cells = count()
_SEARCHES = next(_cells)
_CALL_COUNTS = {labels: next(_cells) for labels in product(_PROTOCOLS, _METHODS, _OUTCOMES)}
_SECOND_SUMS = {labels: next(_cells) for labels in product(_PROTOCOLS, _METHODS)}
_BUCKETS = {labels: [next(_cells) for _ in _BOUNDS] for labels in _SECOND_SUMS}
_GAME_COUNTS = {labels: next(_cells) for labels in product(_GAME_HELP, VARIANTS_BY_ID)}
_ROW_LENGTH = next(_cells)


def new_table(workers: int) -> Any:
    """Zeroed memory for `Metrics`, which can be passed to each worker as it is started."""
    if workers == 1:
        return array("d", [0] * _ROW_LENGTH)
    return RawArray("d", workers * _ROW_LENGTH)


class Metrics(Collector):
    """One worker's view of the table: it counts in its own row, and reports the sum of all."""

    def __init__(self, table: Any, worker: int) -> None:
        cells = memoryview(table).cast("B").cast("d")
        self._rows = [cells[at : at + _ROW_LENGTH] for at in range(0, len(cells), _ROW_LENGTH)]
        self._row = self._rows[worker]
        self._created = time.time() if len(self._rows) == 1 else None

    def count_call(self, protocol: str, method: str, outcome: str, seconds: float) -> None:
        row = self._row
        row[_CALL_COUNTS[protocol, method, outcome]] += 1
        row[_SECOND_SUMS[protocol, method]] += seconds
        row[_BUCKETS[protocol, method][bisect_left(_BOUNDS, seconds)]] += 1

    def count_game(self, event: str, variant: str) -> None:
        self._row[_GAME_COUNTS[event, variant]] += 1

    def count_searches(self, change: int) -> None:
        self._row[_SEARCHES] += change

    def forget_searches(self) -> None:
        """Those of a dead worker are over. Its counts stay in the sums."""
        self._row[_SEARCHES] = 0

    def exposition(self) -> bytes:
        """The metrics as Prometheus scrapes them."""
        return generate_latest(self)

    def collect(self) -> Iterator[Metric]:
        totals = [float(sum(cell)) for cell in zip(*self._rows, strict=True)]
        yield self._calls(totals)
        yield self._seconds(totals)
        yield GaugeMetricFamily(
            "kingtut_searches",
            "Calls whose search is running or waiting for a thread.",
            totals[_SEARCHES],
        )
        for event, meaning in _GAME_HELP.items():
            games = CounterMetricFamily(f"kingtut_games_{event}", meaning, labels=["variant"])
            for variant in VARIANTS_BY_ID:
                games.add_metric([variant], totals[_GAME_COUNTS[event, variant]])
            yield games

    def _calls(self, totals: list[float]) -> Metric:
        family = CounterMetricFamily(
            "kingtut_calls",
            "Calls answered. The outcome is OK, an error reason, CANCELLED or DEADLINE_EXCEEDED.",
            labels=["protocol", "method", "outcome"],
        )
        for labels, cell in _CALL_COUNTS.items():
            if totals[cell]:
                family.add_metric(labels, totals[cell], self._created)
        return family

    def _seconds(self, totals: list[float]) -> Metric:
        name, label_names = "kingtut_call_seconds", ["protocol", "method"]
        family = HistogramMetricFamily(name, "Time taken to answer a call.", labels=label_names)
        for labels, cells in _BUCKETS.items():
            counts = list(accumulate(totals[cell] for cell in cells))
            if not counts[-1]:
                continue
            buckets = list(zip(map(floatToGoString, _BOUNDS), counts, strict=True))
            family.add_metric(labels, buckets, totals[_SECOND_SUMS[labels]])
            if self._created:
                named = dict(zip(label_names, labels, strict=True))
                family.add_sample(f"{name}_created", named, self._created)
        return family
