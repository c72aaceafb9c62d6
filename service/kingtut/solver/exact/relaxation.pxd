cimport cython
from kingtut.solver.exact cimport native, records
from kingtut.solver.exact.ending cimport Ending
from kingtut.solver.exact.game cimport Game
from kingtut.solver.exact.matching cimport Matching
from kingtut.solver.exact.native cimport u64
from kingtut.solver.exact.records cimport Node, Outline
from kingtut.solver.exact.tableau cimport Tableau

cdef int _STEPS_A_CALL, _MOST_STEPS, _LOST, _ALL, _UNDECIDED

@cython.final
cdef class Relaxation:
    cdef Game game
    cdef Ending ending
    cdef Tableau tableau
    cdef Matching matching
    cdef long long steps
    cdef int _points, _allowance, cache_bits
    cdef object _block
    cdef char* _cache

    cdef resize(self, int cache_bits)
    cdef bint reaches(self, Node* node, Outline* outline, u64 talon, int score) noexcept nogil
    cdef inline int _buried_cards(self, Node* node) noexcept nogil
    cdef int _talon_pairs(self, u64 free) noexcept nogil
    @cython.locals(gain=int)
    cdef int _value(self, Outline* outline, u64 free, u64 buried, int enough) noexcept nogil
    @cython.locals(known=bint)
    cdef inline int _value_of_moving(
        self, Outline* outline, u64 free, u64 buried, int enough
    ) noexcept nogil
    cdef int _after_removal(self, Outline* outline, u64 free, u64 buried, int enough) noexcept nogil
    cdef inline int _value_of_stopping(self, Outline* outline, u64 free, u64 talon) noexcept nogil
    cdef int _best_move(self, Outline* outline, u64 free, u64 buried, int enough) noexcept nogil
    cdef int _best_for(
        self, Outline* outline, int slot, u64 mates, u64 free, u64 buried, int enough
    ) noexcept nogil
