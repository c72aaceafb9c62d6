cimport cython
from kingtut.solver cimport capacity
from kingtut.solver.table cimport states
from kingtut.solver.table.states cimport State

@cython.locals(later=int)
cdef void cut(State* state, int index) noexcept nogil
@cython.locals(index=int)
cdef void draw_onto(State* state, int pile) noexcept nogil
cdef void redeal(State* state) noexcept nogil
