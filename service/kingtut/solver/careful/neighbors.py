"""What a removal of equal or neighboring ranks does to the partners of the cards that stay."""

from kingtut.solver import capacity, native
from kingtut.solver.bits import masks, tallies
from kingtut.solver.bits.masks import Mask
from kingtut.solver.bits.tallies import Tally
from kingtut.solver.careful import traits
from kingtut.solver.careful.scales import Scales
from kingtut.solver.careful.view import View
from kingtut.solver.table.table import Table


class Neighbors:
    def __init__(self, table: Table, scales: Scales) -> None:
        self._table, self._scales = table, scales
        if not native.COMPILED:
            self._slots_of = native.array(capacity.RANKS)

    def read_ranks(self) -> None:
        for rank in range(capacity.RANKS):
            self._slots_of[rank] = masks.EMPTY
        for slot in range(self._table.geometry.slot_count):
            self._slots_of[self._table.rank[slot + 1]] |= masks.bit(slot)

    def weigh(self, now: View, then: View, low: int, high: int) -> None:
        """Weigh the removal of these two ranks, by how the ranks beside them fare."""
        self._scales.add(traits.UNPAIRABLE, not tallies.pair_off_as_neighbors(then.all_cards()))
        for rank in range(max(1, low - 1), min(tallies.KING, high + 1) + 1):
            self._weigh_rank(then, rank, 1)
            self._weigh_rank(now, rank, -1)

    def _weigh_rank(self, view: View, rank: int, sign: int) -> None:
        """Count each card of a rank, by where it lies and how many partners it has."""
        if not tallies.count(view.all_cards(), rank):
            return
        fields, slots = tallies.EMPTY, masks.EMPTY
        for other in range(max(1, rank - 1), min(tallies.KING, rank + 1) + 1):
            if _may_pair(view.all_cards(), rank, other):
                fields |= tallies.field(other)
                slots |= self._slots_of[other] & view.visible
        waste, stock = view.cards[traits.FROM_WASTE], view.cards[traits.FROM_STOCK]
        self._weigh_slots(view, rank, slots, tallies.total(waste + stock & fields), sign)

        # Two cards of the waste are never playable together.
        for_waste = min(tallies.total(view.outside_waste() & fields), traits.MOST_PARTNERS)
        self._scales.add(traits.WASTE_PARTNERS + for_waste, sign * tallies.count(waste, rank))
        if tallies.count(waste, rank) and self._table.rank[self._table.state.talon[0]] == rank:
            self._scales.add(traits.BOTTOM_PARTNERS + for_waste, sign)
        if tallies.count(stock, rank):
            others = view.all_cards() - tallies.one(rank)
            for_stock = min(tallies.total(others & fields), traits.MOST_PARTNERS)
            self._scales.add(traits.STOCK_PARTNERS + for_stock, sign * tallies.count(stock, rank))

    def _weigh_slots(self, view: View, rank: int, partners: Mask, in_talon: int, sign: int) -> None:
        rest = self._slots_of[rank] & view.visible
        while rest:
            slot = masks.lowest(rest)
            rest = masks.without_lowest(rest)
            in_reach = partners & self._table.geometry.can_meet[slot]
            count = min(in_talon + masks.size(in_reach), traits.MOST_PARTNERS)
            depth = _depth(self._table.geometry.blocked_counts[slot])
            cases = traits.SLOT_PARTNERS + (traits.MOST_PARTNERS + 1) * depth
            self._scales.add(cases + count, sign)


def _may_pair(cards: Tally, rank: int, other: int) -> bool:
    """Whether these two ranks can be paired, if all the cards are to pair off.

    An odd number of cards up to some rank needs one pair with the next rank. Any further pairs
    between the two come in twos.
    """
    if other != rank and _is_odd_below(cards, max(rank, other)):
        return True
    needed = _is_odd_below(cards, rank) + _is_odd_below(cards, rank + 1)
    return tallies.count(cards, rank) - needed >= 2 and tallies.count(cards, other) >= 2


def _is_odd_below(cards: Tally, rank: int) -> bool:
    return tallies.total(cards & tallies.one(rank) - 1) % 2 == 1


def _depth(blocked: int) -> int:
    """0 for a tip, 1 near one, and so on, from how many cards wait for a slot, with its own."""
    return (blocked > 1) + (blocked > 5) + (blocked > 10)
