"""What changes in a game, as one record. Compiled code takes all this from states.pxd instead."""

from ctypes import Structure, addressof, c_int32, c_uint8, c_uint64, memmove

from kingtut.solver import capacity
from kingtut.solver.native import Memory

FIRST_PILE = capacity.SLOTS
"""The place of the waste, or of pile 0. Those of the other piles follow it."""
STOCK = FIRST_PILE + capacity.PILES
INTO_CELL = STOCK + 1
"""A move is two places. A king's has its place twice, and a store has this as its second."""
NOWHERE = INTO_CELL + 1

HEAD_WORDS = 6
"""The 64-bit words of a state before its talon."""
FIRST_KEY_WORD = 4
"""The words from this one on say where every card lies."""
BYTES = 8 * HEAD_WORDS + capacity.TALON


class State(Structure):
    exposed: int
    tally: int
    layout_tally: int
    pass_number: int
    move_count: int
    slots: int
    cells: list[int]
    ends: list[int]
    talon_size: int
    card_count: int
    talon: list[int]

    _fields_ = (
        ("exposed", c_uint64),  # The mask of the `slots` that nothing covers.
        ("tally", c_uint64),  # Every card on the table.
        ("layout_tally", c_uint64),
        ("pass_number", c_int32),
        ("move_count", c_int32),
        ("slots", c_uint64),  # The mask of those, in the layout and the reserve, that hold a card.
        ("cells", c_uint8 * capacity.CELLS),
        # Where in the talon each pile ends, with 0 after the last. The stock begins at the first.
        ("ends", c_uint8 * (capacity.PILES + 1)),
        ("talon_size", c_uint8),
        ("card_count", c_uint8),
        # As a redeal would leave it, and then zeros. Stored states may overlap where it is short.
        ("talon", c_uint8 * capacity.TALON),
    )


def state_at(memory: Memory, index: int) -> State:
    return State.from_buffer(memory, BYTES * index)


def word(state: State, index: int) -> int:
    return c_uint64.from_address(addressof(state) + 8 * index).value


def copy(source: State, target: State, words: int) -> None:
    memmove(addressof(target), addressof(source), 8 * words)


def top_index(state: State, place: int) -> int:
    """Where in the talon the top card of a pile or of the stock lies; -1 if it has none."""
    if place == STOCK:
        return state.ends[0] if state.ends[0] < state.talon_size else -1
    pile = place - FIRST_PILE
    return state.ends[pile] - 1 if state.ends[pile] > state.ends[pile + 1] else -1


def stock_count(state: State) -> int:
    return state.talon_size - state.ends[0]
