"""API keys, and the tenant that each names."""

import re
from collections.abc import Iterable
from hashlib import sha256
from hmac import compare_digest

_TENANT = re.compile(r"[A-Za-z0-9][A-Za-z0-9._-]{0,63}")
# A quote or a semicolon is far more often a slip in the list than a part of the key.
_API_KEY = re.compile(r"(?!.*[\"';])[!-~]{16,512}")


def parse_api_key(entry: str) -> tuple[str, bytes]:
    """The tenant of a `tenant:key` entry and the digest of its key; the key itself is not kept."""
    tenant, colon, key = (part.strip() for part in entry.partition(":"))
    if not colon or not _TENANT.fullmatch(tenant):
        raise ValueError("not tenant:key, with a tenant of up to 64 letters, digits, . _ and -")
    if not _API_KEY.fullmatch(key):
        raise ValueError(
            "an API key needs 16 to 512 ASCII characters, with no space, quote or semicolon"
        )
    return tenant, _digest(key)


def find_tenant(api_keys: Iterable[tuple[str, bytes]], presented: str) -> str | None:
    """Every entry is compared, in constant time, so the delay says nothing about any key."""
    digest = _digest(presented)
    matches = [tenant for tenant, known in api_keys if compare_digest(known, digest)]
    return matches[0] if matches else None


def _digest(key: str) -> bytes:
    return sha256(key.encode(errors="replace")).digest()
