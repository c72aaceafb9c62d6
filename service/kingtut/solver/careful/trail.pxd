cimport cython
from kingtut.solver cimport capacity, native
from kingtut.solver.table cimport states
from kingtut.solver.table.table cimport Table

cdef int _LONGEST

@cython.final
cdef class Trail:
    cdef Table _table
    cdef object _block
    cdef char* _memory
    cdef int _fork, _length, _furthest

    cdef void clear(self) noexcept nogil
    cdef void note(self) noexcept nogil
    cdef void undo(self) noexcept nogil
