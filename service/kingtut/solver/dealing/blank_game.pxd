cimport cython

from kingtut.solver cimport native
from kingtut.solver cimport capacity
from kingtut.solver.bits cimport masks, tallies
from kingtut.solver.table cimport states
from kingtut.solver.table.table cimport Table

cdef int _NOISE_CYCLE, _BLANK, _KING, _TURN
cdef int _LAYOUT_PAIR, _MIXED_PAIR, _TALON_PAIR, _LAYOUT_KING, _TALON_KING, _TURNING
cdef int _WHIM, _KIND_WEIGHT, _MOST_FOCUS_ROWS, _FOCUS_URGENCY, _IDLING, _HEAD_START


@cython.final
cdef class BlankGame:
    cdef Table table
    cdef object _block
    cdef states.State* _trial
    cdef bint _has_target, _can_lose_points
    cdef int _card_count, _layout_size
    cdef int _king_count, _target_score, _kings_needed, _blanks_needed, _move_limit
    cdef int _read, _drive, _storing, _length
    cdef const unsigned char* _noise
    cdef int[capacity.CARDS] _depth, _rows_held, _urgency, _king_rating
    cdef int[capacity.MOVE_KINDS] _preference, _appeal
    cdef int[capacity.BLANK_MOVES] _line

    cdef _read_challenge(self, level)
    cdef _read_layout(self, level)
    cpdef bint attempt(self, bytes noise, int drive)
    @cython.locals(is_better=bint, king=int, leaning=int)
    cdef void _place_kings(self) noexcept nogil
    cdef void _pick_style(self) noexcept nogil
    @cython.locals(may_turn=bint, listed=int, idle_redeals=int)
    cdef void _play(self) noexcept nogil
    cdef bint _idles(self) noexcept nogil
    cdef int _choose(self, bint may_turn) noexcept nogil
    cdef int _kind(self, int first, int second) noexcept nogil
    cdef bint _ends_short_of_target(self, int listed) noexcept nogil
    cdef bint _is_success(self) noexcept nogil
    cdef int _roll(self, int sides) noexcept nogil
    cdef int _lean(self, int most) noexcept nogil
