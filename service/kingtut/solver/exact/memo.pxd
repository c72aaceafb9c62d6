cimport cython
from kingtut.solver.exact cimport capacity, native
from kingtut.solver.exact.native cimport u64

@cython.final
cdef class Memo:
    cdef u64 key[capacity.KEY_WORDS]
    cdef int width, _bits
    cdef object _block
    cdef u64* _words

    cdef resize(self, int bits)
    cdef int recall(self) noexcept nogil
    cdef void store(self, bint answer) noexcept nogil
    cdef inline size_t _start(self) noexcept nogil
