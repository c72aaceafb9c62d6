cimport cython
from kingtut.solver cimport capacity, native
from kingtut.solver.bits cimport masks, tallies
from kingtut.solver.native cimport u8, u64
from kingtut.solver.parts.geometry cimport Geometry
from kingtut.solver.table cimport states, talons
from kingtut.solver.table.points cimport Points
from kingtut.solver.table.states cimport State

cdef long long _MODULUS, _MULTIPLIER

@cython.final
cdef class Table:
    cdef State* state
    cdef State* _start
    cdef State* _own
    cdef object _block
    cdef Geometry geometry
    cdef Points points
    cdef u64 layout, kings
    cdef int first_cell, cell_count, draw_count, pile_count, passes, loners, last_card, words
    cdef bint stock_playable, auto_kings, cover_pairs, must_clear_all, has_target
    cdef int target_rank, target_score, spare, move_limit
    cdef readonly int removal_count
    cdef int _listed
    cdef long long _seed
    cdef int partners[capacity.RANKS]
    cdef u64 takers[capacity.RANKS]
    cdef int rank[capacity.CARDS]
    cdef int alike[capacity.CARDS]
    cdef int taken[capacity.CARDS]
    cdef readonly int[capacity.MOVES] first, second
    cdef int _loose_places[capacity.LOOSE]
    cdef int _loose_ranks[capacity.LOOSE]

    cdef _read_rules(self, position)
    cdef _read_ending(self, level)
    @cython.locals(slots=bytes, talon=bytes, ranks=bytes, card=int)
    cdef _read_cards(self, position)
    @cython.locals(card=int)
    cdef void read_ranks(self) noexcept nogil
    cdef void _read_slot(self, int slot, int rank) noexcept nogil
    @cython.locals(card=int)
    cdef void forget_suits(self) noexcept nogil
    cpdef void restart(self) noexcept nogil
    cdef void go_on_in(self, State* state) noexcept nogil
    cpdef bint is_cleared(self) noexcept nogil
    cpdef bint is_won(self) noexcept nogil
    cpdef bint is_over(self) noexcept nogil
    cdef int target_cards_to_go(self) noexcept nogil
    cpdef int score(self) noexcept nogil
    cdef int card_at(self, int place) noexcept nogil
    cpdef int rank_at(self, int place) noexcept nogil
    cdef int free_cell(self) noexcept nogil
    cpdef int find_moves(self, bint tops_only) noexcept nogil
    @cython.locals(count=int)
    cdef inline int _find_loose(self) noexcept nogil
    cdef inline int _note_loose(self, int count, int place) noexcept nogil
    cdef inline void _list_with_slots(self, int place, int rank, u64 slots) noexcept nogil
    @cython.locals(is_alone=bint)
    cdef void _list_cover_pairs(self) noexcept nogil
    cdef void _list_stores(self, u64 slots, int loose) noexcept nogil
    cdef inline void _list(self, int first, int second) noexcept nogil
    cpdef void take(self, int first, int second) noexcept nogil
    cdef bint can_draw(self) noexcept nogil
    cpdef bint can_turn(self) noexcept nogil
    cdef bint is_last_pass(self) noexcept nogil
    cpdef void turn(self) noexcept nogil
    cdef inline int _lift(self, int place) noexcept nogil
    cdef void _discard(self, int place) noexcept nogil
    cdef inline void _take_auto_kings(self) noexcept nogil
    @cython.locals(is_wanted=bint)
    cdef int first_king(self, u64 slots, bint in_cells, bint on_tops) noexcept nogil
    cpdef int roll(self, int sides) noexcept nogil
