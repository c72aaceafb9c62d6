"""Each call's reply, from what its handler has decided.

A reply is dicts and lists in the shape of its proto3 JSON, with default values included. A time in
it is a `datetime` or a `timedelta`. Building messages instead would make REST several times dearer,
since protobuf converts them to JSON in Python.
"""

from collections.abc import Iterable, Sequence
from datetime import UTC, date, datetime, timedelta
from typing import NamedTuple

from kingtut.generated import game_pb2 as pb
from kingtut.rules.events import Event
from kingtut.rules.position import Position
from kingtut.rules.rule_set import Rules, house_rules_between
from kingtut.rules.sentences import rule_phrases
from kingtut.rules.variants import VARIANTS_BY_ID, Variant
from kingtut.shapes import (
    Json,
    challenge_json,
    enum_json,
    event_json,
    house_rules_json,
    move_json,
    piles_json,
    play_json,
    present,
    rules_json,
    slots_json,
)
from kingtut.solver import CountedRating, DealRating, Hint, Rating, Review, Solution
from kingtut.trust.tickets import Clock, Ticket

_ASSISTANCES: dict[int, str] = {number: name for name, number in pb.Assistance.items()}
_DEAL_KINDS: dict[int, str] = {number: name for name, number in pb.DealKind.items()}
_DIFFICULTIES: dict[int, str] = {number: name for name, number in pb.Difficulty.items()}
_LOST_ON_TIME: Json = {"status": "STATUS_LOST", "legalMoves": [], "loss": "LOSS_TIME_UP"}
_UNIX_EPOCH = datetime.fromtimestamp(0, UTC)


class Standing(NamedTuple):
    """A game at one moment, as `judging.judge` has found it."""

    ticket: Ticket
    position: Position
    now_ms: int
    is_lost_on_time: bool
    sealed: str
    """Its new state; empty for an open game."""
    receipt: str


def variant_list(variants: Iterable[Variant]) -> Json:
    return {"variants": [_variant(each) for each in variants]}


def new_game(standing: Standing, events: Iterable[Event]) -> Json:
    position = standing.position
    return {
        "game": _game(standing),
        "slots": slots_json(position.rules.level),
        "events": [event_json(each, None, position) for each in events],
        **_in_words(position.rules),
    }


def loaded_game(standing: Standing) -> Json:
    rules = standing.position.rules
    return {"game": _game(standing), "slots": slots_json(rules.level), **_in_words(rules)}


def moves_made(standing: Standing, at_setup: list[Event], by_move: list[list[Event]]) -> Json:
    numbered = [(None, at_setup), *enumerate(by_move)]
    position = standing.position
    events = [event_json(each, index, position) for index, made in numbered for each in made]
    return {"game": _game(standing), "events": events}


def solution(found: Solution) -> Json:
    return {
        "verdict": enum_json(found.verdict),
        "moves": [move_json(each) for each in found.moves],
        "score": found.score,
        "optimal": found.optimal,
    }


def hint(found: Hint) -> Json:
    suggested = move_json(found.move) if found.move else None
    return present(move=suggested, reason=f"HINT_REASON_{found.reason.name}")


def ratings(found: Iterable[Rating]) -> Json:
    return {"ratings": [_rating(each) for each in found]}


def counted_ratings(found: Sequence[CountedRating]) -> Json:
    return {
        "ratings": [_rating(each) | {"winnableIn": each.winnable_in} for each in found],
        "arrangements": found[0].arrangements if found else 0,
    }


def review(found: Review) -> Json:
    return present(
        verdict=enum_json(found.verdict),
        losingMoveIndex=found.losing_move_index,
        betterMove=move_json(found.better_move) if found.better_move else None,
        complete=found.complete,
        winnableAfter=found.winnable_after,
    )


def deal_rating(found: DealRating) -> Json:
    return present(
        verdict=enum_json(found.verdict),
        fewestMoves=found.fewest_moves,
        fairMoves=found.fair_moves,
        ease=found.ease,
        complete=found.complete,
    )


