cimport cython
from kingtut.solver cimport native
from kingtut.solver cimport capacity
from kingtut.solver.native cimport u32

cdef int _PRIORITIES, _WIDENING, _WIDTH_A_TURN

@cython.final
cdef class Frontier:
    cdef int size, _layers, _layer
    cdef long long _width, _turns
    cdef int _waiting[capacity.LAYERS]
    cdef int _first[capacity.LAYERS]
    cdef object _block
    cdef u32* _queues
    cdef u32* _links

    cdef follow(self, nodes)
    cdef void push(self, u32 index, int layer, int priority) noexcept nogil
    cdef u32 pop(self) noexcept nogil
    cdef void use_turn(self) noexcept nogil
