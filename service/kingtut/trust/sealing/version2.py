"""Version 2, which holds any game.

The plaintext is `_HEAD`, the terms, the slots and the talon padded with zeros to the size of the
deck and the cells, a byte for the size of each pile if there are several, `copy_of`, and the tenant
and the player in UTF-8.

The terms are the JSON `[variant, house rules]`. The house rules are those fields of `Rules` that
differ from the variant's, by name, so a new field or variant needs no new version. In return a
field keeps its name for ever, and a variant its rules; the frozen samples hold them to that.
What a rule adds to the plaintext follows the terms, which an older server refuses first.

A ticket's marks go among the house rules, as the object "marks" with those that are in use. That is
the one place where release 1.1 answers something unknown with INVALID_RULES.
"""

from enum import Enum
from functools import lru_cache
from io import BytesIO
from struct import Struct

import orjson

from kingtut.rules.fields import invalid_rules, parts_in_use
from kingtut.rules.piles import PiledPosition
from kingtut.rules.position import Position
from kingtut.rules.rule_set import RULE_FIELDS, Rules, house_rules_between
from kingtut.rules.variants import VARIANTS_BY_ID
from kingtut.trust.tickets import Clock, Marks, Ticket

_HEAD = Struct(">16s Q BBB 9s II BB QQq BBH")
_NOT_WON = -1
_NO_CLOCK = Clock(dealt_ms=0, allowed_ms=0)
_ENUMS = {field.name: field.kind for field in RULE_FIELDS if issubclass(field.kind, Enum)}


def pack(ticket: Ticket, position: Position) -> bytes:
    rules, slots, talon, cursor, pass_number, move_count = position[:6]
    dealt_ms, allowed_ms, won_after_ms = ticket.clock or _NO_CLOCK
    terms = _pack_terms(ticket.variant, rules, ticket.marks)
    head = _HEAD.pack(
        ticket.game_id,
        ticket.dealt_at,
        ticket.assistance,
        ticket.deal_kind,
        ticket.difficulty,
        ticket.deal_number.to_bytes(9),
        pass_number,
        move_count,
        cursor,
        len(talon),
        dealt_ms,
        allowed_ms,
        _NOT_WON if won_after_ms is None else won_after_ms,
        len(ticket.copy_of),
        len(ticket.tenant),
        len(terms),
    )
    cards = (slots + talon).ljust(52 * rules.decks + rules.cells, b"\0")
    if isinstance(position, PiledPosition):
        cards += bytes(position.pile_sizes)
    return head + terms + cards + ticket.copy_of + (ticket.tenant + ticket.player_id).encode()


def unpack(plain: bytes) -> tuple[Ticket, Position]:
    read = BytesIO(plain).read
    (
        game_id,
        dealt_at,
        assistance,
        kind,
        difficulty,
        number,
        pass_number,
        move_count,
        cursor,
        talon_size,
        dealt_ms,
        allowed_ms,
        won_after_ms,
        copy_of_size,
        tenant_size,
        terms_size,
    ) = _HEAD.unpack(read(_HEAD.size))
    variant, rules, marks = _unpack_terms(read(terms_size))
    slots = read(rules.slot_count)
    talon = read(rules.level.stock_size)[:talon_size]
    fields = rules, slots, talon, cursor, pass_number, move_count
    if rules.waste_piles == 1:
        position = Position(*fields)
    else:
        position = PiledPosition(*fields, tuple(read(rules.waste_piles)))
    copy_of, tenant, player_id = read(copy_of_size), read(tenant_size).decode(), read().decode()
    clock = Clock(dealt_ms, allowed_ms, None if won_after_ms == _NOT_WON else won_after_ms)
    ticket = Ticket(
        variant,
        assistance,
        kind,
        int.from_bytes(number),
        difficulty,
        game_id,
        dealt_at,
        tenant,
        player_id,
        copy_of,
        None if clock == _NO_CLOCK else clock,
        marks,
    )
    return ticket, position


@lru_cache(maxsize=256)
def _pack_terms(variant: str, rules: Rules, marks: Marks | None) -> bytes:
    house_rules = house_rules_between(VARIANTS_BY_ID[variant].rules, rules)
    if marks:
        in_use = {name: value for name, value in marks._asdict().items() if value}
        house_rules = {**house_rules, "marks": in_use}
    terms = [variant, house_rules]
    return orjson.dumps(terms, default=parts_in_use, option=orjson.OPT_PASSTHROUGH_DATACLASS)


@lru_cache(maxsize=256)
def _unpack_terms(terms: bytes) -> tuple[str, Rules, Marks | None]:
    variant, house_rules = orjson.loads(terms)
    try:
        marks = Marks(**house_rules.pop("marks")) if "marks" in house_rules else None
        for name in house_rules.keys() & _ENUMS:
            house_rules[name] = _ENUMS[name](house_rules[name])
        return variant, VARIANTS_BY_ID[variant].rules.with_house_rules(**house_rules), marks
    except (KeyError, TypeError, ValueError):
        # The state is genuine. INVALID_STATE would tell a frontend to throw it away.
        raise invalid_rules("This game's rules need a later release of the server.") from None
