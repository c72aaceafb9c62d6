cimport cython
from kingtut.solver cimport native
from kingtut.solver.bits cimport hashes
from kingtut.solver.general cimport records
from kingtut.solver.general.aim cimport Aim
from kingtut.solver.general.records cimport Node
from kingtut.solver.native cimport u32, u64
from kingtut.solver.table cimport states
from kingtut.solver.table.states cimport State
from kingtut.solver.table.table cimport Table

@cython.final
cdef class Nodes:
    cdef Aim aim
    cdef Table table
    cdef u32 stride, end, _last
    cdef int _bits
    cdef bint is_full
    cdef object block, _buckets_block
    cdef char* _memory
    cdef u32* _buckets

    cdef inline Node* at(self, u32 index) noexcept nogil
    cdef inline Node* draft(self, u32 parent) noexcept nogil
    cdef inline u32 keep(self) noexcept nogil
    cdef bint admit(self, Node* draft) noexcept nogil
    @cython.locals(index=int)
    cdef inline size_t _bucket_for(self, State* state) noexcept nogil
    @cython.locals(index=int)
    cdef inline bint _are_alike(self, State* state, State* other) noexcept nogil
    cdef inline u64 _gained_by_waiting(self, State* state) noexcept nogil
    cdef inline bint _is_no_later(self, State* state, State* other) noexcept nogil
