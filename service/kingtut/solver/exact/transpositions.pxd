cimport cython
from kingtut.solver cimport native
from kingtut.solver.bits cimport hashes, masks, tallies
from kingtut.solver cimport capacity
from kingtut.solver.exact cimport records
from kingtut.solver.exact.game cimport Game
from kingtut.solver.native cimport u32, u64
from kingtut.solver.exact.nodes cimport Nodes
from kingtut.solver.exact.records cimport Entry, Node

cdef int _HASH_BITS

@cython.final
cdef class Transpositions:
    cdef Game game
    cdef Nodes nodes
    cdef int bits, rival_count
    cdef u64 _unmoved
    cdef u32 _rivals[capacity.RIVALS]
    cdef object _block, _old_block
    cdef char* _entries
    cdef char* _old_entries

    cdef bint rehash(self, int most) noexcept nogil
    cdef inline void announce(self, Node* draft) noexcept nogil
    cdef void fetch_ring(self, Node* draft) noexcept nogil
    cdef inline bint admit(self, Node* draft) noexcept nogil
    cdef inline bint _is_dominated(self, Node* draft, u32 ring) noexcept nogil
    cdef void open(self, u32 index) noexcept nogil
    cdef bint was_tried(self, int cursor, int redeals, int cost) noexcept nogil
    cdef inline Entry* _entry_for(self, Node* node) noexcept nogil
    cdef inline u64 _first_place(self, u64 hashed) noexcept nogil
    cdef inline u64 _next_place(self, u64 place) noexcept nogil
    cdef inline bint _same_cards(self, Node* node, Node* other) noexcept nogil
    cdef inline bint _dominates(self, Node* node, int cursor, int redeals, int cost) noexcept nogil
    @cython.locals(draws=int)
    cdef inline int _draws(self, Node* node, int start, int goal) noexcept nogil
    @cython.locals(has_top=bint)
    cdef bint _shows_king(self, Node* node, int cursor) noexcept nogil
