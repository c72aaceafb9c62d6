"""Memory for the search's tables."""

import mmap
import sys
from contextlib import suppress

from kingtut.solver.native import Memory

_SMALL = 2**20


def zeros(size: int) -> Memory:
    """`size` zero bytes.

    A large block is mapped straight from the system, so that it takes no time to clear, counts
    only once it is touched, and goes back as soon as it is dropped.
    """
    if size <= _SMALL:
        return bytearray(size)
    block = mmap.mmap(-1, size, access=mmap.ACCESS_COPY)
    if sys.platform == "linux":
        with suppress(AttributeError, OSError):  # Not every Linux has huge pages on request.
            block.madvise(mmap.MADV_HUGEPAGE)
    return block
