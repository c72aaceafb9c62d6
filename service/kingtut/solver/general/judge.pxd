cimport cython
from kingtut.solver.bits cimport masks, tallies
from kingtut.solver.general.aim cimport Aim
from kingtut.solver.general.relaxation cimport Relaxation
from kingtut.solver.native cimport u64
from kingtut.solver.table cimport states
from kingtut.solver.table.points cimport Points
from kingtut.solver.table.table cimport Table

@cython.final
cdef class Judge:
    cdef Aim aim
    cdef Table table
    cdef Points points
    cdef Relaxation relaxation
    cdef int _king_gain, _pair_gain, _first_move, _first_pass, _unit
    cdef long long _most_at_first
    cdef u64 _reserve
    cdef bint _clears_all

    cdef int priority(self) noexcept nogil
    cdef bint is_promising(self) noexcept nogil
    @cython.locals(index=int)
    cdef bint _can_pair_off(self) noexcept nogil
    cdef bint _can_serve(self, u64 cards, u64 others) noexcept nogil
    @cython.locals(needs_points=bint)
    cdef bint _is_in_reach(self, int shortfall) noexcept nogil
    @cython.locals(estimate=int, blocking=int)
    cdef int _estimate(self) noexcept nogil
    cdef int _least_moves(self) noexcept nogil
    cdef long long _most_for_play(self, int shortfall) noexcept nogil
    @cython.locals(index=int, bonus=int)
    cdef long long _most_score(self, int shortfall) noexcept nogil
