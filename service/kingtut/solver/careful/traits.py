"""What the careful player notices about a move. Compiled code takes this from traits.pxd instead.

A trait has a weight for each of its cases, in each stage of the game. A move is worth the sum of
its traits, each times its weight. A draw or a redeal has no traits, and is worth nothing.
"""

# Where a card is played from. One from the reserve or a cell counts as the stock's.
FROM_LAYOUT, FROM_WASTE, FROM_STOCK = range(3)
SOURCES = 3

# A pass that is not the last is a stage, before the stock is seen and after.
FIRST_LOOK, LATER_PASS, LAST_PASS, LAST_CARDS = range(4)
STAGES = 4

MOST_PARTNERS = 6
"""More partners than this count as this many."""
MOST_SLACK = 3
DEPTHS = 4
"""The classes of slot, by how many cards each holds back."""

CASES: dict[str, range] = {}
"""The numbers of each trait's cases."""


def _trait(name: str, cases: int = 1) -> int:
    first = sum(map(len, CASES.values()))
    CASES[name] = range(first, first + cases)
    return first


PAIR = _trait("pair, by sources", SOURCES * SOURCES)
KING = _trait("king, by source", SOURCES)
STORE = _trait("store")
HELD = _trait("card from the reserve or a cell")
TARGET = _trait("card of the target")

EXPOSES = _trait("cards exposed")
BENEATH = _trait("cards beneath")
TARGETS_BENEATH = _trait("cards of the target beneath")
NEXT_FITS_SLOT = _trait("next card pairs with a slot, by source", SOURCES)
NEXT_FITS_TOP = _trait("next card pairs with the other top, by source", SOURCES)
WANTED_IN = _trait("more cards wanted, by where they lie", SOURCES)
TOPS_WANTED = _trait("more top cards wanted")

PARTNERS_IN = _trait("partners left, by source and where they lie", SOURCES * SOURCES)
RIVALS_IN = _trait("cards of its rank left, by source and where they lie", SOURCES * SOURCES)
CARDS_IN = _trait("cards left, by source and where they lie", SOURCES * SOURCES)

SURPLUS = _trait("layout cards taken, by the couple's surplus in the talon", 3 * 3)
TIGHTENS = _trait("knots tightened, by slack", MOST_SLACK + 1)
LOOSENS = _trait("knots loosened, by slack", MOST_SLACK + 1)

UNPAIRABLE = _trait("neighbors no longer pair off")
SLOT_PARTNERS = _trait("layout cards, by depth and partners", DEPTHS * (MOST_PARTNERS + 1))
WASTE_PARTNERS = _trait("waste cards, by partners", MOST_PARTNERS + 1)
BOTTOM_PARTNERS = _trait("the waste's bottom card, by partners", MOST_PARTNERS + 1)
STOCK_PARTNERS = _trait("stock cards, by partners", MOST_PARTNERS + 1)

COUNT = sum(map(len, CASES.values()))
WEIGHTS = STAGES * COUNT

SLIPS = 256
"""How many sizes of slip a fallible player draws from."""
