"""Sealed states: a ticket and a position, encrypted and authenticated with AES-SIV.

A token is base64url of: the format version (1 byte), the key's id (4), and the ciphertext, for
which those five bytes are associated data. In version 1 the plaintext is `_HEAD`, then the slots
and the talon padded with zeros to the size of the deck, then the tenant and the player in UTF-8.
So its length depends only on the number of decks and on those two names.

AES-SIV needs no nonce: equal games seal to equal tokens, which makes a retry harmless, and the
random game id keeps different games apart.
"""

from functools import lru_cache
from struct import Struct

from cryptography.exceptions import InvalidTag

from kingtut.rules.errors import InvalidError
from kingtut.rules.position import Position
from kingtut.rules.variants import VARIANTS, Pairing, Rules, Win
from kingtut.trust import base64url
from kingtut.trust.keys import KEY_ID_SIZE, Keyring
from kingtut.trust.tickets import Ticket

_VERSION = b"\x01"
_PREFIX_SIZE = 1 + KEY_ID_SIZE
_HEAD = Struct(">16s Q B 10s BBB 9s II BBB")
_RULES = Struct("BBBB BB ????")
_VARIANT_IDS = tuple(VARIANTS)


def seal(keyring: Keyring, ticket: Ticket, position: Position) -> str:
    variant, assistance, kind, number, difficulty, game_id, dealt_at, tenant, player_id = ticket
    rules, slots, talon, cursor, pass_number, move_count = position
    head = _HEAD.pack(
        game_id,
        dealt_at,
        _VARIANT_IDS.index(variant),
        _pack_rules(rules),
        assistance,
        kind,
        difficulty,
        number.to_bytes(9),
        pass_number,
        move_count,
        cursor,
        len(talon),
        len(tenant),
    )
    cards = (slots + talon).ljust(52 * rules.decks, b"\0")
    key = keyring.current
    prefix = _VERSION + key.id
    sealed = key.cipher.encrypt(head + cards + (tenant + player_id).encode(), [prefix])
    return base64url.encode(prefix + sealed)


def unseal(keyring: Keyring, token: str) -> tuple[Ticket, Position]:
    plain = _decrypt(keyring, token)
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


def _decrypt(keyring: Keyring, token: str) -> bytes:
    data = base64url.decode(token)
    if data and len(data) > _HEAD.size and data[:1] == _VERSION:
        key = keyring.by_id.get(data[1:_PREFIX_SIZE])
        if key is None:
            raise InvalidError(
                "INVALID_STATE", "This game was sealed with a key that the server does not have."
            )
        try:
            return key.cipher.decrypt(data[_PREFIX_SIZE:], [data[:_PREFIX_SIZE]])
        except InvalidTag:
            pass
    raise InvalidError(
        "INVALID_STATE", "The sealed state does not open. Send it exactly as the server gave it."
    )


@lru_cache(maxsize=256)
def _pack_rules(rules: Rules) -> bytes:
    return _RULES.pack(
        rules.rows,
        rules.decks,
        rules.draw_count,
        rules.passes,
        rules.pairing,
        rules.win,
        rules.stock_playable,
        rules.face_down,
        rules.auto_kings,
        rules.cover_pairs,
    )


@lru_cache(maxsize=256)
def _unpack_rules(packed: bytes) -> Rules:
    rows, decks, draw_count, passes, pairing, win, *switches = _RULES.unpack(packed)
    stock_playable, face_down, auto_kings, cover_pairs = switches
    return Rules(
        rows=rows,
        decks=decks,
        draw_count=draw_count,
        passes=passes,
        pairing=Pairing(pairing),
        win=Win(win),
        stock_playable=stock_playable,
        face_down=face_down,
        auto_kings=auto_kings,
        cover_pairs=cover_pairs,
    )
