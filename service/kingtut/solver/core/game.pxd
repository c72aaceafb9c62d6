cimport cython
from kingtut.solver.core cimport native

@cython.final
cdef class Game:
    cdef int draw_count, loner, redeals, move_limit
    cdef int partners[14]
    cdef bint stock_playable, all_cards, neighbors, auto_kings, endless
    cdef bint scoring, shortening, counts_moves, sweeps_talon, forgets_ranks
