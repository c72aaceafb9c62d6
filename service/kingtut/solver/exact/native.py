"""What C does natively. Compiled code takes each of these from native.pxd instead.

A *mask* is a set of slots or ranks, with a bit for each. A *tally* counts cards by rank in four
bits each, aces lowest; rank 0 is not counted. A *run* is up to 16 ranks in a row, four bits each,
the first lowest.
"""

from mmap import mmap

Memory = bytearray | mmap

COMPILED = False
KING = 13
RUN_LENGTH = 16

_ALL_ONES = 0x1111111111111111
_LOW_HALVES = 0x0F0F0F0F0F0F0F0F


def bit(index: int) -> int:
    return 1 << index


def bit_if(index: int, condition: bool) -> int:
    """The mask of this index, or the empty one. Unlike an `if`, it has no branch to mispredict."""
    return condition << index


def below(index: int) -> int:
    """The mask of every index lower than this one, which is under 64."""
    return (1 << index) - 1


def has(mask: int, index: int) -> bool:
    return bool(mask >> index & 1)


def lowest(mask: int) -> int:
    """The lowest index in a mask that is not empty."""
    return (mask & -mask).bit_length() - 1


def highest(mask: int) -> int:
    return mask.bit_length() - 1


def without_lowest(mask: int) -> int:
    return mask & (mask - 1)


def bit_count(mask: int) -> int:
    return mask.bit_count()


def one(rank: int) -> int:
    """The tally of a single card."""
    return 1 << 4 * (rank - 1) if rank else 0


def field(rank: int) -> int:
    """The bits of a tally that count this rank."""
    return 15 * one(rank)


def couple(rank: int) -> int:
    """The bits of a tally that count this rank and the one that makes 13 with it."""
    return field(rank) | field(KING - rank)


def fields(tally: int) -> int:
    """The bits of a tally that count any rank of which this one has a card."""
    tally |= tally >> 2
    tally |= tally >> 1
    return 15 * (tally & _ALL_ONES)


def with_neighbors(rank_fields: int) -> int:
    """These fields of a tally, and those of the ranks one higher and one lower."""
    return rank_fields | rank_fields << 4 | rank_fields >> 4


def lowest_rank(tally: int) -> int:
    return lowest(tally) // 4 + 1


def count(tally: int, rank: int) -> int:
    return tally >> 4 * (rank - 1) & 15 if rank else 0


def total(tally: int) -> int:
    odd_ranks, even_ranks = tally & _LOW_HALVES, tally >> 4 & _LOW_HALVES
    return sum((odd_ranks + even_ranks).to_bytes(8))


def excess(tally: int, limit: int) -> int:
    """The tally of the cards, other than kings, that `tally` has beyond `limit`."""
    return _odd_rank_excess(tally, limit) | _odd_rank_excess(tally >> 4, limit >> 4) << 4


def _odd_rank_excess(tally: int, limit: int) -> int:
    # Six subtractions at once, a byte each. One that goes below zero borrows its guard bit.
    counts, guards = 0x0F0F0F0F0F0F, 0x101010101010
    differences = (tally & counts | guards) - (limit & counts)
    guards_left = differences & guards
    return differences & (guards_left - (guards_left >> 4))


def mirrored(tally: int) -> int:
    """The tally of the ranks that make 13 with these cards. Kings have none."""
    digits = f"{tally & ~field(KING):012x}"
    return int(digits[::-1], 16)


def nibble(run: int, index: int) -> int:
    """The rank at this index of a run."""
    return run >> 4 * index & 15


def placed(rank: int, index: int) -> int:
    """The run that has this rank at this index, and rank 0 elsewhere."""
    return rank << 4 * index


def runs_for(ranks: int) -> int:
    """How many runs hold this many ranks."""
    return (ranks + RUN_LENGTH - 1) // RUN_LENGTH


def with_first(run: int, rank: int) -> int:
    """The run with one more rank at its start."""
    return run << 4 | rank


def tally_of(run: int) -> int:
    return one(nibble(run, 0)) + tally_of(run >> 4) if run else 0


def without_nibble(run: int, index: int) -> int:
    """The run with one rank taken out, and the gap closed."""
    before = below(4 * index)
    return (run & before) | (run >> 4 & ~before)


def blanked(run: int, rank: int) -> int:
    """The run with rank 0 wherever it had this rank."""
    return run & fields(run ^ _ALL_ONES * rank)


def mix(word: int) -> int:
    """A hash whose high bits are the good ones."""
    return (word ^ word >> 29) * 0x9E3779B97F4A7C15 % 2**64


def top_bits(word: int, bits: int) -> int:
    """The index that a hash gives in a table of `2**bits` entries."""
    return word >> (64 - bits)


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
