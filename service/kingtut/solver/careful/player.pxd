cimport cython
from kingtut.solver cimport capacity, native
from kingtut.solver.bits cimport masks
from kingtut.solver.careful cimport traits
from kingtut.solver.careful.appraiser cimport Appraiser
from kingtut.solver.careful.trail cimport Trail
from kingtut.solver.native cimport u64
from kingtut.solver.table.table cimport Table

cdef int _TURN, _PATIENCE, _WORTHLESS, _TRIES_A_DEAL

@cython.final
cdef class CarefulPlayer:
    cdef Table _table
    cdef Appraiser _appraiser
    cdef Trail _trail
    cdef int _fallibility
    cdef readonly long long steps
    cdef int _unseen_count
    cdef int _unseen[capacity.CARDS]
    cdef int _worths[capacity.MOVES]
    cdef int _slips[traits.SLIPS]
    cdef int _slopes[traits.WEIGHTS]
    cdef int _counted[traits.WEIGHTS]

    @cython.locals(wins=int)
    cpdef int count_wins(self, int games, int undos)
    @cython.locals(first=int, second=int)
    cpdef u64 try_out(self, move, int games)
    @cython.locals(first=int, second=int)
    cpdef int worth_of(self, move)
    @cython.locals(wins=int, is_won=int)
    cpdef list slopes(self, int shuffles)
    @cython.locals(listed=int)
    cdef tuple _places_of(self, move)
    @cython.locals(nth=int)
    cdef void _shuffle(self) noexcept nogil
    @cython.locals(idle_redeals=int, may_turn=bint)
    cdef bint _play(self, bint is_learning) noexcept nogil
    cdef inline int _appraise(self) noexcept nogil
    cdef inline int _worth(self, int listed) noexcept nogil
    cdef inline int _choose(self, int choices, bint may_turn) noexcept nogil
    cdef inline int _slip(self) noexcept nogil
    cdef void _count_traits(self, int listed, int sign) noexcept nogil
