cimport cython
from kingtut.solver.bits cimport masks
from kingtut.solver.general cimport records
from kingtut.solver.general.aim cimport Aim
from kingtut.solver.general.judge cimport Judge
from kingtut.solver.general.nodes cimport Nodes
from kingtut.solver.general.records cimport Node
from kingtut.solver.general.shortcuts cimport Shortcuts
from kingtut.solver.native cimport u32
from kingtut.solver.parts.frontier cimport Frontier
from kingtut.solver.table cimport states
from kingtut.solver.table.table cimport Table

@cython.final
cdef class Explorer:
    cdef Aim aim
    cdef Judge judge
    cdef Nodes nodes
    cdef Table table
    cdef Shortcuts shortcuts
    cdef Frontier frontier
    cdef u32 best
    cdef long long steps
    cdef int _lower_layers
    cdef bint _tries_all, has_left_lines_out

    cdef int _layer(self) noexcept nogil
    cdef void expand_next(self) noexcept nogil
    @cython.locals(is_redeal=bint, has_changed=bint, on_walk=bint)
    cdef u32 _walk_on(self, u32 index) noexcept nogil
    cdef void _try_moves(self, u32 index, int moves, bint has_drawn) noexcept nogil
    cdef inline void _sweep(self) noexcept nogil
    @cython.locals(won=bint, is_best=bint)
    cdef void _file(self, Node* node, int status) noexcept nogil
    @cython.locals(index=u32)
    cdef tuple best_line(self)
