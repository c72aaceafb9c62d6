cimport cython
from kingtut.solver.core cimport matching, native, records
from kingtut.solver.core.game cimport Game
from kingtut.solver.core.matching cimport Matching
from kingtut.solver.core.native cimport u64
from kingtut.solver.core.pyramid cimport Pyramid
from kingtut.solver.core.records cimport Node, Outline

cdef int _STEPS_EARNED, _STEPS_SAVED, _UNDECIDED

@cython.final
cdef class LooseGame:
    cdef Game game
    cdef Pyramid pyramid
    cdef Matching matching
    cdef long long steps
    cdef int _points, _allowance, _shift
    cdef object _block
    cdef u64* _cache

    cdef int value(self, Node* node, Outline* outline, u64 tally) noexcept nogil
    cdef int _value(self, Outline* outline, u64 tally, u64 buried) noexcept nogil
    @cython.locals(partner=u64)
    cdef int _best_move(self, Outline* outline, u64 tally, u64 buried, u64 hidden) noexcept nogil
    @cython.locals(in_surplus=bint)
    cdef int _with_talon(self, Outline* outline, int slot, u64 tally, u64 buried) noexcept nogil
