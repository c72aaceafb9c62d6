"""Places: where a card can be played from. One is a slot's number, or one of those below.

They sort as moves and events list them: the slots, the waste or the piles, and then the stock.
"""

Place = int

MAX_RESERVE = 7
MAX_CELLS = 2
MAX_PILES = 3

WASTE: Place = 250
PILES = range(WASTE + 1, WASTE + 1 + MAX_PILES)
"""The place of each pile, in a game that has several instead of one waste."""
STOCK: Place = PILES.stop
