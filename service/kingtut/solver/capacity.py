"""The sizes of the C arrays and bit fields. Compiled code takes them from capacity.pxd.

Compiled code checks no index, so each engine first calls `known_rules.check_capacity`.
"""

SLOTS = 64
"""A mask has a bit for each."""
COVERS = 2
"""The cards that one card can lie on."""
ROWS = 16
TALON = 104
"""Every card may lie in the talon."""
TALON_WORDS = 7
"""A word holds 16 ranks."""
KEY_WORDS = TALON_WORDS + 1
"""The longest key of a memo."""
RANKS = 14
"""Rank 0 stands for no card, or for one that can never be played."""
COPIES = 8
"""Cards of one rank. A tally has four bits for their count."""
PACKET = 8
"""Cards in one draw. The relaxation keeps their ranks in 32 bits."""
LAYERS = SLOTS + TALON // 2 + 1
RIVALS = 8
"""Earlier expansions that a node is compared with. To overlook one only repeats some work."""

CARDS = 1 + SLOTS + TALON
"""An entry for each card. A table counts its cards from 1, and 0 stands for no card."""
WINS = 16
"""The passes that can each have their own points for a win."""
CELLS = 2
PILES = 3
LOOSE = CELLS + PILES + 1
"""The places whose card changes during a game: the cells, the piles and the stock."""
MOVES = (SLOTS + LOOSE) * (SLOTS + LOOSE + 3) // 2
"""Every playable card with each of the others, alone, and into a cell."""

# Daily deals depend on the rest, so they never change.
BLANK_MOVES = 2000
"""The longest game on blank cards."""
MOVE_KINDS = 6
FROZEN_DEPTH = 2001
"""Positions in a line of the frozen search."""
FROZEN_MEMO = 4096
FROZEN_KEYS = 320
