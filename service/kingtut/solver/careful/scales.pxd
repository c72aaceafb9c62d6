cimport cython
from kingtut.solver cimport native
from kingtut.solver.careful cimport traits

@cython.final
cdef class Scales:
    cdef int stage, worth, sign
    cdef int _weights[traits.WEIGHTS]
    cdef int counts[traits.WEIGHTS]

    cdef inline void add(self, int trait, int amount) noexcept nogil
