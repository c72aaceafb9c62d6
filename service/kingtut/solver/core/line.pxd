from kingtut.solver.core cimport native, records
from kingtut.solver.core.game cimport Game
from kingtut.solver.core.native cimport u32, u64
from kingtut.solver.core.nodes cimport Nodes
from kingtut.solver.core.pyramid cimport Pyramid
from kingtut.solver.core.records cimport Node

cdef tuple moves_to(Game game, Pyramid pyramid, Nodes nodes, u32 index)
cdef _add_step(list moves, Game game, Pyramid pyramid, Node* before, Node* after)
cdef list _slots(u64 mask)
