"""What C does natively: arrays, pointers and running without the GIL.

Compiled code takes each of these from native.pxd instead.
"""

from mmap import mmap

Memory = bytearray | mmap

COMPILED = False


def array(length: int) -> list[int]:
    """Zeros that stand for a C array. Those start as zeros, so compiled code may skip this."""
    return [0] * length


def address(memory: Memory) -> Memory:
    """Like the three below, a pointer, which does not keep `memory` alive."""
    return memory


def as_u8(memory: Memory) -> memoryview:
    return memoryview(memory)


def as_u32(memory: Memory) -> memoryview:
    return memoryview(memory).cast("I")


def as_u64(memory: Memory) -> memoryview:
    return memoryview(memory).cast("Q")


def release_gil() -> object:
    return None


def acquire_gil(thread: object) -> None:
    """Undo `release_gil`, given what it returned."""


def prefetch(numbers: memoryview, index: int) -> None:
    """Start to load an item of `as_u32` into the processor's cache."""
