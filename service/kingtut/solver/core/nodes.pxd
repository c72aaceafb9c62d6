cimport cython
from kingtut.solver.core cimport native, records
from kingtut.solver.core.native cimport u32, u64
from kingtut.solver.core.records cimport Node

@cython.final
cdef class Nodes:
    cdef int talon_words
    cdef u32 stride, end, capacity
    cdef object _block
    cdef char* _memory

    cdef Node* at(self, u32 index) noexcept nogil
    cdef Node* draft(self, u32 parent) noexcept nogil
    cdef u32 keep(self) noexcept nogil
    cdef int rank_at(self, Node* node, int index) noexcept nogil
    cdef void unpack(self, Node* node, int* ranks, u64* tallies) noexcept nogil
    cdef void cut(self, Node* node, int index) noexcept nogil
    @cython.locals(ones=u64)
    cdef void forget(self, Node* node, int rank) noexcept nogil
