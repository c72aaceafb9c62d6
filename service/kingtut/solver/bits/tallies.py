"""A tally counts cards by rank. Each rank has a *field* of four bits, and the aces' is the lowest.

Rank 0 is not counted. Tallies add and subtract as numbers do.
"""

from kingtut.solver.bits import masks

Tally = int

EMPTY: Tally = 0
KING = 13

_ALL_ONES = 0x1111111111111111
_LOW_HALVES = 0x0F0F0F0F0F0F0F0F


def one(rank: int) -> Tally:
    """The tally of a single card."""
    return 1 << 4 * (rank - 1) if rank else EMPTY


def field(rank: int) -> int:
    """The bits of a tally that count this rank."""
    return 15 * one(rank)


def couple(rank: int) -> int:
    """The bits of a tally that count this rank and the one that makes 13 with it."""
    return field(rank) | field(KING - rank)


def fields(tally: Tally) -> int:
    """The bits of a tally that count any rank of which this one has a card."""
    tally |= tally >> 2
    tally |= tally >> 1
    return 15 * (tally & _ALL_ONES)


def with_neighbors(rank_fields: int) -> int:
    """These fields of a tally, and those of the ranks one higher and one lower."""
    return rank_fields | rank_fields << 4 | rank_fields >> 4


def lowest_rank(tally: Tally) -> int:
    return masks.lowest(tally) // 4 + 1


def count(tally: Tally, rank: int) -> int:
    return tally >> 4 * (rank - 1) & 15 if rank else 0


def total(tally: Tally) -> int:
    odd_ranks, even_ranks = tally & _LOW_HALVES, tally >> 4 & _LOW_HALVES
    return sum((odd_ranks + even_ranks).to_bytes(8))


def excess(tally: Tally, limit: Tally) -> Tally:
    """The cards, other than kings, that `tally` has beyond `limit`."""
    return _odd_rank_excess(tally, limit) | _odd_rank_excess(tally >> 4, limit >> 4) << 4


def _odd_rank_excess(tally: Tally, limit: Tally) -> Tally:
    # Six subtractions at once, a byte each. One that goes below zero borrows its guard bit.
    counts, guards = 0x0F0F0F0F0F0F, 0x101010101010
    differences = (tally & counts | guards) - (limit & counts)
    guards_left = differences & guards
    return differences & (guards_left - (guards_left >> 4))


def mirrored(tally: Tally) -> Tally:
    """The ranks that make 13 with these cards. Kings have none."""
    digits = f"{tally & ~field(KING):012x}"
    return int(digits[::-1], 16)


def pair_off_as_neighbors(tally: Tally) -> bool:
    """Whether the cards divide into neighbors. An odd one out must take one of the next rank."""
    odd_one = 0
    for rank in range(1, KING + 1):
        if count(tally, rank) < odd_one:
            return False
        odd_one = (count(tally, rank) - odd_one) % 2
    return not odd_one


def have_neighbors_in(demand: Tally, supply: Tally) -> bool:
    """Whether each card of `demand` can have a neighbor in `supply` to itself.

    Going up the ranks, the lowest neighbor is always the one to take: later cards need it least.
    """
    lower, equal = 0, count(supply, 1)
    for rank in range(1, KING + 1):
        higher = count(supply, rank + 1)
        equal -= max(0, count(demand, rank) - lower)
        if equal + higher < 0:
            return False
        lower, equal = max(0, equal), higher + min(0, equal)
    return True
