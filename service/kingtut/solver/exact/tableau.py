"""One deal's tableau, and its censuses.

Giza alone has some 94 million, so no census is made in advance. Each is worked out when the
search gets there, mostly from the one before it, and the latest are kept in a small cache.
"""

from kingtut.rules.cards import RANK_OF
from kingtut.rules.position import Position
from kingtut.solver import capacity, native
from kingtut.solver.bits import hashes, masks, tallies
from kingtut.solver.bits.masks import Mask
from kingtut.solver.bits.tallies import Tally
from kingtut.solver.exact import records
from kingtut.solver.exact.game import Game
from kingtut.solver.exact.matching import Matching
from kingtut.solver.parts.geometry import geometry_of

_CACHE_BITS = 5
"""The cache has `2**_CACHE_BITS` places for the censuses of each size."""


class Tableau:
    """A census stays valid until another with as many cards is asked for.

    A removal only leads to smaller censuses, so those on the way to it all stay valid.
    """

    def __init__(self, game: Game, position: Position) -> None:
        self.game = game
        self.geometry = geometry_of(position.rules.level.layout, self.game.cover_pairs)
        self._block = bytearray(
            (self.geometry.slot_count + 1) * records.CENSUS_BYTES << _CACHE_BITS
        )
        self._censuses = native.address(self._block)
        if not native.COMPILED:
            # By slot: its rank, and what it adds to a census's `offers` and `due`.
            self.ranks = native.array(capacity.SLOTS)
            self._offer, self._due = native.array(capacity.SLOTS), native.array(capacity.SLOTS)
            # By rank: the slots that hold it, and those that hold a partner for it.
            self.of_rank, self.takers = native.array(capacity.RANKS), native.array(capacity.RANKS)
        self._read_cards(position.slots.translate(RANK_OF))
        self.kings = 0 if self.game.neighbors else self.of_rank[tallies.KING]
        self.required = self._find_required() if self.game.must_win else 0

        self.matching = Matching(self.required, self.geometry.slot_count)
        for slot in range(self.geometry.slot_count):
            self._due[slot] = self._offer[slot] if masks.has(self.required, slot) else 0
            self.matching.mates[slot] = self.geometry.can_meet[slot] & self.takers[self.ranks[slot]]

    def _read_cards(self, ranks: bytes) -> None:
        self.start = 0
        for slot in range(len(ranks)):
            rank = self.ranks[slot] = ranks[slot]
            if rank:
                self.start |= masks.bit(slot)
                self.of_rank[rank] |= masks.bit(slot)
                self._offer[slot] = tallies.one(
                    rank if self.game.neighbors else tallies.KING - rank
                )
        for rank in range(1, capacity.RANKS):
            for other in range(1, capacity.RANKS):
                if masks.has(self.game.partners[rank], other):
                    self.takers[rank] |= self.of_rank[other]

    def _find_required(self) -> Mask:
        """The slots that every win empties. Holds for: all rules."""
        if not self.game.has_target:
            return self.start
        required = masks.EMPTY
        for slot in range(self.geometry.slot_count):
            if self._blocks_target(self.geometry.blocks[slot]):
                required |= masks.bit(slot)
        return required & self.start

    def _blocks_target(self, staying: Mask) -> bool:
        """Whether a target is out of reach so long as these slots keep their cards."""
        rank = self.game.target_rank
        if rank:
            if masks.size(staying & self.of_rank[rank]) > self.game.spare:
                return True
            # With sums of 13, a partner leaves with each card of the rank.
            partners = 0 if self.game.neighbors else masks.size(staying & self.takers[rank])
            if partners > self.game.spare:
                return True
        bonus_lost = self.geometry.bonus(0) - self.geometry.bonus(staying)
        return self.game.max_score - bonus_lost < self.game.target_score

    def census(self, slots: Mask, size: int) -> records.Census:
        """The census of these slots, of which there are `size`."""
        census = self._place_for(slots, size)
        if census.slots == slots:
            return census
        census.slots, census.size, census.exposed = slots, size, self.uncovered(slots, slots)
        self._count_cards(census)
        census.needs = 0
        if self.game.neighbors:
            census.needs = self._without_mates(slots)
        else:
            for rank in range(1, tallies.KING // 2 + 1):
                census.needs += self._couple_needs(slots, rank)
        return census

    def _count_cards(self, census: records.Census) -> None:
        tally = offers = due = tallies.EMPTY
        blocking, rest = 0, census.slots
        while rest:
            slot = masks.lowest(rest)
            rest = masks.without_lowest(rest)
            tally += tallies.one(self.ranks[slot])
            offers += self._offer[slot]
            due += self._due[slot]
            blocking += self.geometry.blocked_counts[slot]
        census.tally, census.offers, census.due, census.blocking = tally, offers, due, blocking

    def without(self, census: records.Census, gone: Mask) -> records.Census:
        """The census after one removal, which takes the one or two slots of the mask `gone`."""
        slots, size = (
            census.slots & ~gone,
            census.size - (2 if masks.without_lowest(gone) else 1),
        )
        after = self._place_for(slots, size)
        if after.slots == slots:
            return after
        after.slots, after.size = slots, size
        after.tally, after.offers, after.due = census.tally, census.offers, census.due
        after.exposed, after.blocking = census.exposed, census.blocking
        rank = self.ranks[masks.lowest(gone)]
        while gone:
            slot = masks.lowest(gone)
            gone = masks.without_lowest(gone)
            after.tally -= tallies.one(self.ranks[slot])
            after.offers -= self._offer[slot]
            after.due -= self._due[slot]
            after.blocking -= self.geometry.blocked_counts[slot]
            for side in range(capacity.COVERS):
                under = self.geometry.lies_on[capacity.COVERS * slot + side]
                after.exposed |= masks.bit_if(under, not self.geometry.covers[under] & slots)
        after.exposed &= slots

        if self.game.neighbors:
            after.needs = self._without_mates(slots)
        elif rank == tallies.KING:
            after.needs = census.needs
        else:
            other_couples = census.needs & ~tallies.couple(rank)
            after.needs = other_couples + self._couple_needs(slots, rank)
        return after

    def _place_for(self, slots: Mask, size: int) -> records.Census:
        index = (size << _CACHE_BITS) + hashes.top_bits(hashes.mix(slots), _CACHE_BITS)
        return records.census_at(self._censuses, index)

    def pairing_with(self, census: records.Census, slot: int) -> Mask:
        """The slots whose cards can be removed with the exposed card in `slot`.

        Of two exposed cards, only the later slot names the other, so that no pair comes twice.
        """
        mates = self.matching.mates[slot] & census.slots
        found = mates & census.exposed & masks.below(slot)
        if self.game.cover_pairs:
            others = census.slots & ~masks.bit(slot)
            found |= self.uncovered(mates & self.geometry.beneath[slot], others)
        return found

    def paired(self, census: records.Census) -> Mask:
        """The exposed cards that have an exposed mate."""
        found, exposed = masks.EMPTY, census.exposed
        while exposed:
            found |= self.matching.mates[masks.lowest(exposed)]
            exposed = masks.without_lowest(exposed)
        return found & census.exposed

    def forced_pair(self, census: records.Census, paired: Mask, talon: Tally) -> Mask:
        """The mask of two exposed cards that every win removes together, or 0 if none is found.

        Both are among the `paired`. Holds for: sums of 13.
        """
        candidates = paired & self.required
        while candidates:
            slot = masks.lowest(candidates)
            candidates = masks.without_lowest(candidates)
            mates = self.matching.mates[slot] & census.slots
            mate = masks.bit(masks.lowest(mates & census.exposed))
            if not self._can_pair_otherwise(census.slots, talon, slot, mates & ~mate):
                return masks.bit(slot) | mate
        return 0

    def _can_pair_otherwise(self, slots: Mask, talon: Tally, slot: int, mates: Mask) -> bool:
        """Whether its couple can be matched if `slot` leaves with the talon or with `mates`."""
        slots &= ~masks.bit(slot)
        rank = self.ranks[slot]
        if tallies.count(talon, tallies.KING - rank):
            left = talon - tallies.one(tallies.KING - rank)
            if not tallies.excess(self._couple_needs(slots, rank), left):
                return True
        while mates:
            others = slots & ~masks.bit(masks.lowest(mates))
            if not tallies.excess(self._couple_needs(others, rank), talon):
                return True
            mates = masks.without_lowest(mates)
        return False

    def without_partners(self, census: records.Census, talon: Tally) -> int:
        """The fields of the ranks in `talon`, lone kings aside, that pair with no tableau card."""
        offered = tallies.fields(census.offers)
        if self.game.neighbors:
            offered = tallies.with_neighbors(offered)
        else:
            offered |= tallies.field(tallies.KING)
        return tallies.fields(talon) & ~offered

    def uncovered(self, candidates: Mask, slots: Mask) -> Mask:
        """Those of the `candidates` that none of `slots` covers."""
        found = masks.EMPTY
        while candidates:
            slot = masks.lowest(candidates)
            candidates = masks.without_lowest(candidates)
            found |= masks.bit_if(slot, not self.geometry.covers[slot] & slots)
        return found

    def _couple_needs(self, slots: Mask, rank: int) -> Tally:
        return self.matching.needs(slots & self.of_rank[rank], slots & self.takers[rank], rank)

    def _without_mates(self, slots: Mask) -> Tally:
        """The tally of the required cards that can pair with no other card of the tableau."""
        tally, rest = tallies.EMPTY, slots & self.required
        while rest:
            slot = masks.lowest(rest)
            rest = masks.without_lowest(rest)
            if not self.matching.mates[slot] & slots:
                tally += self._offer[slot]
        return tally
