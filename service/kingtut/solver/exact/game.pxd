cimport cython
from kingtut.solver cimport native
from kingtut.solver.bits cimport tallies
from kingtut.solver cimport capacity

cdef int _LONGEST_LINE, _NO_RANK

@cython.final
cdef class Game:
    cdef int draw_count, loner, redeals, talon_size, most_children
    cdef int partners[capacity.RANKS]
    cdef int draws_for[capacity.TALON + 1]
    cdef bint ends_packet[capacity.TALON + 1]
    cdef bint stock_playable, cover_pairs, auto_kings, neighbors, endless
    cdef int target_rank, target_score, spare, move_limit, max_score, removal_points
    cdef bint all_cards, has_target
    cdef bint must_win, scoring, shortening, counts_moves, counts_points
    cdef bint clears_talon, kings_are_safe, sweeps_talon, takes_last_king
    cdef bint takes_forced_pairs, forgets_ranks

    cdef _read_moves(self, position)
    cdef _read_ending(self, position)
    @cython.locals(meets_target=bint, in_the_way=bint, may_wait=bint)
    cdef _choose_pruning(self)
