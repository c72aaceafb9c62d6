cimport cython
from kingtut.solver.exact cimport native, records
from kingtut.solver.exact.game cimport Game
from kingtut.solver.exact.native cimport u64
from kingtut.solver.exact.records cimport Outline

cdef bint _can_serve(u64 demand, u64 supply) noexcept nogil
cdef bint _pair_off(u64 tally) noexcept nogil

@cython.final
cdef class Matching:
    cdef Game game

    cdef bint allows(self, Outline* outline, u64 talon) noexcept nogil
    cdef bint _allows_neighbors(self, Outline* outline, u64 talon) noexcept nogil
    cdef bint allows_last_pass(self, Outline* outline, u64 waste, u64 stock) noexcept nogil
