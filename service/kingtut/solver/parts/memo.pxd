cimport cython
from kingtut.solver cimport native
from kingtut.solver.bits cimport hashes
from kingtut.solver cimport capacity
from kingtut.solver.native cimport u64

@cython.final
cdef class Memo:
    cdef u64 key[capacity.KEY_WORDS]
    cdef int width, _bits
    cdef object _block
    cdef u64* _words

    cdef resize(self, int bits)
    cdef int recall(self) noexcept nogil
    cdef void store(self, int answer) noexcept nogil
    cdef size_t _start(self) noexcept nogil
