cimport cython
from kingtut.solver cimport native
from kingtut.solver.general.aim cimport Aim
from kingtut.solver.general.explorer cimport Explorer
from kingtut.solver.general.judge cimport Judge
from kingtut.solver.general.nodes cimport Nodes
from kingtut.solver.table.table cimport Table

cdef int _SLICE

@cython.final
cdef class Run:
    cdef Table table
    cdef Aim aim
    cdef Judge judge
    cdef Nodes nodes
    cdef Explorer explorer
    cdef object _best

    cdef void _slice(self, long long until) noexcept nogil
    cdef long long _visited(self) noexcept nogil
    cdef bint _is_done(self) noexcept nogil
