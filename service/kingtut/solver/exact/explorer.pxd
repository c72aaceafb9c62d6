cimport cython
from kingtut.solver cimport native
from kingtut.solver.bits cimport masks, tallies
from kingtut.solver cimport capacity
from kingtut.solver.exact cimport records
from kingtut.solver.exact.ending cimport Ending
from kingtut.solver.parts.frontier cimport Frontier
from kingtut.solver.exact.game cimport Game
from kingtut.solver.exact.judge cimport Judge
from kingtut.solver.exact.supply cimport Supply
from kingtut.solver.native cimport u32, u64
from kingtut.solver.exact.nodes cimport Nodes
from kingtut.solver.exact.records cimport Node, Census
from kingtut.solver.exact.tableau cimport Tableau
from kingtut.solver.exact.transpositions cimport Transpositions

@cython.final
cdef class Explorer:
    cdef Game game
    cdef Tableau tableau
    cdef Ending ending
    cdef Supply supply
    cdef Judge judge
    cdef Nodes nodes
    cdef Transpositions seen
    cdef Frontier frontier
    cdef long long steps
    cdef u32 best, _parent
    cdef u64 _swept, _talon
    cdef int _talon_layers, _cost, _talon_size, _cursor, _redeals, _walked, _start, _end, _kings
    cdef int _top_ranks[capacity.TALON + 2]
    cdef u64 _wastes[capacity.TALON + 2]

    cdef u64 _kings_to_sweep(self) noexcept nogil
    cdef void expand_next(self) noexcept nogil
    @cython.locals(forced=u64)
    cdef void _expand(self, Node* node, Census* census) noexcept nogil
    @cython.locals(card=size_t)
    cdef void _stand_at(self, u32 index) noexcept nogil
    cdef void _remove_within(self, Census* census, u64 paired) noexcept nogil
    cdef void _walk(self, Node* node, Census* census) noexcept nogil
    cdef inline bint _is_stranded(self, Census* census) noexcept nogil
    cdef inline bint _was_tried(self) noexcept nogil
    @cython.locals(waste_can_go=bint, singly=bint)
    cdef inline bint _remove_from_talon(self, Census* census) noexcept nogil
    cdef inline void _play(self, Census* census, int rank, int top) noexcept nogil
    cdef inline void _remove(self, Census* census, u64 slots, int tops) noexcept nogil
    cdef void _step(self, Census* census, int tops, int moves) noexcept nogil
    cdef inline u64 _talon_left(self) noexcept nogil
    cdef inline Census* _sweep(self, Census* census) noexcept nogil
    cdef inline bint _stock_shows_king(self) noexcept nogil
    cdef inline bint _is_over(self, Census* census) noexcept nogil
    cdef inline u64 _forget_ranks(self, Node* node, Census* census, u64 talon) noexcept nogil
    @cython.locals(won=bint, is_best=bint)
    cdef inline void _file(self, Node* node, Census* census, u64 talon) noexcept nogil
    @cython.locals(is_best=bint, index=u32)
    cdef void _admit_children(self, u32 first) noexcept nogil