def claims(ticket: Ticket, position: Position) -> Json:
    """What a receipt says of a won game, in the words of a reply."""
    # Release 1.0 wrote a deal's unused fields last, and a win keeps its receipt to the byte.
    unused = ("", "DIFFICULTY_UNSPECIFIED")
    deal = sorted(_deal(ticket).items(), key=lambda field: field[1] in unused)
    return present(
        iss="kingtut",
        jti=ticket.game_id.hex(),
        sub=ticket.player_id or None,
        tenant=ticket.tenant or None,
        variant=ticket.variant,
        rules=rules_json(position.rules),
        deal=dict(deal),
        assistance=_ASSISTANCES[ticket.assistance],
        score=position.score,
        moveCount=position.move_count,
        dealtAt=ticket.dealt_at,
        elapsedMs=ticket.clock.won_after_ms if ticket.clock else None,
        extended=ticket.is_extended or None,
    )


def _rating(rating: Rating) -> Json:
    return {"move": move_json(rating.move), "verdict": enum_json(rating.verdict)}


def _variant(variant: Variant) -> Json:
    return {
        "id": variant.id,
        "name": variant.name,
        "description": variant.description,
        "rules": rules_json(variant.rules),
        "slots": slots_json(variant.rules.level),
        **_in_words(variant.rules),
    }


def _in_words(rules: Rules) -> Json:
    phrases = rule_phrases(rules)
    return {
        "ruleSentences": [each.sentence for each in phrases],
        "rulePhrases": [{"id": each.id, "args": each.args} for each in phrases],
    }


def _game(standing: Standing) -> Json:
    ticket, position, now_ms, is_lost_on_time, sealed, receipt = standing
    shown = {
        "id": ticket.game_id.hex(),
        "state": {"sealed": sealed} if sealed else {"position": _open(ticket.variant, position)},
        "variant": ticket.variant,
        **play_json(position),
        "assistance": _ASSISTANCES[ticket.assistance],
        "playerId": ticket.player_id,
        "deal": _deal(ticket),
        "receipt": receipt,
    }
    if position.rules.challenge:
        shown |= challenge_json(position)
    if is_lost_on_time:
        shown |= _LOST_ON_TIME
    if ticket.clock:
        shown["clock"] = _clock(ticket.clock, now_ms)
    if ticket.is_extended:
        shown["extended"] = True
    return shown


def _open(variant: str, position: Position) -> Json:
    house_rules = house_rules_between(VARIANTS_BY_ID[variant].rules, position.rules)
    return present(
        variant=variant,
        houseRules=house_rules_json(house_rules) if house_rules else None,
        pyramid=position.pyramid,
        stock=position.stock,
        waste=position.waste,
        passNumber=position.pass_number,
        moveCount=position.move_count,
        piles=piles_json(position.piles) or None,
    )


def _deal(ticket: Ticket) -> Json:
    kind, number = ticket.deal_kind, ticket.deal_number
    shown: Json = {
        "kind": _DEAL_KINDS[kind],
        "number": str(number) if kind == pb.DEAL_KIND_NUMBERED else "",
        "date": date.fromordinal(number).isoformat() if kind == pb.DEAL_KIND_DAILY else "",
        "difficulty": _DIFFICULTIES[ticket.difficulty],
    }
    if ticket.copy_of:
        shown["copyOf"] = ticket.copy_of.hex()
    if ticket.is_fair:
        shown["fair"] = True
    if ticket.marks and ticket.marks.seed:
        shown["seed"] = ticket.marks.seed
    return shown


def _clock(clock: Clock, now_ms: int) -> Json:
    dealt_ms, allowed_ms, won_after_ms = clock
    return present(
        dealtAt=_moment(dealt_ms),
        expiresAt=_moment(dealt_ms + allowed_ms),
        remaining=timedelta(milliseconds=clock.remaining_ms(now_ms)),
        wonAt=None if won_after_ms is None else _moment(dealt_ms + won_after_ms),
    )


def _moment(unix_ms: int) -> datetime:
    return _UNIX_EPOCH + timedelta(milliseconds=unix_ms)
