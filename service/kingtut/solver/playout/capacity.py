"""The sizes of the C arrays for playouts and dealing. Compiled code takes them from capacity.pxd.

Compiled code checks no index, so `Table` refuses a game that does not fit.
"""

CARDS = 104
PLACES = CARDS + 1
"""An entry for each card. Cards count from 1, and entry 0 stands for no card."""
SLOTS = 64
ROWS = 16
RANKS = 14
PLAYABLE = SLOTS + 2
"""Every slot, and the tops of the waste and the stock."""
REMOVALS = PLAYABLE * (PLAYABLE + 1) // 2
"""Every playable card with each of the others, and one more removal for each."""

# Daily deals depend on the rest, so they never change.
BLANK_MOVES = 2000
"""The longest game on blank cards."""
MOVE_KINDS = 6
FROZEN_DEPTH = 2001
"""Positions in a line of the frozen search."""
FROZEN_MEMO = 4096
FROZEN_KEYS = 320
