cimport cython
from kingtut.solver cimport native
from kingtut.solver.bits cimport masks, sequences, tallies
from kingtut.solver cimport capacity
from kingtut.solver.exact cimport records
from kingtut.solver.exact.brackets cimport Brackets
from kingtut.solver.exact.game cimport Game
from kingtut.solver.parts.memo cimport Memo
from kingtut.solver.native cimport u8, u64
from kingtut.solver.exact.records cimport Node, Census

cdef int _ENTRIES_A_NODE, _BRACKET_STEPS_A_NODE

@cython.final
cdef class Nesting:
    cdef Game game
    cdef Brackets brackets
    cdef Memo memo
    cdef long long steps
    cdef int _size, _apart
    cdef int _ranks[capacity.TALON]
    cdef int _next[capacity.TALON]
    cdef int _first_of[capacity.RANKS]
    cdef object _block
    cdef u8* _most

    cdef bint allows(self, Node* node, Census* census, u64 talon, int apart) noexcept nogil
    @cython.locals(size=int, rank=int)
    cdef inline void _gather(self, Node* node, u64 surplus, int start, int end) noexcept nogil
    @cython.locals(index=int, word=int)
    cdef inline void _ask(self, u64 requirement) noexcept nogil
    cdef bint _fits(self, u64 surplus, int required) noexcept nogil
    @cython.locals(rank=int, first=int)
    cdef void _fill_table(self) noexcept nogil
    @cython.locals(inside=u8, pairs=u8)
    cdef inline void _try_pair(self, int first, int mate) noexcept nogil
