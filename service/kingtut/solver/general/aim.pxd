cimport cython
from kingtut.solver.bits cimport masks
from kingtut.solver.native cimport u64
from kingtut.solver.table.table cimport Table

@cython.final
cdef class Aim:
    cdef Table table
    cdef bint scoring, shortening, must_win, counts_points, pays_costs, counts_bonus
    cdef bint bonus_rises, costs_help, is_hurried, counts_moves, counts_passes, is_met, won
    cdef int last_move, last_tried, score
    cdef u64 required

    cdef u64 _find_required(self) noexcept nogil
    cdef void _set_best(self, int move_count, int score, bint won) noexcept nogil
    cdef bint takes_as_best(self, bint won) noexcept nogil
