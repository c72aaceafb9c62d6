"""Sealed states: a ticket and a position, encrypted and authenticated with AES-SIV.

A token is base64url of: the format's version (1 byte), the key's id (4), and the ciphertext, for
which those five bytes are associated data. Each version has a module that lays out the plaintext,
whose length depends on no card and does not change during a game.

A game is sealed in the oldest version that holds it. So while a fleet is being upgraded, an old
replica opens every game that it could have dealt.

AES-SIV needs no nonce: equal games seal to equal tokens, which makes a retry harmless, and the
random game id keeps different games apart.
"""

from contextlib import suppress

from cryptography.exceptions import InvalidTag

from kingtut.rules.errors import InvalidError, Reason
from kingtut.rules.position import Position
from kingtut.trust import base64url
from kingtut.trust.keys import KEY_ID_SIZE, Keyring
from kingtut.trust.sealing import version1, version2
from kingtut.trust.tickets import Ticket

_UNPACKERS = {1: version1.unpack, 2: version2.unpack}
_PREFIX_SIZE = 1 + KEY_ID_SIZE
_TAG_SIZE = 16


def seal(keyring: Keyring, ticket: Ticket, position: Position) -> str:
    """The token from which `unseal` gets back exactly this ticket and position."""
    version, plain = b"\x01", version1.pack(ticket, position)
    if plain is None:
        version, plain = b"\x02", version2.pack(ticket, position)
    key = keyring.current
    prefix = version + key.id
    return base64url.encode(prefix + key.cipher.encrypt(plain, [prefix]))


def unseal(keyring: Keyring, token: str) -> tuple[Ticket, Position]:
    """The game in a token that one of these keys sealed. Any other text is INVALID_STATE."""
    data = base64url.decode(token)
    if data and len(data) > _PREFIX_SIZE + _TAG_SIZE and (unpack := _UNPACKERS.get(data[0])):
        prefix, sealed = data[:_PREFIX_SIZE], data[_PREFIX_SIZE:]
        key = keyring.by_id.get(prefix[1:])
        if key is None:
            raise InvalidError(
                Reason.INVALID_STATE,
                "This game was sealed with a key that the server does not have.",
            )
        with suppress(InvalidTag):
            return unpack(key.cipher.decrypt(sealed, [prefix]))
    raise InvalidError(
        Reason.INVALID_STATE,
        "The sealed state does not open. Send it exactly as the server gave it.",
    )
