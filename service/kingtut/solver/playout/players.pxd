cimport cython
from kingtut.solver cimport native
from kingtut.solver.bits cimport masks
from kingtut.solver.table cimport states
from kingtut.solver.table.table cimport Table

cdef int _RANDOM, _TIPS, _HASTY_OVERLOOKS_ONE_IN, _TIE_BREAKS
cdef int _TARGET_WORTH, _KING_WORTH, _LAYOUT_CARD_WORTH, _EXPOSING_WORTH, _UNCOVERING_WORTH

cpdef int count_wins(Table table, int player, int games)
cdef bint _play(Table table, int player) noexcept nogil
@cython.locals(may_store=bint)
cdef int _find_choices(Table table, int player) noexcept nogil
cdef bint _turns_anyway(Table table, int player, int choices) noexcept nogil
cdef int _choose(Table table, int player, int choices) noexcept nogil
cdef bint _takes_target(Table table, int listed) noexcept nogil
cdef int _best_by_tips(Table table, int choices) noexcept nogil
cdef int _worth(Table table, int place) noexcept nogil
