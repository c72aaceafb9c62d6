cimport cython
from kingtut.solver.bits cimport masks, tallies
from kingtut.solver cimport capacity
from kingtut.solver.exact cimport records
from kingtut.solver.exact.bounds cimport Bounds
from kingtut.solver.exact.ending cimport Ending
from kingtut.solver.exact.game cimport Game
from kingtut.solver.exact.supply cimport Supply
from kingtut.solver.native cimport u64
from kingtut.solver.exact.nesting cimport Nesting
from kingtut.solver.exact.records cimport Node, Census
from kingtut.solver.exact.relaxation cimport Relaxation

@cython.final
cdef class Judge:
    cdef Game game
    cdef Ending ending
    cdef Supply supply
    cdef Bounds bounds
    cdef Relaxation relaxation
    cdef Nesting nesting
    cdef int move_limit, least_score, score
    cdef bint won, _talon_is_short

    cdef resize_caches(self, int bits)
    @cython.locals(steps=cython.longlong)
    cdef inline long long steps(self) noexcept nogil
    cdef void _set_best(self, int moves, int score, bint won) noexcept nogil
    cdef bint takes_as_best(self, Node* node, Census* census, u64 talon, bint won) noexcept nogil
    @cython.locals(least_cost=int)
    cdef inline int priority(self, Node* node, Census* census, u64 talon, u64 waste) noexcept nogil
    cdef bint _is_last_pass(self, Node* node) noexcept nogil
    @cython.locals(estimate=int, burden=int)
    cdef inline int _estimate(self, Node* node, Census* census, u64 talon) noexcept nogil
    @cython.locals(last_waste=int)
    cdef inline bint is_promising(self, Node* node, Census* census, u64 talon) noexcept nogil
