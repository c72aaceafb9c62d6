cimport cython
from kingtut.solver.core cimport native, records
from kingtut.solver.core.frontier cimport Frontier
from kingtut.solver.core.game cimport Game
from kingtut.solver.core.judge cimport Judge
from kingtut.solver.core.native cimport u32, u64
from kingtut.solver.core.nodes cimport Nodes
from kingtut.solver.core.pyramid cimport Pyramid
from kingtut.solver.core.records cimport Node, Outline
from kingtut.solver.core.seen cimport Seen

@cython.final
cdef class Explorer:
    cdef Game game
    cdef Pyramid pyramid
    cdef Judge judge
    cdef Nodes nodes
    cdef Seen seen
    cdef Frontier frontier
    cdef long long steps
    cdef u32 best, _parent
    cdef u64 _swept, _tally
    cdef int _cost, _cursor, _redeals, _walked, _usable, _low_layers
    cdef int _ranks[106]
    cdef u64 _tallies[106]

    cdef void expand_next(self) noexcept nogil
    cdef void _stand_at(self, u32 index) noexcept nogil
    cdef void _remove_within(self, Outline* outline) noexcept nogil
    cdef void _walk(self, Node* node, Outline* outline) noexcept nogil
    @cython.locals(singly=bint)
    cdef bint _remove_from_talon(self, Outline* outline) noexcept nogil
    cdef void _play(self, Outline* outline, int rank, bint from_waste) noexcept nogil
    cdef void _step(self, Outline* outline, int moves, bint waste, bint stock) noexcept nogil
    cdef void _file(self, Node* node, Outline* outline, u64 tally) noexcept nogil
