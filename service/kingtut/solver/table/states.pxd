from kingtut.solver.capacity cimport CELLS, PILES, SLOTS, TALON
from kingtut.solver.native cimport u8, u64

cdef extern from "<string.h>":
    void* memcpy(void* target, const void* source, size_t size) nogil

cdef enum:
    FIRST_PILE = SLOTS
    STOCK = FIRST_PILE + PILES
    INTO_CELL = STOCK + 1
    NOWHERE = INTO_CELL + 1
    HEAD_WORDS = 6
    FIRST_KEY_WORD = 4
    BYTES = 8 * HEAD_WORDS + TALON

cdef struct State:
    u64 exposed, tally, layout_tally
    int pass_number, move_count
    u64 slots
    u8 cells[CELLS]
    u8 ends[PILES + 1]
    u8 talon_size, card_count
    u8 talon[TALON]

cdef inline State* state_at(char* memory, size_t index) noexcept nogil:
    return <State*>memory + index

cdef inline u64 word(State* state, int index) noexcept nogil:
    cdef u64 value
    memcpy(&value, <char*>state + 8 * index, 8)
    return value

cdef inline void copy(State* source, State* target, int words) noexcept nogil:
    memcpy(target, source, 8 * words)

cdef inline int top_index(State* state, int place) noexcept nogil:
    if place == STOCK:
        return state.ends[0] if state.ends[0] < state.talon_size else -1
    cdef int pile = place - FIRST_PILE
    return state.ends[pile] - 1 if state.ends[pile] > state.ends[pile + 1] else -1

cdef inline int stock_count(State* state) noexcept nogil:
    return state.talon_size - state.ends[0]
