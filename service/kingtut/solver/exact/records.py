"""The records that fill the search's tables. Compiled code takes them from records.pxd instead."""

from ctypes import Structure, c_int16, c_int32, c_uint8, c_uint16, c_uint32, c_uint64

from kingtut.solver import capacity
from kingtut.solver.bits import sequences
from kingtut.solver.native import Memory

NODE_WORDS = 4
"""The 64-bit words of a node before its talon."""
CENSUS_BYTES = 56
RELAXED_BYTES = 24
ENTRY_BYTES = 8

WAITING, EXPANDED, DROPPED = range(3)
"""The states of a node."""
NO_TOP, WASTE_TOP, STOCK_TOP, BOTH_TOPS = range(4)
"""The top cards that a removal takes, as flags."""


class Node(Structure):
    """A position just after a removal, and the step that led to it."""

    slots: int
    cost: int
    talon_size: int
    cursor: int
    redeals: int

    _fields_ = (
        ("next_waiting", c_uint32),  # The frontier's link.
        ("next_alike", c_uint32),  # The next node with the same cards. In a draft, their hash.
        ("slots", c_uint64),  # The mask of those that hold a card.
        ("parent", c_uint32),
        ("cost", c_uint16),  # Moves made since the search began.
        ("talon_size", c_uint8),
        ("cursor", c_uint8),
        ("redeals", c_uint8),  # Those left.
        ("state", c_uint8),
        ("walked", c_uint8),  # The step's draws and redeal.
        ("tops", c_uint8),  # What the step's removal took from the talon.
        ("priority", c_int16),  # Below zero if it is not worth expanding.
        ("size", c_uint8),  # Cards in the tableau.
        # Sequences of ranks. Stored nodes overlap where their talons are shorter than this.
        ("talon", c_uint64 * capacity.TALON_WORDS),
    )


class Census(Structure):
    """What follows from which of the tableau's slots hold a card.

    With sums of 13, the last three tallies leave out kings and count each card under its partner's
    rank, ready to compare with the talon. With neighbors they count it under its own.
    """

    slots: int
    exposed: int
    tally: int
    offers: int
    due: int
    needs: int
    size: int
    blocking: int

    _fields_ = (
        ("slots", c_uint64),
        ("exposed", c_uint64),
        ("tally", c_uint64),  # Its cards.
        ("offers", c_uint64),  # Its cards, as partners for the talon's.
        ("due", c_uint64),  # Those of them that every win removes.
        ("needs", c_uint64),  # Those of the due ones that are left without a mate in the tableau.
        ("size", c_int32),
        ("blocking", c_int32),  # The sum of how many cards each one blocks.
    )


class Relaxed(Structure):
    """A position of the relaxation, and what is known of its value."""

    value: int

    _fields_ = (
        ("slots", c_uint64),
        ("free", c_uint64),
        ("buried", c_uint32),
        ("value", c_int16),
        ("is_exact", c_uint8),  # If not, the value is a lower bound.
    )


class Entry(Structure):
    """A place in the transposition table. It is free if its node is 0."""

    _fields_ = (("hash", c_uint32), ("node", c_uint32))


def node_at(memory: Memory, word: int) -> Node:
    return Node.from_buffer(memory, 8 * word)


def census_at(memory: Memory, index: int) -> Census:
    return Census.from_buffer(memory, CENSUS_BYTES * index)


def relaxed_at(memory: Memory, index: int) -> Relaxed:
    return Relaxed.from_buffer(memory, RELAXED_BYTES * index)


def entry_at(memory: Memory, index: int) -> Entry:
    return Entry.from_buffer(memory, ENTRY_BYTES * index)


def copy_words(memory: Memory, source: int, target: int, words: int) -> None:
    memory[8 * target : 8 * (target + words)] = memory[8 * source : 8 * (source + words)]


def prefetch(record: Structure) -> None:
    """Start to load a record into the processor's cache."""


def talon_rank(node: Node, index: int) -> int:
    """The rank of a node's talon card. Index 0 is the bottom of the waste."""
    return sequences.at(node.talon[index // sequences.LENGTH], index % sequences.LENGTH)
