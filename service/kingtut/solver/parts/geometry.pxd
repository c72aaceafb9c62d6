cimport cython
from kingtut.solver cimport native
from kingtut.solver.bits cimport masks
from kingtut.solver cimport capacity
from kingtut.solver.native cimport u64

@cython.final
cdef class Geometry:
    cdef int slot_count, row_count
    cdef u64 tips
    cdef u64 covers[capacity.SLOTS]
    cdef u64 beneath[capacity.SLOTS]
    cdef u64 blocks[capacity.SLOTS]
    cdef int blocked_counts[capacity.SLOTS]
    cdef int lies_on[capacity.COVERS * capacity.SLOTS]
    cdef u64 can_meet[capacity.SLOTS]
    cdef u64 rows[capacity.ROWS]
    cdef u64 row_work[capacity.ROWS]
    cdef int bonuses[capacity.ROWS]

    cdef _read_graph(self, layout)
    cdef _derive_masks(self, bint cover_pairs)
    cdef bint _blocks(self, int slot, int other) noexcept nogil
    cdef int bonus(self, u64 slots) noexcept nogil
    cdef u64 exposed_after(self, int slot, u64 exposed, u64 slots) noexcept nogil
