"""Moves and requests from plain Python values."""

import datetime
from collections.abc import Iterable, Mapping
from typing import Any, TypedDict

from google.protobuf.duration_pb2 import Duration

from kingtut_client.generated import game_pb2 as pb
from kingtut_client.generated.game_service_pb2 import (
    Daily,
    ExtendGameRequest,
    ListVariantsRequest,
    NewGameRequest,
)
from kingtut_client.generated.solver_service_pb2 import RateMovesRequest

DEFAULT_TIME_LIMIT = 2.0
RATE_DEAL_TIME_LIMIT = 10.0
_DEAL_SEARCH_SECONDS = 30.0
"""The longest that a server looks for a fair or a seeded deal."""
_LONGEST_DURATION = 315_576_000_000
"""The seconds in 10,000 years, which is as much as a protobuf Duration holds."""


def draw() -> pb.Move:
    return pb.Move(draw=pb.Draw())


def redeal() -> pb.Move:
    return pb.Move(redeal=pb.Redeal())


def remove(
    *slots: int, waste: bool = False, stock: bool = False, piles: Iterable[int] = ()
) -> pb.Move:
    """The removal of the cards in these slots and on top of these piles, numbered from 0."""
    places = pb.Remove(slots=sorted(slots), waste=waste, stock=stock, piles=sorted(piles))
    return pb.Move(remove=places)


def store(
    *slots: int, waste: bool = False, stock: bool = False, piles: Iterable[int] = ()
) -> pb.Move:
    """The move that puts a card into a cell. Name its one place as for `remove`."""
    return pb.Move(store=remove(*slots, waste=waste, stock=stock, piles=piles).remove)


def list_variants_request(all: bool, rules_known: Iterable[str]) -> ListVariantsRequest:
    if isinstance(rules_known, str):
        raise TypeError(f"rules_known takes a list of names, such as [{rules_known!r}].")
    names = list(rules_known)
    # A server before 1.2 skips `rules_known`, and lists its layouts only for `all`.
    return ListVariantsRequest(all=all or "layout" in names, rules_known=names)


class DealOptions(TypedDict, total=False):
    """The fields of `NewGameRequest`.

    `daily` is a date, or True for today's deal. `same_deal_as` is a sealed state or its token, and
    `time_allowed` is in seconds unless it is a `timedelta`.
    """

    house_rules: pb.Rules | Mapping[str, Any] | None
    number: int | str | None
    deck: str | None
    daily: bool | datetime.date | str | None
    seed: str | None
    same_deal_as: pb.GameState | str | None
    open: bool
    winnable: bool
    fair: bool
    difficulty: pb.Difficulty.ValueType | None
    assistance: pb.Assistance.ValueType | None
    player_id: str | None
    time_allowed: float | datetime.timedelta | None


def new_game_request(variant: str, options: DealOptions) -> NewGameRequest:
    fields: dict[str, Any] = {name: value for name, value in options.items() if value is not None}
    if isinstance(fields.get("house_rules"), Mapping):
        fields["house_rules"] = pb.Rules(**fields["house_rules"])
    if "number" in fields:
        fields["number"] = str(fields["number"])
    if "same_deal_as" in fields:
        fields["same_deal_as"] = game_state(fields["same_deal_as"])
    if "time_allowed" in fields:
        fields["time_allowed"] = _duration(fields["time_allowed"])
    daily = fields.pop("daily", False)
    if isinstance(daily, datetime.date):
        daily = daily.isoformat()[:10]
    if daily is not False:
        fields["daily"] = Daily(date="" if daily is True else daily)
    # Protobuf would keep the last of a oneof's fields and drop the others without a word.
    if len(fields.keys() & {"number", "deck", "daily", "seed", "same_deal_as"}) > 1:
        raise ValueError("Give only one of number, deck, daily, seed and same_deal_as.")
    return NewGameRequest(variant=variant, **fields)


def search_seconds(request: NewGameRequest) -> float:
    """How much longer than other calls this deal may take."""
    return _DEAL_SEARCH_SECONDS if request.fair or request.seed else 0


def extend_game_request(
    state: pb.GameState | str,
    expires_at: datetime.datetime | None,
    move_limit: int | None,
    passes: int | None,
) -> ExtendGameRequest:
    request = ExtendGameRequest(state=game_state(state), move_limit=move_limit, passes=passes)
    if expires_at is not None:
        if not isinstance(expires_at, datetime.datetime):
            raise TypeError("expires_at takes a datetime.")
        # Python reads a time without a zone as local, and protobuf reads it as UTC.
        if expires_at.utcoffset() is None:
            raise ValueError("expires_at needs a time zone, as in datetime.now(UTC).")
        request.expires_at.FromDatetime(expires_at)
    return request


def game_state(state: pb.GameState | pb.Position | str) -> pb.GameState:
    if isinstance(state, str):
        return pb.GameState(sealed=state.strip())
    if isinstance(state, pb.Position):
        return pb.GameState(position=state)
    return state


def rate_moves_request(
    state: pb.GameState | pb.Position | str, time_limit: float, as_tenant: bool
) -> RateMovesRequest:
    limit = search_limit(time_limit)
    return RateMovesRequest(state=game_state(state), time_limit=limit, as_tenant=as_tenant)


def search_limit(seconds: float) -> Duration:
    """The server clamps a time limit, so a day serves for infinity."""
    return _duration(min(seconds, 86400))


def _duration(time: float | datetime.timedelta) -> Duration:
    seconds = time.total_seconds() if isinstance(time, datetime.timedelta) else time
    if not abs(seconds) <= _LONGEST_DURATION:
        raise ValueError(f"{seconds} is not a number of seconds that can be sent.")
    duration = Duration()
    duration.FromNanoseconds(round(seconds * 1e9))
    return duration
