"""Reading the time: now, the time that a game is allowed, and whether a daily deal is current."""

from datetime import date, datetime, timedelta, timezone

from google.protobuf.timestamp_pb2 import Timestamp

from kingtut.api.config import Config
from kingtut.api.reading import invalid_request
from kingtut.generated.game_service_pb2 import NewGameRequest
from kingtut.trust.tickets import Clock

_MILLISECOND, _SECOND = 10**6, 10**9  # In nanoseconds.
_SHORTEST, _LONGEST = _SECOND, 366 * 24 * 3600 * _SECOND
# A date begins first at UTC+14, and ends last at UTC-12.
_FIRST_ZONE, _LAST_ZONE = timezone(timedelta(hours=14)), timezone(timedelta(hours=-12))


def has_begun(day: date, now: float) -> bool:
    """Whether this date has begun anywhere on Earth."""
    return day <= datetime.fromtimestamp(now, _FIRST_ZONE).date()


def has_ended(day: date, now: float) -> bool:
    """Whether this date has ended everywhere on Earth."""
    return day < datetime.fromtimestamp(now, _LAST_ZONE).date()


def now_ms(config: Config) -> int:
    return round(config.clock() * 1000)


def read_time_allowed(request: NewGameRequest) -> int | None:
    """In whole milliseconds; None if the request names no time."""
    if not request.HasField("time_allowed"):
        return None
    if request.open:
        raise invalid_request("time_allowed cannot go with open: only a sealed state has a clock.")
    allowed = request.time_allowed
    is_well_formed = 0 <= allowed.nanos < _SECOND
    if not (is_well_formed and _SHORTEST <= allowed.ToNanoseconds() <= _LONGEST):
        raise invalid_request(
            "time_allowed must be from 1 s to 366 days.",
            "A game's clock runs for at least a second, and at most a year.",
            field="timeAllowed",
        )
    return allowed.ToMilliseconds()


def read_later_end(clock: Clock | None, expires_at: Timestamp) -> Clock:
    """The clock of a game whose end is put off until `expires_at`."""
    if clock is None:
        raise invalid_request("This game has no clock, so no expires_at.", field="expiresAt")
    is_well_formed = 0 <= expires_at.nanos < _SECOND
    allowed_ms = expires_at.seconds * 1000 + expires_at.nanos // _MILLISECOND - clock.dealt_ms
    if not (is_well_formed and clock.allowed_ms < allowed_ms <= _LONGEST // _MILLISECOND):
        raise invalid_request(
            "expires_at must be later than the game's, and at most 366 days after its deal.",
            field="expiresAt",
        )
    return clock._replace(allowed_ms=allowed_ms)
