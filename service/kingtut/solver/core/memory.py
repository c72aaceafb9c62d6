"""Memory for the search's tables."""

import mmap
from contextlib import suppress

from kingtut.solver.core.native import Memory

_SMALL = 2**18


def zeros(size: int) -> Memory:
    """`size` zero bytes.

    A large block is mapped straight from the system, so that it takes no time to clear, counts
    only once it is touched, and goes back as soon as it is dropped.
    """
    if size <= _SMALL:
        return bytearray(size)
    block = mmap.mmap(-1, size, access=mmap.ACCESS_COPY)
    with suppress(AttributeError, OSError):  # Only Linux has huge pages on request, and not always.
        block.madvise(mmap.MADV_HUGEPAGE)
    return block
