from kingtut.solver.bits cimport masks
from kingtut.solver.native cimport u64

cdef extern from *:
    u64 EMPTY "0ULL"

cdef enum:
    KING = 13

cdef inline u64 one(int rank) noexcept nogil:
    return masks.bit(4 * rank) >> 4

cdef inline u64 field(int rank) noexcept nogil:
    return 15 * one(rank)

cdef inline u64 couple(int rank) noexcept nogil:
    return field(rank) | field(KING - rank)

cdef inline u64 fields(u64 tally) noexcept nogil:
    # Gather in the lowest bit of each four whether any is set, and spread that over all four.
    tally |= tally >> 2
    tally |= tally >> 1
    return 15 * (tally & 0x1111111111111111ULL)

cdef inline u64 with_neighbors(u64 rank_fields) noexcept nogil:
    return rank_fields | rank_fields << 4 | rank_fields >> 4

cdef inline int lowest_rank(u64 tally) noexcept nogil:
    return masks.lowest(tally) // 4 + 1

cdef inline int count(u64 tally, int rank) noexcept nogil:
    return tally << 4 >> 4 * rank & 15

cdef inline int total(u64 tally) noexcept nogil:
    # Add the counts in twos, a byte for each sum. The product adds all bytes into the top one.
    cdef u64 low_halves = 0x0F0F0F0F0F0F0F0FULL
    cdef u64 sums = (tally & low_halves) + (tally >> 4 & low_halves)
    return sums * 0x0101010101010101ULL >> 56

cdef inline u64 excess(u64 tally, u64 limit) noexcept nogil:
    return _odd_rank_excess(tally, limit) | _odd_rank_excess(tally >> 4, limit >> 4) << 4

cdef inline u64 _odd_rank_excess(u64 tally, u64 limit) noexcept nogil:
    # Six subtractions at once, a byte each. One that goes below zero borrows its guard bit.
    cdef u64 counts = 0x0F0F0F0F0F0FULL, guards = 0x101010101010ULL
    cdef u64 differences = (tally & counts | guards) - (limit & counts)
    cdef u64 guards_left = differences & guards
    return differences & (guards_left - (guards_left >> 4))

cdef inline u64 mirrored(u64 tally) noexcept nogil:
    # Reverse all 16 counts, by swapping halves of each size, and drop the four that are no couple.
    tally = tally >> 32 | tally << 32
    tally = _swap_halves(tally, 16, 0x0000FFFF0000FFFFULL)
    tally = _swap_halves(tally, 8, 0x00FF00FF00FF00FFULL)
    return _swap_halves(tally, 4, 0x0F0F0F0F0F0F0F0FULL) >> 16

cdef inline u64 _swap_halves(u64 word, int bits, u64 low_halves) noexcept nogil:
    return (word >> bits & low_halves) | (word & low_halves) << bits

cdef inline bint pair_off_as_neighbors(u64 tally) noexcept nogil:
    cdef int odd_one = 0, rank
    for rank in range(1, KING + 1):
        if count(tally, rank) < odd_one:
            return False
        odd_one = (count(tally, rank) - odd_one) % 2
    return not odd_one

cdef inline bint have_neighbors_in(u64 demand, u64 supply) noexcept nogil:
    cdef int lower = 0, equal = count(supply, 1), higher, rank
    for rank in range(1, KING + 1):
        higher = count(supply, rank + 1)
        equal -= max(0, count(demand, rank) - lower)
        if equal + higher < 0:
            return False
        lower, equal = max(0, equal), higher + min(0, equal)
    return True
