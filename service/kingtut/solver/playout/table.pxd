cimport cython

from kingtut.solver cimport native
from kingtut.solver.playout cimport capacity

cdef long long _MODULUS, _MULTIPLIER


@cython.final
cdef class Table:
    cdef readonly int slot_count, card_count, row_count, draw_count, passes, loners, removal_points
    cdef readonly bint stock_playable, auto_kings, cover_pairs, must_clear_all, has_target
    cdef readonly int target_rank, target_count, target_score, move_limit
    cdef readonly int taken_count, slots_taken, waste_top, pass_number, move_count
    cdef long long seed
    cdef readonly int[capacity.PLACES] rank, present, following, preceding
    cdef readonly int[capacity.PLACES] row, first_cover, second_cover
    cdef int[capacity.RANKS] partners, discards
    cdef int[capacity.ROWS] row_bonus
    cdef int[capacity.CARDS] taken
    cdef int[capacity.PLAYABLE] playable
    cdef readonly int[capacity.REMOVALS] first, second

    @cython.locals(card=int)
    cdef _read_layout(self, level)
    cdef _read_ending(self, level)
    @cython.locals(card=int, last=int)
    cdef _lay_out(self, bytes deck)
    cpdef void restart(self) noexcept nogil
    cpdef void rewind(self, int taken_count, int waste_top, int pass_number, int move_count) noexcept nogil
    cpdef bint is_cleared(self) noexcept nogil
    cpdef bint is_won(self) noexcept nogil
    cpdef bint is_over(self) noexcept nogil
    cpdef int score(self) noexcept nogil
    cpdef int find_removals(self) noexcept nogil
    cpdef void take(self, int listed) noexcept nogil
    cpdef object move_for(self, int first, int second)
    cdef int stock_top(self) noexcept nogil
    cpdef bint can_turn(self) noexcept nogil
    cpdef void turn(self) noexcept nogil
    cdef int cover_count(self, int card) noexcept nogil
    cpdef int roll(self, int sides) noexcept nogil
    cdef bint _goes_alone(self, int card) noexcept nogil
    cdef bint _match(self, int one, int other) noexcept nogil
    cdef int _find_playable(self) noexcept nogil
    cdef int _list(self, int count, int first, int second) noexcept nogil
    cdef void _remove(self, int card) noexcept nogil
    cdef void _take_auto_kings(self) noexcept nogil
