"""Unpadded URL-safe base64, with one spelling for each value."""

from binascii import a2b_base64, b2a_base64

_TO_URL = bytes.maketrans(b"+/", b"-_")
_FROM_URL = bytes.maketrans(b"-_", b"+/")


def encode(data: bytes) -> str:
    return b2a_base64(data).translate(_TO_URL, b"=\n").decode()


def decode(text: str) -> bytes | None:
    """The bytes that `encode` turns into exactly this text, or None."""
    try:
        data = a2b_base64(text.encode().translate(_FROM_URL) + b"==")
    except ValueError:
        return None
    return data if encode(data) == text else None
