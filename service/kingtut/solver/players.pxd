from kingtut.solver.core cimport native
from kingtut.solver.table cimport Table

cdef int _RANDOM, _TIPS

cpdef int count_wins(Table table, int player, int games)
cdef bint _play(Table table, int player) noexcept nogil
cdef bint _passes_by(Table table, int player, int pairs) noexcept nogil
cdef int _best_by_tips(Table table, int pairs) noexcept nogil
cdef int _worth(Table table, int card) noexcept nogil
