"""What a removal does to its couple: the two ranks that make 13.

A *knot* is a set of the couple's cards in the layout of which no two can be paired, since those of
one rank lie over or under all of the other. Each needs a pair to itself, so the knot's *slack* is
the pairs that are left less its cards. A removal that takes none of its cards tightens it.
"""

from kingtut.solver.bits import masks, tallies
from kingtut.solver.bits.masks import Mask
from kingtut.solver.careful import traits
from kingtut.solver.careful.scales import Scales
from kingtut.solver.careful.view import View


def weigh_couple(scales: Scales, now: View, rank: int, taken: Mask) -> None:
    """Weigh the removal of a pair that has this rank, and empties these slots."""
    partner, layout = tallies.KING - rank, now.cards[traits.FROM_LAYOUT]
    pairs = tallies.count(now.all_cards(), rank)
    # This many pairs must be made outside the layout or, if it is negative, within it.
    surplus = pairs - tallies.count(layout, rank) - tallies.count(layout, partner)
    scales.add(traits.SURPLUS + 3 * masks.size(taken) + (surplus >= 0) + (surplus > 0), 1)
    own, partners = now.table.takers[partner] & now.visible, now.table.takers[rank] & now.visible
    _weigh_knots(scales, now, own, partners, pairs, taken)
    _weigh_knots(scales, now, partners, own, pairs, taken)


def _weigh_knots(
    scales: Scales, now: View, own: Mask, partners: Mask, pairs: int, taken: Mask
) -> None:
    """Weigh the knot of each `own` card that has a partner over or under it."""
    rest = own
    while rest:
        apart = _apart_from(now, masks.bit(masks.lowest(rest)), partners)
        rest = masks.without_lowest(rest)
        if apart:
            knot = apart | _apart_from(now, apart, own)
            slack = max(0, pairs - masks.size(knot))
            if slack <= traits.MOST_SLACK:
                scales.add((traits.LOOSENS if knot & taken else traits.TIGHTENS) + slack, 1)


def _apart_from(now: View, slots: Mask, others: Mask) -> Mask:
    """Those of the `others` that can meet none of these slots."""
    while slots:
        others &= ~now.table.geometry.can_meet[masks.lowest(slots)]
        slots = masks.without_lowest(slots)
    return others
