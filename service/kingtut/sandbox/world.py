"""The sandbox's clock and its source of chance."""

from dataclasses import replace
from datetime import UTC, datetime
from random import Random

from kingtut.api.config import Config
from kingtut.api.reading import invalid_request
from kingtut.rules.errors import quoted
from kingtut.transport.protojson.reader import parse_time

STANDING_TIME = datetime(2026, 1, 1, 12, tzinfo=UTC)

# A state holds no earlier time, and a clock of a year must end within the calendar.
_YEARS = range(1970, 9001)


def fixed(config: Config, now: datetime, seed: bytes) -> Config:
    """The same server, with a clock that stands at `now` and chance that follows from `seed`."""
    return replace(config, clock=now.timestamp, chance=lambda: Random(seed))


def read_now(header: str | None) -> datetime:
    if header is None:
        return STANDING_TIME
    now = parse_time(header)
    if now is None or now.year not in _YEARS:
        raise invalid_request(
            f"x-kingtut-now takes a time such as 2026-01-31T12:00:00Z, in the years {_YEARS[0]} "
            f"to {_YEARS[-1]}, not {quoted(header)}."
        )
    return now
