cimport cython
from kingtut.solver.core cimport native, records
from kingtut.solver.core.game cimport Game
from kingtut.solver.core.native cimport u64
from kingtut.solver.core.records cimport Outline

@cython.final
cdef class Pyramid:
    cdef Game game
    cdef int rows, start
    cdef bint cover_pairs
    cdef int ranks[45]
    cdef int weights[45]
    cdef int bonuses[10]
    cdef u64 covers[45]
    cdef u64 mates[45]
    cdef u64 of_rank[14]
    cdef u64 takers[14]
    cdef u64 row_masks[10]
    cdef u64 kings, _taken, _untried
    cdef int _matched[45]
    cdef object _block
    cdef char* _memory

    cdef Outline* at(self, int number) noexcept nogil
    cdef Outline* without(self, Outline* outline, int slot) noexcept nogil
    cdef u64 pairing_with(self, Outline* outline, int slot) noexcept nogil
    cdef int bonus(self, Outline* outline) noexcept nogil
    cdef void _derive(self, int number, Outline* near, int slot, int change) noexcept nogil
    cdef void _find_lonely(self, Outline* outline) noexcept nogil
    cdef void _match(self, Outline* outline, Outline* near, int rank) noexcept nogil
    cdef bint _seat(self, int slot) noexcept nogil
