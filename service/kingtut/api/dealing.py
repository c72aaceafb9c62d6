"""NewGame: choosing the cards, and writing the game's ticket."""

import re
import secrets
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta

from kingtut import solver
from kingtut.api.config import Config
from kingtut.api.pool import Search
from kingtut.api.reading import check_enum, invalid_request, read_rules
from kingtut.api.views import add_events, show_game, slot_messages
from kingtut.generated import game_pb2 as pb
from kingtut.generated.game_service_pb2 import NewGameRequest, NewGameResponse
from kingtut.rules.deals import lay_out, numbered_deck, parse_deal_number, parse_deck, secret_deck
from kingtut.rules.errors import KingTutError, quoted
from kingtut.rules.events import Event
from kingtut.trust.tickets import Ticket

MAX_PLAYER_ID_BYTES = 128
_WINNABLE_SECONDS = 10.0
_DAILY_SECONDS = 30.0
# A date begins first at UTC+14, and ends last at UTC-12.
_FIRST_ZONE, _LAST_ZONE = timedelta(hours=14), timedelta(hours=-12)


def new_game(
    config: Config, request: NewGameRequest, tenant: str | None
) -> NewGameResponse | Search:
    _check(request)
    variant, rules = read_rules(request.variant, request.house_rules)
    tenant = tenant or ""

    def start(deck: bytes, kind: int, number: int = 0) -> NewGameResponse:
        ticket = Ticket(
            variant=variant.id,
            assistance=_assistance(request),
            deal_kind=kind,
            deal_number=number,
            difficulty=request.difficulty,
            game_id=b"" if request.open else secrets.token_bytes(16),
            dealt_at=int(config.clock()),
            tenant=tenant,
            player_id=request.player_id,
        )
        events: list[Event] = []
        reply = NewGameResponse(slots=slot_messages(rules.rows))
        show_game(reply.game, config.keyring, ticket, lay_out(rules, deck, events))
        add_events(reply.events, events, None)
        return reply

    source = request.WhichOneof("deal")
    if source == "number":
        number = parse_deal_number(request.number)
        return start(numbered_deck(number, rules.decks), pb.DEAL_KIND_NUMBERED, number)
    if source == "deck":
        return start(parse_deck(request.deck, rules.decks), pb.DEAL_KIND_DECK)
    if source == "daily":
        day = _daily_date(request, datetime.fromtimestamp(config.clock(), UTC))
        daily = (_daily_secret(config), tenant, day, rules)
        if deck := solver.cached_daily_deck(*daily):
            return start(deck, pb.DEAL_KIND_DAILY, day.toordinal())
        return Search(
            _DAILY_SECONDS,
            lambda budget: start(
                solver.daily_deck(*daily, budget), pb.DEAL_KIND_DAILY, day.toordinal()
            ),
        )
    if request.winnable or request.difficulty:
        grade = solver.Difficulty(request.difficulty) if request.difficulty else None
        return Search(
            min(_WINNABLE_SECONDS, config.max_time_limit),
            lambda budget: start(solver.winnable_deck(rules, grade, budget), pb.DEAL_KIND_WINNABLE),
        )
    return start(secret_deck(rules.decks), pb.DEAL_KIND_RANDOM)


def _check(request: NewGameRequest) -> None:
    check_enum("difficulty", pb.Difficulty.DESCRIPTOR, request.difficulty)
    check_enum("assistance", pb.Assistance.DESCRIPTOR, request.assistance)
    size = len(request.player_id.encode())
    if size > MAX_PLAYER_ID_BYTES:
        raise invalid_request(f"player_id takes up to {MAX_PLAYER_ID_BYTES} bytes, not {size}.")
    source = request.WhichOneof("deal")
    if source and request.difficulty:
        raise invalid_request(f"difficulty picks a random deal, so it cannot go with {source}.")
    if source in ("number", "deck") and request.winnable:
        raise invalid_request(f"winnable picks a random deal, so it cannot go with {source}.")


def _assistance(request: NewGameRequest) -> int:
    return pb.ASSISTANCE_FULL if request.open else request.assistance or pb.ASSISTANCE_HINTS


def _daily_secret(config: Config) -> bytes:
    if config.daily_secret is None:
        raise KingTutError(
            "DAILY_NOT_CONFIGURED",
            "This server has no daily deals: KINGTUT_DAILY_SECRET is not set.",
        )
    return config.daily_secret


def _daily_date(request: NewGameRequest, now: datetime) -> date:
    day = _parse_date(request.daily.date) if request.daily.date else now.date()
    if day > (now + _FIRST_ZONE).date():
        raise KingTutError("DATE_IN_FUTURE", f"{day} has not begun anywhere on Earth.")
    if day >= (now + _LAST_ZONE).date() and _assistance(request) == pb.ASSISTANCE_FULL:
        field = "open" if request.open else "assistance ASSISTANCE_FULL"
        raise KingTutError(
            "ASSISTANCE_NOT_ALLOWED",
            f"The daily deal of {day} is still being played, so it cannot be dealt with {field}.",
        )
    return day


def _parse_date(text: str) -> date:
    with suppress(ValueError):
        if re.fullmatch(r"\d{4}-\d\d-\d\d", text.strip()):
            return date.fromisoformat(text.strip())
    raise invalid_request(f"daily.date takes a real date as YYYY-MM-DD, not {quoted(text)}.")
