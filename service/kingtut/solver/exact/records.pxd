cdef extern from "<string.h>":
    void* memcpy(void* target, const void* source, size_t size) nogil

from kingtut.solver.bits cimport sequences
from kingtut.solver.capacity cimport TALON_WORDS
from kingtut.solver.native cimport prefetch_address, u8, u16, u32, u64

cdef enum:
    NODE_WORDS = 4
    CENSUS_BYTES = 56
    RELAXED_BYTES = 24
    ENTRY_BYTES = 8

cdef enum:
    WAITING, EXPANDED, DROPPED

cdef enum:
    NO_TOP, WASTE_TOP, STOCK_TOP, BOTH_TOPS

cdef struct Node:
    u32 next_waiting, next_alike
    u64 slots
    u32 parent
    u16 cost
    u8 talon_size, cursor, redeals, state, walked, tops
    short priority
    u8 size
    u64 talon[TALON_WORDS]

cdef struct Census:
    u64 slots, exposed, tally, offers, due, needs
    int size, blocking

cdef struct Relaxed:
    u64 slots, free
    u32 buried
    short value
    u8 is_exact

cdef struct Entry:
    u32 hash, node

cdef inline void prefetch(void* record) noexcept nogil:
    prefetch_address(record)

cdef inline Node* node_at(char* memory, size_t word) noexcept nogil:
    return <Node*>(memory + 8 * word)

cdef inline Census* census_at(char* memory, size_t index) noexcept nogil:
    return <Census*>memory + index

cdef inline Relaxed* relaxed_at(char* memory, size_t index) noexcept nogil:
    return <Relaxed*>memory + index

cdef inline Entry* entry_at(char* memory, size_t index) noexcept nogil:
    return <Entry*>memory + index

cdef inline void copy_words(char* memory, size_t source, size_t target, int words) noexcept nogil:
    memcpy(memory + 8 * target, memory + 8 * source, 8 * words)

cdef inline int talon_rank(Node* node, size_t index) noexcept nogil:
    return sequences.at(node.talon[index // sequences.LENGTH], index % sequences.LENGTH)
