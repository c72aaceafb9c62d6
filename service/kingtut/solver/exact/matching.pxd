cimport cython
from kingtut.solver cimport native
from kingtut.solver.bits cimport hashes, masks, tallies
from kingtut.solver cimport capacity
from kingtut.solver.native cimport u64

@cython.final
cdef class Matching:
    cdef u64 mates[capacity.SLOTS]
    cdef int _held_by[capacity.SLOTS]
    cdef u64 _required, _held, _untried
    cdef int _bits
    cdef object _block
    cdef u64* _cache

    cdef inline u64 needs(self, u64 own, u64 partners, int rank) noexcept nogil
    cdef int _unmatched(self, u64 seekers, u64 candidates) noexcept nogil
    cdef bint _augment(self, int slot) noexcept nogil
