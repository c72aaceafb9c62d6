cimport cython
from kingtut.solver.bits cimport tallies
from kingtut.solver.exact cimport records
from kingtut.solver.exact.game cimport Game
from kingtut.solver.native cimport u64
from kingtut.solver.exact.records cimport Census

@cython.final
cdef class Supply:
    cdef Game game

    cdef inline bint allows(self, Census* census, u64 talon) noexcept nogil
    cdef bint _allows_neighbors(self, Census* census, u64 talon) noexcept nogil
    cdef bint allows_last_pass(self, Census* census, u64 waste, u64 stock) noexcept nogil
