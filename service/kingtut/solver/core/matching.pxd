cimport cython
from kingtut.solver.core cimport native, records
from kingtut.solver.core.game cimport Game
from kingtut.solver.core.native cimport u64
from kingtut.solver.core.records cimport Outline

cdef u64 _EVEN, _GUARDS

cdef u64 excess(u64 tally, u64 limit) noexcept nogil
cdef u64 _even_excess(u64 tally, u64 limit) noexcept nogil
cdef bint _can_serve(u64 demand, u64 supply) noexcept nogil
cdef bint _pair_off(u64 tally) noexcept nogil

@cython.final
cdef class Matching:
    cdef Game game

    @cython.locals(leans_on_pyramid=bint)
    cdef bint allows(self, Outline* outline, u64 talon) noexcept nogil
    cdef bint allows_waste(self, Outline* outline, u64 waste, u64 stock) noexcept nogil
