cimport cython
from kingtut.solver.bits cimport tallies
from kingtut.solver.exact cimport records
from kingtut.solver.exact.game cimport Game
from kingtut.solver.parts.geometry cimport Geometry
from kingtut.solver.native cimport u64
from kingtut.solver.exact.records cimport Census
from kingtut.solver.exact.tableau cimport Tableau

@cython.final
cdef class Ending:
    cdef Game game
    cdef Tableau tableau
    cdef Geometry geometry
    cdef int _all_removal_points

    cdef bint is_over(self, Census* census, int talon_size, u64 talon) noexcept nogil
    cdef bint meets_targets(self, Census* census, int talon_size, u64 talon) noexcept nogil
    cdef int target_cards_to_go(self, Census* census, u64 talon) noexcept nogil
    cdef int score(self, Census* census, int talon_size, u64 talon) noexcept nogil
    cdef int removal_points(self, Census* census, int talon_size, u64 talon) noexcept nogil
    cdef int removals_left(self, Census* census, int talon_size, u64 talon) noexcept nogil
