cimport cython

from kingtut.solver.core cimport native
from kingtut.solver.table cimport Table

cdef int _MAX_DEPTH, _MEMO_SIZE


@cython.final
cdef class FrozenSearch:
    cdef Table table
    cdef int attempts
    cdef readonly bint is_exhausted
    cdef int[320] weights
    cdef int[4096] memo, memo_attempt
    cdef int[2001] taken_count, waste_top, pass_number, cards_hash, tried, offset

    cpdef bint attempt(self, int steps)
    cdef bint _attempt(self, int steps) noexcept nogil
    cdef bint _try_next_move(self, int depth) noexcept nogil
    cdef bint _enter(self, int depth) noexcept nogil
    cdef void _record(self, int depth, int cards_hash) noexcept nogil
