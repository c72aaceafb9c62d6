from cpython.buffer cimport PyBUF_WRITABLE, PyBuffer_Release, PyObject_GetBuffer
from cpython.pystate cimport PyThreadState

ctypedef unsigned char u8
ctypedef unsigned short u16
ctypedef unsigned int u32
ctypedef unsigned long long u64

cdef enum:
    COMPILED = 1
    KING = 13
    RUN_LENGTH = 16

cdef extern from "Python.h":
    """
    #ifdef _MSC_VER
    #include <intrin.h>
    static inline int __builtin_ctzll(unsigned long long mask) {
        unsigned long index;
        _BitScanForward64(&index, mask);
        return index;
    }
    static inline int __builtin_clzll(unsigned long long mask) {
        unsigned long index;
        _BitScanReverse64(&index, mask);
        return 63 - index;
    }
    #endif
    """
    int lowest "__builtin_ctzll" (u64 mask) noexcept nogil
    int _leading_zeros "__builtin_clzll" (u64 mask) noexcept nogil
    PyThreadState* release_gil "PyEval_SaveThread" ()
    void acquire_gil "PyEval_RestoreThread" (PyThreadState* thread)

cdef inline u64 bit(int index) noexcept nogil:
    return <u64>1 << index

cdef inline u64 bit_if(int index, bint condition) noexcept nogil:
    return <u64>condition << index

cdef inline u64 below(int index) noexcept nogil:
    return bit(index) - 1

cdef inline bint has(u64 mask, int index) noexcept nogil:
    return mask >> index & 1

cdef inline int highest(u64 mask) noexcept nogil:
    return 63 - _leading_zeros(mask)

cdef inline u64 without_lowest(u64 mask) noexcept nogil:
    return mask & (mask - 1)

cdef inline int bit_count(u64 mask) noexcept nogil:
    # Count within each two bits, then within each four. That is a tally, and `total` adds it up.
    mask -= mask >> 1 & 0x5555555555555555ULL
    return total((mask & 0x3333333333333333ULL) + (mask >> 2 & 0x3333333333333333ULL))

cdef inline u64 one(int rank) noexcept nogil:
    return bit(4 * rank) >> 4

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
    return lowest(tally) // 4 + 1

cdef inline int count(u64 tally, int rank) noexcept nogil:
    return nibble(tally << 4, rank)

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

cdef inline int nibble(u64 run, int index) noexcept nogil:
    return run >> 4 * index & 15

cdef inline u64 placed(int rank, int index) noexcept nogil:
    return <u64>rank << 4 * index

cdef inline int runs_for(int ranks) noexcept nogil:
    return (ranks + RUN_LENGTH - 1) // RUN_LENGTH

cdef inline u64 with_first(u64 run, int rank) noexcept nogil:
    return run << 4 | rank

cdef inline u64 tally_of(u64 run) noexcept nogil:
    cdef u64 tally = 0
    while run:
        tally += one(nibble(run, 0))
        run >>= 4
    return tally

cdef inline u64 without_nibble(u64 run, int index) noexcept nogil:
    cdef u64 before = below(4 * index)
    return (run & before) | (run >> 4 & ~before)

cdef inline u64 blanked(u64 run, int rank) noexcept nogil:
    cdef u64 rank_everywhere = 0x1111111111111111ULL * rank
    return run & fields(run ^ rank_everywhere)

cdef inline u64 mix(u64 word) noexcept nogil:
    return (word ^ word >> 29) * 0x9E3779B97F4A7C15ULL

cdef inline size_t top_bits(u64 word, int bits) noexcept nogil:
    return word >> (64 - bits)

cdef inline list array(int length):
    return [0] * length

cdef inline char* address(object memory) except NULL:
    cdef Py_buffer view
    PyObject_GetBuffer(memory, &view, PyBUF_WRITABLE)
    cdef char* start = <char*>view.buf
    PyBuffer_Release(&view)
    return start

cdef inline u8* as_u8(object memory) except NULL:
    return <u8*>address(memory)

cdef inline u32* as_u32(object memory) except NULL:
    return <u32*>address(memory)

cdef inline u64* as_u64(object memory) except NULL:
    return <u64*>address(memory)
