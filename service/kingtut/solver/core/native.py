"""What C does natively. Compiled code takes each of these from native.pxd instead.

A *mask* has a bit for each slot or rank. A *tally* counts cards by rank in four bits each, aces
lowest. Rank 0, a card that can never be played, is not counted.
"""

from mmap import mmap

Memory = bytearray | mmap

COMPILED = False
KING = 13


def bit(index: int) -> int:
    return 1 << index


def lowest(mask: int) -> int:
    """The index of the lowest bit that is set."""
    return (mask & -mask).bit_length() - 1


def nibble(word: int, index: int) -> int:
    return word >> 4 * index & 15


def one(rank: int) -> int:
    """The tally of a single card."""
    return 1 << 4 * rank >> 4


def count(tally: int, rank: int) -> int:
    return tally << 4 >> 4 * rank & 15


def mix(word: int) -> int:
    """A hash whose high bits are the good ones."""
    return (word ^ word >> 29) * 0x9E3779B97F4A7C15 & 0xFFFFFFFFFFFFFFFF


def address(memory: Memory) -> Memory:
    """Like the two below, a pointer, which does not keep `memory` alive."""
    return memory


def as_u32(memory: Memory) -> memoryview:
    return memoryview(memory).cast("I")


def as_u64(memory: Memory) -> memoryview:
    return memoryview(memory).cast("Q")


def release_gil() -> object:
    return None


def acquire_gil(thread: object) -> None:
    """Undo `release_gil`, given what it returned."""
