cimport cython

from kingtut.solver cimport native
from kingtut.solver cimport capacity
from kingtut.solver.table cimport states
from kingtut.solver.table.table cimport Table

cdef int _WASTE_KEYS, _PASS_KEYS, _MOST_ROTATION, _TURN


@cython.final
cdef class FrozenSearch:
    cdef Table table
    cdef int attempts
    cdef readonly bint is_exhausted
    cdef int[capacity.FROZEN_KEYS] keys
    cdef int[capacity.FROZEN_MEMO] memo, memo_attempt
    cdef object _block
    cdef char* _states
    cdef int[capacity.FROZEN_DEPTH] cards_hash, tried, rotation, line

    @cython.locals(won=bint)
    cpdef bint attempt(self, int steps, int starts=*)
    cdef bint _attempt(self, int steps) noexcept nogil
    cdef bint _try_next_move(self, int depth) noexcept nogil
    cdef void _make(self, int depth, int listed) noexcept nogil
    @cython.locals(index=int)
    cdef bint _enter(self, int depth) noexcept nogil
    cdef void _record(self, int depth, int cards_hash) noexcept nogil
