"""The search's nodes. Compiled code takes all this from records.pxd instead."""

from ctypes import Structure, c_uint8, c_uint32

from kingtut.solver.native import Memory
from kingtut.solver.table.states import State

NODE_WORDS = 2
"""The 64-bit words of a node before its state."""

WAITING, WAITING_ON_WALK, CLOSED = range(3)
"""A node *on a walk* was reached by draws and redeals alone, so only the tops are new in it."""


class Node(Structure):
    """A state, and the step from its parent: some `turns` of the stock, or else one move."""

    next_alike: int
    parent: int
    first: int
    second: int
    turns: int
    status: int
    state: State

    _fields_ = (
        ("next_waiting", c_uint32),  # The frontier's link.
        ("next_alike", c_uint32),  # The next node in its bucket of the transposition table.
        ("parent", c_uint32),
        ("first", c_uint8),
        ("second", c_uint8),
        ("turns", c_uint8),
        ("status", c_uint8),
        ("state", State),
    )


def node_at(memory: Memory, word: int) -> Node:
    return Node.from_buffer(memory, 8 * word)


def state_of(node: Node) -> State:
    return node.state
