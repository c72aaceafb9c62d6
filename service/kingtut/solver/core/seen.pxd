cimport cython
from kingtut.solver.core cimport native, records
from kingtut.solver.core.game cimport Game
from kingtut.solver.core.native cimport u32, u64
from kingtut.solver.core.nodes cimport Nodes
from kingtut.solver.core.records cimport Node

cdef int _MOST_RIVALS

@cython.final
cdef class Seen:
    cdef Game game
    cdef Nodes nodes
    cdef int bits, _rival_count
    cdef u32 _linked, _unlinked
    cdef u32 _rivals[8]
    cdef object _block
    cdef u32* _lists

    cdef bint relink(self, int most) noexcept nogil
    cdef bint admit(self, Node* draft) noexcept nogil
    cdef void open(self, Node* node) noexcept nogil
    cdef bint was_tried(self, int cursor, int redeals, int cost) noexcept nogil
    cdef size_t _place(self, Node* node) noexcept nogil
    cdef bint _same_cards(self, Node* node, Node* other) noexcept nogil
    cdef bint _outdoes(self, Node* node, int cursor, int redeals, int cost) noexcept nogil
    @cython.locals(distance=int)
    cdef int _draws(self, Node* node, int start, int goal) noexcept nogil
