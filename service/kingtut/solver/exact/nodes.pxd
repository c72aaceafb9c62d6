cimport cython
from kingtut.solver cimport native
from kingtut.solver.bits cimport sequences
from kingtut.solver cimport capacity
from kingtut.solver.exact cimport records
from kingtut.solver.native cimport u32
from kingtut.solver.exact.records cimport Node

@cython.final
cdef class Nodes:
    cdef int talon_words
    cdef u32 stride, end, room
    cdef object block
    cdef char* _memory

    cdef _write_talon(self, Node* node, bytes ranks)
    cdef Node* at(self, u32 index) noexcept nogil
    cdef inline Node* draft(self, u32 parent, int start, int end) noexcept nogil
    cdef inline Node* redraft(self, u32 index) noexcept nogil
    cdef u32 keep(self) noexcept nogil
    cdef inline void _cut(self, Node* node, u32 index) noexcept nogil
    cdef void forget(self, Node* node, int rank) noexcept nogil
