cimport cython
from kingtut.solver.core cimport native
from kingtut.solver.core.native cimport u32
from kingtut.solver.core.nodes cimport Nodes

cdef int _PRIORITIES

@cython.final
cdef class Frontier:
    cdef Nodes nodes
    cdef int size, _layers, _layer
    cdef long long _width, _turns
    cdef int _waiting[76]
    cdef int _first[76]
    cdef object _block
    cdef u32* _queues

    cdef void push(self, u32 index, int layer, int priority) noexcept nogil
    cdef u32 pop(self) noexcept nogil
    cdef void use_turn(self) noexcept nogil
