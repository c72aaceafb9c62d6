cimport cython
from kingtut.solver cimport capacity, native
from kingtut.solver.bits cimport masks, tallies
from kingtut.solver.native cimport u64
from kingtut.solver.parts.geometry cimport Geometry
from kingtut.solver.table cimport states
from kingtut.solver.table.states cimport State

@cython.final
cdef class Points:
    cdef Geometry geometry
    cdef int most, pair, king, layout_card, stock_card, last_win_pass
    cdef long long move_cost, redeal_cost
    cdef bint has_kings
    cdef int rows[capacity.ROWS]
    cdef int wins[capacity.WINS]

    cdef long long for_play(self, State* state) noexcept nogil
    cdef int kings_in(self, State* state) noexcept nogil
    @cython.locals(points=int)
    cdef int left_in(self, u64 slots) noexcept nogil
    cdef long long paid(self, State* state) noexcept nogil
    cdef int for_win(self, State* state) noexcept nogil
