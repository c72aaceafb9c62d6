cimport cython
from kingtut.solver.bits cimport masks, tallies
from kingtut.solver.exact cimport records
from kingtut.solver.exact.ending cimport Ending
from kingtut.solver.exact.game cimport Game
from kingtut.solver.parts.geometry cimport Geometry
from kingtut.solver.native cimport u64
from kingtut.solver.exact.records cimport Node, Census

cdef int _moves_for(Census* census, u64 passed, u64 couples) noexcept nogil
cdef u64 _common(u64 tally, u64 other) noexcept nogil

@cython.final
cdef class Bounds:
    cdef Game game
    cdef Ending ending
    cdef Geometry geometry
    cdef u64 _required_kings

    @cython.locals(depth=int)
    cdef int least_moves(self, Node* node, Census* census, u64 talon, u64 waste) noexcept nogil
    cdef u64 _wanted(self, Census* census, u64 talon) noexcept nogil
    cdef u64 _with_target(self, u64 wanted, u64 talon, int rank) noexcept nogil
    cdef int _least_removals(self, Census* census, u64 talon, u64 passed) noexcept nogil
    cdef int _least_neighbor_moves(self, Node* node, Census* census, u64 talon) noexcept nogil
    cdef int most_points(self, Node* node, Census* census, u64 talon, int moves) noexcept nogil
