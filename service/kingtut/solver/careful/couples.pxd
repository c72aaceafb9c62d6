cimport cython
from kingtut.solver.bits cimport masks, tallies
from kingtut.solver.careful cimport traits
from kingtut.solver.careful.scales cimport Scales
from kingtut.solver.careful.view cimport View
from kingtut.solver.native cimport u64

@cython.locals(partner=int, surplus=int)
cdef void weigh_couple(Scales scales, View now, int rank, u64 taken) noexcept nogil
@cython.locals(slack=int)
cdef void _weigh_knots(
    Scales scales, View now, u64 own, u64 partners, int pairs, u64 taken
) noexcept nogil
cdef u64 _apart_from(View now, u64 slots, u64 others) noexcept nogil
