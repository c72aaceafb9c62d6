from kingtut.solver.core.native cimport u8, u16, u32, u64

cdef enum:
    NODE_WORDS = 3
    TALON_WORDS = 7
    OUTLINE_BYTES = 40

cdef enum:
    WAITING, EXPANDED, DROPPED

cdef struct Node:
    u32 next_alike, next_waiting, parent
    u16 outline, cost
    u8 size, cursor, redeals, state, walked, took_waste, took_stock
    u64 talon[TALON_WORDS]

cdef struct Outline:
    u64 slots, exposed, offers, needs
    u16 number, usable
    u8 size, pairs

cdef inline Node* node_at(char* memory, size_t word) noexcept nogil:
    return <Node*>(memory + 8 * word)

cdef inline Outline* outline_at(char* memory, int number) noexcept nogil:
    return <Outline*>memory + number
