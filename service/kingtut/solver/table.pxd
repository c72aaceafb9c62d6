cimport cython


@cython.final
cdef class Table:
    cdef readonly int slot_count, card_count, draw_count, passes
    cdef readonly bint neighbors, stock_playable, needs_all_cards, auto_kings, cover_pairs
    cdef readonly int taken_count, waste_top, pass_number
    cdef long long seed
    cdef readonly int[107] rank, present, cover, following, preceding, taken, playable
    cdef readonly int[64] first, second

    cdef _lay_out(self, bytes deck, int rows)
    cpdef void restart(self) noexcept nogil
    cpdef void rewind(self, int taken_count, int waste_top, int pass_number) noexcept nogil
    cpdef bint is_won(self) noexcept nogil
    cpdef int find_pairs(self) noexcept nogil
    cpdef void take(self, int pair) noexcept nogil
    cpdef bint can_turn(self) noexcept nogil
    cpdef void turn(self) noexcept nogil
    cpdef int roll(self, int sides) noexcept nogil
    cdef bint _is_exposed(self, int slot) noexcept nogil
    cdef bint _match(self, int one, int other) noexcept nogil
    cdef int _find_playable(self) noexcept nogil
    cdef int _list(self, int count, int first, int second) noexcept nogil
    cdef void _remove(self, int card) noexcept nogil
    cdef void _take_auto_kings(self) noexcept nogil
