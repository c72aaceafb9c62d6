"""NewGame: choosing the cards, and writing the game's ticket."""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, date, datetime

from kingtut import solver
from kingtut.api import replies
from kingtut.api.config import Config
from kingtut.api.copying import copy_ticket, deck_of
from kingtut.api.judging import judge
from kingtut.api.reading import check_enum, invalid_request, read_rules
from kingtut.api.search import Owner, Search
from kingtut.api.timing import has_begun, has_ended, now_ms, read_time_allowed
from kingtut.generated import game_pb2 as pb
from kingtut.generated.game_service_pb2 import NewGameRequest
from kingtut.rules.deals import lay_out, numbered_deck, parse_deal_number, parse_deck, secret_deck
from kingtut.rules.errors import KingTutError, Reason, quoted
from kingtut.rules.events import Event
from kingtut.rules.rule_set import Rules
from kingtut.shapes import Json
from kingtut.solver.dealing.daily import daily_deal
from kingtut.solver.dealing.pinned import PinnedDeal
from kingtut.solver.dealing.seeded import check_seed, seeded_deal
from kingtut.trust.tickets import Clock, Marks, Ticket, new_game_id

MAX_PLAYER_ID_BYTES = 128
_WINNABLE_SECONDS = 10.0
_FAIR_SECONDS = 30.0
_PINNED_SECONDS = 30.0


def new_game(config: Config, request: NewGameRequest, tenant: str | None) -> Json | Search:
    _check(request)
    tenant = tenant or ""
    allowed_ms = read_time_allowed(request)
    if request.HasField("same_deal_as"):
        ticket, opening = copy_ticket(config, request, tenant)
        allowed_ms = allowed_ms or (ticket.clock.allowed_ms if ticket.clock else None)
        return _start(config, ticket, opening.rules, deck_of(opening), allowed_ms)
    variant, rules = read_rules(request.variant, request.house_rules)
    marks = Marks(fair=request.fair, seed=request.seed)

    def start(deck: bytes, kind: int, number: int = 0) -> Json:
        ticket = Ticket(
            variant=variant.id,
            assistance=_assistance(request),
            deal_kind=kind,
            deal_number=number,
            difficulty=request.difficulty,
            game_id=b"" if request.open else new_game_id(config.chance()),
            tenant=tenant,
            player_id=request.player_id,
            marks=marks if any(marks) else None,
        )
        return _start(config, ticket, rules, deck, allowed_ms)

    source = request.WhichOneof("deal")
    if source == "number":
        number = parse_deal_number(request.number)
        return start(numbered_deck(number, rules.decks), pb.DEAL_KIND_NUMBERED, number)
    if source == "deck":
        return start(parse_deck(request.deck, rules.decks), pb.DEAL_KIND_DECK)
    if source == "daily":
        day = _daily_date(request, config.clock())
        deal = daily_deal(_daily_secret(config), tenant, day, rules)
        return _pinned(deal, tenant, lambda deck: start(deck, pb.DEAL_KIND_DAILY, day.toordinal()))
    if source == "seed":
        deal = seeded_deal(_daily_secret(config), tenant, request.seed, rules)
        return _pinned(deal, tenant, lambda deck: start(deck, pb.DEAL_KIND_SEEDED))
    if request.fair or request.winnable or request.difficulty:
        pick = solver.fair_deck if request.fair else solver.winnable_deck
        grade = solver.Difficulty(request.difficulty) if request.difficulty else None
        return Search(
            min(_FAIR_SECONDS if request.fair else _WINNABLE_SECONDS, config.max_time_limit),
            lambda budget: pick(rules, grade, budget, chance=config.chance()),
            Owner(tenant, rules),
            reply=lambda deck: start(deck, pb.DEAL_KIND_WINNABLE),
        )
    return start(secret_deck(rules.decks, config.chance()), pb.DEAL_KIND_RANDOM)


def _pinned(deal: PinnedDeal, tenant: str, start: Callable[[bytes], Json]) -> Json | Search:
    """A daily or seeded deal. Once its deck is known, it needs no place in the solver pool."""
    if deck := deal.cached():
        return start(deck)
    return Search(_PINNED_SECONDS, deal.pick, Owner(tenant, deal.rules), start, question=deal)


def _start(
    config: Config, ticket: Ticket, rules: Rules, deck: bytes, allowed_ms: int | None
) -> Json:
    """Lay the cards out. The clock starts here, so the search for a deal is not on it."""
    now = now_ms(config)
    clock = Clock(now, allowed_ms) if allowed_ms else None
    ticket = ticket._replace(dealt_at=now // 1000, clock=clock)
    events: list[Event] = []
    position = lay_out(rules, deck, events)
    config.count_game("dealt", ticket.variant)
    if position.is_won:
        config.count_game("won", ticket.variant)
    return replies.new_game(judge(config.keyring, ticket, position, now), events)


def _check(request: NewGameRequest) -> None:
    check_enum("difficulty", pb.Difficulty.DESCRIPTOR, request.difficulty)
    check_enum("assistance", pb.Assistance.DESCRIPTOR, request.assistance)
    size = len(request.player_id.encode())
    if size > MAX_PLAYER_ID_BYTES:
        raise invalid_request(f"player_id takes up to {MAX_PLAYER_ID_BYTES} bytes, not {size}.")
    source = request.WhichOneof("deal")
    if source == "seed":
        check_seed(request.seed)
    if source and request.fair:
        raise invalid_request(f"fair picks a random deal, so it cannot go with {source}.")
    if source and request.difficulty:
        raise invalid_request(f"difficulty picks a random deal, so it cannot go with {source}.")
    if source in ("number", "deck") and request.winnable:
        raise invalid_request(f"winnable picks a random deal, so it cannot go with {source}.")


def _assistance(request: NewGameRequest) -> int:
    return pb.ASSISTANCE_FULL if request.open else request.assistance or pb.ASSISTANCE_HINTS


def _daily_secret(config: Config) -> bytes:
    if config.daily_secret is None:
        raise KingTutError(
            Reason.DAILY_NOT_CONFIGURED,
            "This server has no daily or seeded deals: KINGTUT_DAILY_SECRET is not set.",
        )
    return config.daily_secret


def _daily_date(request: NewGameRequest, now: float) -> date:
    today = datetime.fromtimestamp(now, UTC).date()
    day = _parse_date(request.daily.date) if request.daily.date else today
    if not has_begun(day, now):
        raise KingTutError(Reason.DATE_IN_FUTURE, f"{day} has not begun anywhere on Earth.")
    if not has_ended(day, now) and _assistance(request) == pb.ASSISTANCE_FULL:
        field = "open" if request.open else "assistance ASSISTANCE_FULL"
        raise KingTutError(
            Reason.ASSISTANCE_NOT_ALLOWED,
            f"The daily deal of {day} is still being played, so it cannot be dealt with {field}.",
        )
    return day


def _parse_date(text: str) -> date:
    with suppress(ValueError):
        if re.fullmatch(r"\d{4}-\d\d-\d\d", text.strip()):
            return date.fromisoformat(text.strip())
    raise invalid_request(
        f"daily.date takes a real date as YYYY-MM-DD, not {quoted(text)}.",
        "That is not a date. Write the year, the month and the day, as in 2026-01-31.",
        field="daily",
    )
