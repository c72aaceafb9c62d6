cimport cython
from kingtut.solver.core cimport line, native
from kingtut.solver.core.explorer cimport Explorer
from kingtut.solver.core.game cimport Game
from kingtut.solver.core.judge cimport Judge
from kingtut.solver.core.nodes cimport Nodes
from kingtut.solver.core.pyramid cimport Pyramid
from kingtut.solver.core.seen cimport Seen

cdef int _SLICE, _MOST_CHILDREN

@cython.final
cdef class Run:
    cdef Game game
    cdef Pyramid pyramid
    cdef Judge judge
    cdef Nodes nodes
    cdef Seen seen
    cdef Explorer explorer
    cdef object _best, _budget
    cdef long long _room

    @cython.locals(capacity=object)
    cdef bint _grow(self) except -1
    cdef void _slice(self, long long until) noexcept nogil
    cdef long long _visited(self) noexcept nogil
    cdef bint _is_done(self) noexcept nogil
    cdef bint _is_full(self) noexcept nogil
