"""Keys as operators hold them, and the working keys derived from them.

A key is `ktk1_` and 32 random bytes; its public half is `ktp1_` and an Ed25519 public key. The
digit is the version of the format and of the derivations below, which never change.
"""

import secrets
from collections.abc import Sequence
from hashlib import sha256

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.ciphers.aead import AESSIV
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

from kingtut.trust import base64url

KEY_ID_SIZE = 4
_SECRET_PREFIX, _PUBLIC_PREFIX = "ktk1_", "ktp1_"


def new_key() -> str:
    return _SECRET_PREFIX + base64url.encode(secrets.token_bytes(32))


def parse_key(text: str) -> bytes:
    return _parse(text, _SECRET_PREFIX, "a key from `kingtut keygen`")


def parse_public_half(text: str) -> bytes:
    return _parse(text, _PUBLIC_PREFIX, "a public half from `kingtut keygen --public`")


def _parse(text: str, prefix: str, what: str) -> bytes:
    data = base64url.decode(text.removeprefix(prefix))
    if not text.startswith(prefix) or data is None or len(data) != 32:
        # The text may be a real key with a slip in it, so the message never repeats it.
        raise ValueError(f"not {what}, which is {prefix} and 43 more characters")
    return data


class Key:
    """The cipher that seals states and the signer of receipts, both from one secret."""

    def __init__(self, secret: bytes) -> None:
        self.cipher = AESSIV(_derive(secret, b"kingtut state 1", 64))
        self.signer = Ed25519PrivateKey.from_private_bytes(
            _derive(secret, b"kingtut receipt 1", 32)
        )
        self.public = self.signer.public_key().public_bytes_raw()
        self.id = sha256(self.public).digest()[:KEY_ID_SIZE]

    @property
    def public_half(self) -> str:
        return _PUBLIC_PREFIX + base64url.encode(self.public)


def _derive(secret: bytes, purpose: bytes, size: int) -> bytes:
    return HKDF(SHA256(), size, salt=None, info=purpose).derive(secret)


class Keyring:
    """The first key seals and signs, and all open. Retired public halves only verify receipts."""

    def __init__(self, keys: Sequence[bytes], retired: Sequence[bytes] = ()) -> None:
        derived = [Key(secret) for secret in keys]
        self.current = derived[0]
        self.by_id = {key.id: key for key in derived}
        self.published = tuple(dict.fromkeys([*(key.public for key in derived), *retired]))
