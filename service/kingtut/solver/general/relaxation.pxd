cimport cython
from kingtut.solver.bits cimport masks, tallies
from kingtut.solver.general.aim cimport Aim
from kingtut.solver.native cimport u64
from kingtut.solver.parts.memo cimport Memo
from kingtut.solver.table.table cimport Table

cdef int _STEPS_A_CALL, _MOST_STEPS, _LOST

@cython.final
cdef class Relaxation:
    cdef Aim aim
    cdef Table table
    cdef Memo _memo
    cdef int _card_worth, _allowance
    cdef long long steps

    cdef int shortfall(self) noexcept nogil
    cdef bint is_lost(self, int shortfall) noexcept nogil
    cdef int _least(self, u64 slots, u64 exposed, u64 tally, u64 free, u64 held) noexcept nogil
    cdef int _of_stopping(self, u64 slots) noexcept nogil
    cdef int _moving(
        self, int slot, u64 slots, u64 exposed, u64 tally, u64 free, u64 held
    ) noexcept nogil
    cdef int _emptying_cells(
        self, u64 slots, u64 exposed, u64 tally, u64 free, u64 held
    ) noexcept nogil
    cdef int _without(
        self, int slot, u64 slots, u64 exposed, u64 tally, u64 free, u64 held
    ) noexcept nogil
    cdef void _ask(self, u64 slots, u64 free, u64 held) noexcept nogil
