cimport cython
from kingtut.solver.bits cimport masks, tallies
from kingtut.solver cimport capacity
from kingtut.solver.exact cimport records
from kingtut.solver.parts.memo cimport Memo
from kingtut.solver.native cimport u64
from kingtut.solver.exact.records cimport Census
from kingtut.solver.exact.tableau cimport Tableau

cdef int _MOST_STEPS

@cython.final
cdef class PerfectMatching:
    cdef Tableau tableau
    cdef Memo memo
    cdef long long steps, _last_step

    cdef bint allows(self, Census* census, u64 free, u64 apart) noexcept nogil
    cdef bint _pair_off(self, u64 slots, u64 free, u64 apart, int rank) noexcept nogil
    @cython.locals(other=int)
    cdef bint _finds_partner(
        self, u64 slots, u64 free, u64 apart, int rank, u64 mates, u64 apart_mates
    ) noexcept nogil
    cdef inline void _ask(self, u64 slots, u64 free, u64 apart) noexcept nogil
