cimport cython
from kingtut.solver cimport native
from kingtut.solver.bits cimport tallies
from kingtut.solver cimport capacity
from kingtut.solver.native cimport u8, u64

cdef int _MOST_STEPS, _MOST_FIRST_STEPS

@cython.final
cdef class Brackets:
    cdef long long steps, _last_step
    cdef int _size, _apart
    cdef int* _ranks
    cdef u8* _most
    cdef int _outer_end[capacity.TALON + 1]
    cdef int _pairs_beyond[capacity.TALON + 1]

    cdef bint may_fit(self, int* ranks, int size, int apart, u8* most, u64 required) noexcept nogil
    @cython.locals(rest=u64, width=int, beyond=int)
    cdef bint _fits(self, int first, int end, int pairs, u64 required, u64 spare) noexcept nogil
