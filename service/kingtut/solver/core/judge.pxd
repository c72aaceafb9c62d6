cimport cython
from kingtut.solver.core cimport native, records
from kingtut.solver.core.game cimport Game
from kingtut.solver.core.loose cimport LooseGame
from kingtut.solver.core.matching cimport Matching
from kingtut.solver.core.native cimport u64
from kingtut.solver.core.nesting cimport Nesting
from kingtut.solver.core.pyramid cimport Pyramid
from kingtut.solver.core.records cimport Node, Outline

@cython.final
cdef class Judge:
    cdef Game game
    cdef Pyramid pyramid
    cdef Matching matching
    cdef LooseGame loose
    cdef Nesting nesting
    cdef int move_limit, score, _points, _all_removals
    cdef bint won

    cdef bint is_best(self, Node* node, Outline* outline, u64 tally, bint won) noexcept nogil
    @cython.locals(last_call=bint)
    cdef int priority(self, Node* node, Outline* outline, u64 tally, u64 waste) noexcept nogil
    cdef bint is_promising(self, Node* node, Outline* outline, u64 tally) noexcept nogil
    cdef int _kings(self, Outline* outline, u64 tally) noexcept nogil
    cdef int _removals_left(self, Node* node, Outline* outline, u64 tally) noexcept nogil
    cdef int _removal_points(self, Node* node, Outline* outline, u64 tally) noexcept nogil
    cdef int _least_moves(self, Node* node, Outline* outline, u64 tally) noexcept nogil
    cdef int _most_points(self, Node* node, Outline* outline, u64 tally) noexcept nogil
