"""Signing receipts as JWTs (RFC 7519, with EdDSA from RFC 8037), and the keys that verify them."""

from collections.abc import Mapping
from hashlib import sha256

import orjson

from kingtut.trust import base64url
from kingtut.trust.keys import Keyring


def sign(keyring: Keyring, claims: Mapping[str, object]) -> str:
    key = keyring.current
    header = {"alg": "EdDSA", "typ": "JWT", "kid": _thumbprint(key.public)}
    signed = ".".join(base64url.encode(orjson.dumps(part)) for part in (header, claims))
    return f"{signed}.{base64url.encode(key.signer.sign(signed.encode()))}"


def jwks(keyring: Keyring) -> dict[str, object]:
    keys = [
        _jwk(public) | {"kid": _thumbprint(public), "alg": "EdDSA", "use": "sig"}
        for public in keyring.published
    ]
    return {"keys": keys}


def _jwk(public: bytes) -> dict[str, str]:
    return {"crv": "Ed25519", "kty": "OKP", "x": base64url.encode(public)}


def _thumbprint(public: bytes) -> str:
    """The key's id by RFC 7638, which follows from the public half alone."""
    return base64url.encode(sha256(orjson.dumps(_jwk(public))).digest())
