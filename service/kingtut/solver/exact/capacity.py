"""The sizes of the search's C arrays and bit fields. Compiled code takes them from capacity.pxd.

Compiled code checks no index, so `Game` refuses a position that does not fit.
"""

SLOTS = 64
"""A mask has a bit for each."""
COVERS = 2
"""The cards that one card can lie on."""
ROWS = 16
TALON = 104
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
