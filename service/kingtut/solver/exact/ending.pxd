cimport cython
from kingtut.solver.exact cimport native, records
from kingtut.solver.exact.game cimport Game
from kingtut.solver.exact.geometry cimport Geometry
from kingtut.solver.exact.native cimport u64
from kingtut.solver.exact.records cimport Outline
from kingtut.solver.exact.tableau cimport Tableau

@cython.final
cdef class Ending:
    cdef Game game
    cdef Tableau tableau
    cdef Geometry geometry
    cdef int _all_removal_points

    cdef bint is_over(self, Outline* outline, int talon_size, u64 talon) noexcept nogil
    cdef bint meets_targets(self, Outline* outline, int talon_size, u64 talon) noexcept nogil
    cdef int target_cards_to_go(self, Outline* outline, u64 talon) noexcept nogil
    cdef int score(self, Outline* outline, int talon_size, u64 talon) noexcept nogil
    cdef int removal_points(self, Outline* outline, int talon_size, u64 talon) noexcept nogil
    cdef int removals_left(self, Outline* outline, int talon_size, u64 talon) noexcept nogil
