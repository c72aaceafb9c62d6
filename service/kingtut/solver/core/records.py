"""The records that fill the search's tables. Compiled code takes them from records.pxd instead."""

from ctypes import Structure, c_uint8, c_uint16, c_uint32, c_uint64

from kingtut.solver.core.native import Memory

NODE_WORDS = 3
"""The 64-bit words of a node before its talon."""
TALON_WORDS = 7
OUTLINE_BYTES = 40

WAITING, EXPANDED, DROPPED = range(3)


class Node(Structure):
    """A position just after a removal, and the step that led to it."""

    cost: int
    size: int
    cursor: int
    redeals: int

    _fields_ = (
        ("next_alike", c_uint32),  # The next node with the same hash.
        ("next_waiting", c_uint32),  # The next node with the same priority.
        ("parent", c_uint32),
        ("outline", c_uint16),
        ("cost", c_uint16),  # Moves made since the search began.
        ("size", c_uint8),  # Cards in the talon.
        ("cursor", c_uint8),
        ("redeals", c_uint8),  # Those left.
        ("state", c_uint8),
        ("walked", c_uint8),  # The step's draws and redeal.
        ("took_waste", c_uint8),
        ("took_stock", c_uint8),
        # Sixteen ranks a word. A table's nodes overlap where their talons are shorter than this.
        ("talon", c_uint64 * TALON_WORDS),
    )


class Outline(Structure):
    """What follows from which of the pyramid's slots hold a card."""

    slots: int
    exposed: int
    size: int
    pairs: int

    _fields_ = (
        ("slots", c_uint64),
        ("exposed", c_uint64),
        ("offers", c_uint64),  # A tally; see `Pyramid`.
        ("needs", c_uint64),  # Likewise.
        ("number", c_uint16),
        ("usable", c_uint16),  # The ranks that pair with one of its cards.
        ("size", c_uint8),
        ("pairs", c_uint8),  # The most removals that could take two pyramid cards.
    )


def node_at(memory: Memory, word: int) -> Node:
    return Node.from_buffer(memory, 8 * word)


def outline_at(memory: Memory, number: int) -> Outline:
    return Outline.from_buffer(memory, OUTLINE_BYTES * number)
