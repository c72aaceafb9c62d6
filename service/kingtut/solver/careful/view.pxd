cimport cython
from kingtut.solver cimport native
from kingtut.solver.bits cimport masks, tallies
from kingtut.solver.careful cimport traits
from kingtut.solver.native cimport u64
from kingtut.solver.table cimport states
from kingtut.solver.table.table cimport Table

@cython.final
cdef class View:
    cdef Table table
    cdef u64 visible, exposed
    cdef u64 cards[traits.SOURCES]

    cdef inline void look(self, u64 hidden, bint knows_stock) noexcept nogil
    cdef inline void start_from(self, View view) noexcept nogil
    cdef inline void remove(self, int source, int rank) noexcept nogil
    @cython.locals(is_pile=bint)
    cdef inline int source_of(self, int place) noexcept nogil
    cdef inline u64 all_cards(self) noexcept nogil
    cdef inline u64 outside_waste(self) noexcept nogil
