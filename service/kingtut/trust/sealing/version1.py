"""Version 1, the one format that release 1.0 knows. It never changes.

The plaintext is `_HEAD`, then the slots and the talon padded with zeros to the size of the deck,
then the tenant and the player in UTF-8.
"""

from functools import lru_cache
from struct import Struct

from kingtut.rules.level import Pairing, Win
from kingtut.rules.position import Position
from kingtut.rules.rule_set import Rules
from kingtut.trust.tickets import Ticket

_HEAD = Struct(">16s Q B 10s BBB 9s II BBB")
_VARIANT_IDS = (
    "king-tut",
    "pyramid",
    "relaxed-pyramid",
    "dark-pyramid",
    "cheops",
    "double-pyramid",
)
# The rules take a byte each, in this order. Each has its type, and the most that 1.0 accepts.
_RULE_BYTES = {
    "rows": (int, 9),
    "decks": (int, 2),
    "draw_count": (int, 5),
    "passes": (int, 100),
    "pairing": (Pairing, 2),
    "win": (Win, 2),
    "stock_playable": (bool, 1),
    "face_down": (bool, 1),
    "auto_kings": (bool, 1),
    "cover_pairs": (bool, 1),
}


def pack(ticket: Ticket, position: Position) -> bytes | None:
    """The plaintext; None for a game that release 1.0 could not have dealt."""
    if ticket.clock or ticket.copy_of or ticket.marks or ticket.variant not in _VARIANT_IDS:
        return None
    packed_rules = _pack_rules(position.rules)
    if packed_rules is None:
        return None
    rules, slots, talon, cursor, pass_number, move_count = position
    head = _HEAD.pack(
        ticket.game_id,
        ticket.dealt_at,
        _VARIANT_IDS.index(ticket.variant),
        packed_rules,
        ticket.assistance,
        ticket.deal_kind,
        ticket.difficulty,
        ticket.deal_number.to_bytes(9),
        pass_number,
        move_count,
        cursor,
        len(talon),
        len(ticket.tenant),
    )
    cards = (slots + talon).ljust(52 * rules.decks, b"\0")
    return head + cards + (ticket.tenant + ticket.player_id).encode()


def unpack(plain: bytes) -> tuple[Ticket, Position]:
    (
        game_id,
        dealt_at,
        variant,
        packed_rules,
        assistance,
        kind,
        difficulty,
        number,
        pass_number,
        move_count,
        cursor,
        talon_size,
        tenant_size,
    ) = _HEAD.unpack_from(plain)
    rules = _unpack_rules(packed_rules)
    talon_start = _HEAD.size + rules.slot_count
    slots, talon = plain[_HEAD.size : talon_start], plain[talon_start : talon_start + talon_size]
    names = plain[_HEAD.size + 52 * rules.decks :].decode()
    ticket = Ticket(
        _VARIANT_IDS[variant],
        assistance,
        kind,
        int.from_bytes(number),
        difficulty,
        game_id,
        dealt_at,
        names[:tenant_size],
        names[tenant_size:],
    )
    return ticket, Position(rules, slots, talon, cursor, pass_number, move_count)


@lru_cache(maxsize=256)
def _pack_rules(rules: Rules) -> bytes | None:
    """None for rules that would not come back whole, as when they use a field added since."""
    if any(getattr(rules, name) > most for name, (_, most) in _RULE_BYTES.items()):
        return None
    packed = bytes(getattr(rules, name) for name in _RULE_BYTES)
    return packed if _unpack_rules(packed) == rules else None


@lru_cache(maxsize=256)
def _unpack_rules(packed: bytes) -> Rules:
    fields = zip(_RULE_BYTES.items(), packed, strict=True)
    return Rules(**{name: kind(byte) for (name, (kind, _)), byte in fields})
