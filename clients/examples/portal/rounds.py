"""The timetable. A round is one day's game or one tournament, and follows from the time alone."""

from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from portal.refusal import Refusal

Clock = Callable[[], datetime]


class Timetable(NamedTuple):
    every: timedelta
    open_for: timedelta
    name_format: str


# A day's game is begun by midnight UTC and finished by the next noon. The date has then ended
# everywhere on Earth, and the game server stops keeping its daily deal from the solver.
_DAYS = Timetable(timedelta(days=1), timedelta(hours=36), "%Y-%m-%d")
_TIMETABLES = {
    "daily": _DAYS,
    "ranked": _DAYS,
    "tournament": Timetable(timedelta(minutes=15), timedelta(minutes=12), "%Y-%m-%dT%H:%M"),
}
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


class Round(NamedTuple):
    mode: str
    starts: datetime

    @property
    def name(self) -> str:
        return self.starts.strftime(_TIMETABLES[self.mode].name_format)

    @property
    def closes(self) -> datetime:
        return self.starts + _TIMETABLES[self.mode].open_for

    @property
    def previous(self) -> "Round":
        return Round(self.mode, self.starts - _TIMETABLES[self.mode].every)

    @property
    def next(self) -> "Round":
        return Round(self.mode, self.starts + _TIMETABLES[self.mode].every)

    def takes_entries(self, now: datetime) -> bool:
        return self.starts <= now < min(self.closes, self.next.starts)


def utc_now() -> datetime:
    return datetime.now(UTC)


def latest_round(mode: str, now: datetime) -> Round:
    """The last round to have started."""
    return Round(mode, now - (now - _EPOCH) % _TIMETABLES[mode].every)


def round_named(mode: str, name: str) -> Round:
    with suppress(ValueError, OverflowError):
        found = latest_round(mode, datetime.fromisoformat(name).replace(tzinfo=UTC))
        if found.name == name and _EPOCH < found.starts < found.next.closes:
            return found
    raise Refusal(404, "not_found", "There is no such round.")
