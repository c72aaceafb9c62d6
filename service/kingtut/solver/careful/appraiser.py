"""What a move is worth to the careful player."""

from kingtut.rules.level import Pairing
from kingtut.rules.partly_known import PartlyKnown
from kingtut.solver import capacity, native
from kingtut.solver.bits import masks, tallies
from kingtut.solver.bits.masks import Mask
from kingtut.solver.careful import traits
from kingtut.solver.careful.couples import weigh_couple
from kingtut.solver.careful.neighbors import Neighbors
from kingtut.solver.careful.scales import Scales
from kingtut.solver.careful.view import View
from kingtut.solver.table import states
from kingtut.solver.table.table import Table

_LAST_CARDS = 8
# A pair of neighbors is slow to weigh, so it counts as this many steps.
_NEIGHBOR_STEPS = 8
# Sizes of piles are weighed in steps of four cards, above or below a middling pile.
_MIDDLING_PILE = 8


class Appraiser:
    """Call `read_ranks` after a shuffle, `look` after a move, and then `worth` for each move."""

    def __init__(self, table: Table, known: PartlyKnown, weights: list[int]) -> None:
        self._table, self.scales = table, Scales(weights)
        self._now, self._then = View(table), View(table)
        self._neighbors = Neighbors(table, self.scales)
        position = known.position
        self._pairs_neighbors = position.rules.pairing is Pairing.NEIGHBORS
        self.steps_a_move = _NEIGHBOR_STEPS if self._pairs_neighbors else 1
        self._hidden = sum(1 << place for place in known.unseen if place < len(position.slots))
        self._sees_stock_on = position.pass_number + (not known.knows_stock)
        if not native.COMPILED:
            self._partner_fields = native.array(capacity.RANKS)
        for rank in range(capacity.RANKS):
            for other in range(capacity.RANKS):
                if masks.has(self._table.partners[rank], other):
                    self._partner_fields[rank] |= tallies.field(other)

    def read_ranks(self) -> None:
        if self._pairs_neighbors:
            self._neighbors.read_ranks()

    def look(self) -> None:
        self._knows_stock = self._table.state.pass_number >= self._sees_stock_on
        self._now.look(self._hidden, self._knows_stock)
        self._wanted = self._wanted_by(self._now.exposed)
        if not self._table.is_last_pass():
            self.scales.stage = traits.LATER_PASS if self._knows_stock else traits.FIRST_LOOK
        elif states.stock_count(self._table.state) >= _LAST_CARDS:
            self.scales.stage = traits.LAST_PASS
        else:
            self.scales.stage = traits.LAST_CARDS

    def worth(self, first: int, second: int) -> int:
        self.scales.worth = 0
        self._then.start_from(self._now)
        self._lift(first)
        if second == states.INTO_CELL:
            self.scales.add(traits.STORE, 1)
        elif second == first:
            self.scales.add(traits.KING + self._now.source_of(first), 1)
        else:
            self._lift(second)
            self._weigh_pair(first, second)
        return self.scales.worth

    def _lift(self, place: int) -> None:
        """Take a card out of the view of what follows, and weigh what that uncovers."""
        source, rank = self._now.source_of(place), self._table.rank_at(place)
        self._then.remove(source, rank)
        self.scales.add(traits.TARGET, rank == self._table.target_rank)
        if source == traits.FROM_LAYOUT:
            self._uncover(place)
        elif place < states.FIRST_PILE:
            self.scales.add(traits.HELD, 1)

    def _uncover(self, slot: int) -> None:
        self._then.visible = self._then.visible & ~masks.bit(slot)
        left = self._table.state.slots & ~self._taken()
        exposed = self._table.geometry.exposed_after(slot, self._then.exposed, left)
        self.scales.add(traits.EXPOSES, masks.size(exposed & ~self._then.exposed))
        self._then.exposed = exposed
        beneath = self._table.geometry.blocks[slot] & left
        self.scales.add(traits.BENEATH, masks.size(beneath) // 4)
        rest = beneath & self._now.visible if self._table.target_rank else masks.EMPTY
        while rest:
            rank = self._table.rank[masks.lowest(rest) + 1]
            self.scales.add(traits.TARGETS_BENEATH, rank == self._table.target_rank)
            rest = masks.without_lowest(rest)

    def _taken(self) -> Mask:
        return self._now.visible & ~self._then.visible

    def _weigh_pair(self, first: int, second: int) -> None:
        one, other = self._now.source_of(first), self._now.source_of(second)
        self.scales.add(traits.PAIR + traits.SOURCES * min(one, other) + max(one, other), 1)
        self._weigh_card(first)
        self._weigh_card(second)
        if self._taken():
            self._weigh_wants(second)
        rank, partner = self._table.rank_at(first), self._table.rank_at(second)
        if self._pairs_neighbors:
            self._neighbors.weigh(self._now, self._then, min(rank, partner), max(rank, partner))
        else:
            weigh_couple(self.scales, self._now, rank, self._taken())

    def _weigh_card(self, place: int) -> None:
        """Weigh what else one card of a pair could have been paired with, and what it leaves."""
        source, rank = self._now.source_of(place), self._table.rank_at(place)
        for pile in range(traits.SOURCES):
            cards, case = self._then.cards[pile], traits.SOURCES * source + pile
            partners = tallies.total(cards & self._partner_fields[rank])
            self.scales.add(traits.PARTNERS_IN + case, partners)
            self.scales.add(traits.RIVALS_IN + case, tallies.count(cards, rank))
            self.scales.add(traits.CARDS_IN + case, tallies.total(cards) // 4 - _MIDDLING_PILE // 4)
        next_rank = self._next_rank(place)
        if next_rank:
            fits_slot = self._table.takers[next_rank] & self._then.exposed & self._now.visible
            self.scales.add(traits.NEXT_FITS_SLOT + source, fits_slot != 0)
        if next_rank and self._taken():
            fits_top = masks.has(self._table.partners[next_rank], self._other_top(place))
            self.scales.add(traits.NEXT_FITS_TOP + source, fits_top)

    def _next_rank(self, place: int) -> int:
        """The rank that comes up on a pile when its top card leaves; 0 if it is not known."""
        if place < states.FIRST_PILE or (place == states.STOCK and not self._knows_stock):
            return 0
        state = self._table.state
        index = states.top_index(state, place) + (1 if place == states.STOCK else -1)
        return self._table.rank[state.talon[index]] if 0 <= index < state.talon_size else 0

    def _other_top(self, place: int) -> int:
        """The rank of the stock's playable card for the waste, and the waste's for the stock."""
        if place == states.STOCK:
            return self._table.rank_at(states.FIRST_PILE)
        return self._table.rank_at(states.STOCK) if self._table.stock_playable else 0

    def _weigh_wants(self, second: int) -> None:
        """Weigh how many more cards would find a partner among the exposed ones."""
        wanted = self._wanted_by(self._then.exposed & self._now.visible)
        for pile in range(traits.SOURCES):
            cards = self._then.cards[pile]
            more = tallies.total(cards & wanted) - tallies.total(cards & self._wanted)
            self.scales.add(traits.WANTED_IN + pile, more)
        tops = tallies.EMPTY
        if second != states.FIRST_PILE:
            tops += tallies.one(self._other_top(states.STOCK))
        if second != states.STOCK:
            tops += tallies.one(self._other_top(states.FIRST_PILE))
        more = tallies.total(tops & wanted) - tallies.total(tops & self._wanted)
        self.scales.add(traits.TOPS_WANTED, more)

    def _wanted_by(self, slots: Mask) -> int:
        """The fields of a tally that count the partners of these slots."""
        wanted = tallies.EMPTY
        while slots:
            wanted |= self._partner_fields[self._table.rank[masks.lowest(slots) + 1]]
            slots = masks.without_lowest(slots)
        return wanted
