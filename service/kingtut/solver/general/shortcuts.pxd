cimport cython
from kingtut.solver.bits cimport masks
from kingtut.solver.general.aim cimport Aim
from kingtut.solver.native cimport u64
from kingtut.solver.table cimport states
from kingtut.solver.table.table cimport Table

@cython.final
cdef class Shortcuts:
    cdef Aim aim
    cdef Table table
    cdef int first, second
    cdef u64 _reserve, _king_slots
    cdef bint _draws_singly, _only_clears, _side_kings, _talon_kings

    @cython.locals(is_safe=bint, is_free=bint, layout=u64)
    cdef _choose_kings(self)
    @cython.locals(in_cells=bint)
    cdef bint sweeps(self) noexcept nogil
    cdef u64 idle_slots(self) noexcept nogil
    @cython.locals(is_store=bint, takes_waste=bint)
    cdef bint skips(self, int first, int second, u64 idle, bint has_drawn) noexcept nogil
    cdef inline bint _is_king(self, int place) noexcept nogil
