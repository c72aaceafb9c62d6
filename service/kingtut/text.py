"""Text from the bytes of a file that a person saved."""

import chardet

_ENCODINGS = (
    *("utf-8", "utf-8-sig", "cp1252"),
    *("utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
)


def decode(data: bytes) -> str:
    """Raises `ValueError`, in words for the user, if it is not text in a usual encoding."""
    # chardet would take a first word such as "BMW" for a bitmap, and colour codes for binary data.
    sample = data.lower().replace(b"\x1b", b" ")
    found = chardet.detect(sample, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)
    if not found["encoding"]:
        raise ValueError("It is not plain text in a known encoding. Save it as UTF-8.")
    return data.decode(found["encoding"], errors="replace")
