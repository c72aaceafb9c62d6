cimport cython
from kingtut.solver cimport capacity, native
from kingtut.solver.bits cimport masks, tallies
from kingtut.solver.careful cimport traits
from kingtut.solver.careful.scales cimport Scales
from kingtut.solver.careful.view cimport View
from kingtut.solver.native cimport u64
from kingtut.solver.table.table cimport Table

@cython.final
cdef class Neighbors:
    cdef Table _table
    cdef Scales _scales
    cdef u64 _slots_of[capacity.RANKS]

    cdef void read_ranks(self) noexcept nogil
    @cython.locals(rank=int)
    cdef void weigh(self, View now, View then, int low, int high) noexcept nogil
    @cython.locals(other=int, for_waste=int, for_stock=int)
    cdef inline void _weigh_rank(self, View view, int rank, int sign) noexcept nogil
    @cython.locals(count=int, cases=int)
    cdef inline void _weigh_slots(
        self, View view, int rank, u64 partners, int in_talon, int sign
    ) noexcept nogil

@cython.locals(needed=int)
cdef bint _may_pair(u64 cards, int rank, int other) noexcept nogil
cdef bint _is_odd_below(u64 cards, int rank) noexcept nogil
cdef int _depth(int blocked) noexcept nogil
