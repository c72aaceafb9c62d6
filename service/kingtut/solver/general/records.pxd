from kingtut.solver.native cimport u8, u32
from kingtut.solver.table.states cimport State

cdef enum:
    NODE_WORDS = 2

cdef enum:
    WAITING, WAITING_ON_WALK, CLOSED

cdef struct Node:
    u32 next_waiting, next_alike, parent
    u8 first, second, turns, status
    State state

cdef inline Node* node_at(char* memory, size_t word) noexcept nogil:
    return <Node*>(memory + 8 * word)

cdef inline State* state_of(Node* node) noexcept nogil:
    return &node.state
