cimport cython
from kingtut.solver.core cimport matching, native, records
from kingtut.solver.core.game cimport Game
from kingtut.solver.core.native cimport u32, u64
from kingtut.solver.core.records cimport Node, Outline

@cython.final
cdef class Nesting:
    cdef Game game
    cdef long long steps
    cdef int _ranks[104]
    cdef object _block
    cdef u32* _most

    @cython.locals(size=int)
    cdef bint allows(self, Node* node, Outline* outline, u64 tally) noexcept nogil
    cdef bint _holds(self, int size, u32 required) noexcept nogil
