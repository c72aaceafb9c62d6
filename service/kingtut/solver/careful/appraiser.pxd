cimport cython
from kingtut.solver cimport capacity, native
from kingtut.solver.bits cimport masks, tallies
from kingtut.solver.careful cimport traits
from kingtut.solver.careful.couples cimport weigh_couple
from kingtut.solver.careful.neighbors cimport Neighbors
from kingtut.solver.careful.scales cimport Scales
from kingtut.solver.careful.view cimport View
from kingtut.solver.native cimport u64
from kingtut.solver.table cimport states
from kingtut.solver.table.table cimport Table

cdef int _LAST_CARDS, _MIDDLING_PILE

@cython.final
cdef class Appraiser:
    cdef Table _table
    cdef Scales scales
    cdef View _now, _then
    cdef Neighbors _neighbors
    cdef bint _pairs_neighbors, _knows_stock
    cdef int _sees_stock_on, steps_a_move
    cdef u64 _hidden, _wanted
    cdef u64 _partner_fields[capacity.RANKS]

    cdef void read_ranks(self) noexcept nogil
    cdef void look(self) noexcept nogil
    cdef int worth(self, int first, int second) noexcept nogil
    cdef inline void _lift(self, int place) noexcept nogil
    cdef inline void _uncover(self, int slot) noexcept nogil
    cdef inline u64 _taken(self) noexcept nogil
    cdef inline void _weigh_pair(self, int first, int second) noexcept nogil
    @cython.locals(case=int, fits_top=bint)
    cdef inline void _weigh_card(self, int place) noexcept nogil
    @cython.locals(index=int)
    cdef inline int _next_rank(self, int place) noexcept nogil
    cdef inline int _other_top(self, int place) noexcept nogil
    cdef inline void _weigh_wants(self, int second) noexcept nogil
    cdef inline u64 _wanted_by(self, u64 slots) noexcept nogil
