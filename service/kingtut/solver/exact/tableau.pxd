cimport cython
from kingtut.solver cimport native
from kingtut.solver.bits cimport hashes, masks, tallies
from kingtut.solver cimport capacity
from kingtut.solver.exact cimport records
from kingtut.solver.exact.game cimport Game
from kingtut.solver.parts.geometry cimport Geometry
from kingtut.solver.exact.matching cimport Matching
from kingtut.solver.native cimport u64
from kingtut.solver.exact.records cimport Census

cdef int _CACHE_BITS

@cython.final
cdef class Tableau:
    cdef Game game
    cdef Geometry geometry
    cdef Matching matching
    cdef u64 start, kings, required
    cdef int ranks[capacity.SLOTS]
    cdef u64 _offer[capacity.SLOTS]
    cdef u64 _due[capacity.SLOTS]
    cdef u64 of_rank[capacity.RANKS]
    cdef u64 takers[capacity.RANKS]
    cdef object _block
    cdef char* _censuses

    @cython.locals(rank=int)
    cdef _read_cards(self, bytes ranks)
    cdef u64 _find_required(self) noexcept nogil
    cdef bint _blocks_target(self, u64 staying) noexcept nogil
    cdef Census* census(self, u64 slots, int size) noexcept nogil
    cdef inline void _count_cards(self, Census* census) noexcept nogil
    cdef inline Census* _place_for(self, u64 slots, int size) noexcept nogil
    cdef Census* without(self, Census* census, u64 gone) noexcept nogil
    cdef u64 pairing_with(self, Census* census, int slot) noexcept nogil
    cdef inline u64 paired(self, Census* census) noexcept nogil
    cdef u64 forced_pair(self, Census* census, u64 paired, u64 talon) noexcept nogil
    cdef bint _can_pair_otherwise(self, u64 slots, u64 talon, int slot, u64 mates) noexcept nogil
    cdef u64 without_partners(self, Census* census, u64 talon) noexcept nogil
    cdef u64 uncovered(self, u64 candidates, u64 slots) noexcept nogil
    cdef inline u64 _couple_needs(self, u64 slots, int rank) noexcept nogil
    cdef u64 _without_mates(self, u64 slots) noexcept nogil
