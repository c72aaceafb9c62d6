"""The talon of a state: its piles, from the last to the first, and then its stock."""

from kingtut.solver import capacity
from kingtut.solver.table import states


def cut(state: states.State, index: int) -> None:
    """Take a card out, and close the gap."""
    state.talon_size -= 1
    for later in range(index, state.talon_size):
        state.talon[later] = state.talon[later + 1]
    state.talon[state.talon_size] = 0
    for pile in range(capacity.PILES):
        state.ends[pile] -= state.ends[pile] > index


def draw_onto(state: states.State, pile: int) -> None:
    """Put the stock's top card on a pile."""
    card = state.talon[state.ends[0]]
    for index in range(state.ends[0], state.ends[pile], -1):
        state.talon[index] = state.talon[index - 1]
    state.talon[state.ends[pile]] = card
    for earlier in range(pile + 1):
        state.ends[earlier] += 1


def redeal(state: states.State) -> None:
    for pile in range(capacity.PILES):
        state.ends[pile] = 0
    state.pass_number += 1
