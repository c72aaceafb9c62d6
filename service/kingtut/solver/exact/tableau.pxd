cimport cython
from kingtut.solver.exact cimport capacity, native, records
from kingtut.solver.exact.game cimport Game
from kingtut.solver.exact.geometry cimport Geometry
from kingtut.solver.exact.mating cimport Mating
from kingtut.solver.exact.native cimport u64
from kingtut.solver.exact.records cimport Outline

cdef int _CACHE_BITS

@cython.final
cdef class Tableau:
    cdef Game game
    cdef Geometry geometry
    cdef Mating mating
    cdef u64 start, kings, required
    cdef int ranks[capacity.SLOTS]
    cdef u64 _offer[capacity.SLOTS]
    cdef u64 _due[capacity.SLOTS]
    cdef u64 of_rank[capacity.RANKS]
    cdef u64 takers[capacity.RANKS]
    cdef object _block
    cdef char* _outlines

    @cython.locals(rank=int)
    cdef _read_cards(self, bytes ranks)
    cdef u64 _find_required(self) noexcept nogil
    cdef bint _blocks_target(self, u64 staying) noexcept nogil
    cdef Outline* outline(self, u64 slots, int size) noexcept nogil
    cdef inline void _count_cards(self, Outline* outline) noexcept nogil
    cdef inline Outline* _place_for(self, u64 slots, int size) noexcept nogil
    cdef Outline* without(self, Outline* outline, u64 gone) noexcept nogil
    cdef u64 pairing_with(self, Outline* outline, int slot) noexcept nogil
    cdef u64 forced_pair(self, Outline* outline, u64 talon) noexcept nogil
    cdef bint _can_pair_otherwise(self, u64 slots, u64 talon, int slot, u64 mates) noexcept nogil
    cdef u64 without_partners(self, Outline* outline, u64 talon) noexcept nogil
    cdef u64 uncovered(self, u64 candidates, u64 slots) noexcept nogil
    cdef inline u64 _couple_needs(self, u64 slots, int rank) noexcept nogil
    cdef u64 _without_mates(self, u64 slots) noexcept nogil
