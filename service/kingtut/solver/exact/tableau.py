"""One deal's tableau, and its outlines.

Giza alone has some 94 million outlines, so none is made in advance. Each is worked out when the
search gets there, mostly from the one before it, and the latest are kept in a small cache.
"""

from kingtut.rules.cards import RANK_OF
from kingtut.rules.position import Position
from kingtut.solver.exact import capacity, native, records
from kingtut.solver.exact.game import Game
from kingtut.solver.exact.geometry import geometry_of
from kingtut.solver.exact.mating import Mating

_CACHE_BITS = 5
"""The cache has `2**_CACHE_BITS` places for the outlines of each size."""


class Tableau:
    """An outline stays valid until another with as many cards is asked for.

    A removal only leads to smaller outlines, so those on the way to it all stay valid.
    """

    def __init__(self, game: Game, position: Position) -> None:
        self.game = game
        self.geometry = geometry_of(position.rules.level.layout, self.game.cover_pairs)
        self._block = bytearray(
            (self.geometry.slot_count + 1) * records.OUTLINE_BYTES << _CACHE_BITS
        )
        self._outlines = native.address(self._block)
        if not native.COMPILED:
            # By slot: its rank, and what it adds to an outline's `offers` and `due`.
            self.ranks = native.array(capacity.SLOTS)
            self._offer, self._due = native.array(capacity.SLOTS), native.array(capacity.SLOTS)
            # By rank: the slots that hold it, and those that hold a partner for it.
            self.of_rank, self.takers = native.array(capacity.RANKS), native.array(capacity.RANKS)
        self._read_cards(position.slots.translate(RANK_OF))
        self.kings = 0 if self.game.neighbors else self.of_rank[native.KING]
        self.required = self._find_required() if self.game.must_win else 0

        self.mating = Mating(self.required, self.geometry.slot_count)
        for slot in range(self.geometry.slot_count):
            self._due[slot] = self._offer[slot] if native.has(self.required, slot) else 0
            self.mating.mates[slot] = self.geometry.can_meet[slot] & self.takers[self.ranks[slot]]

    def _read_cards(self, ranks: bytes) -> None:
        self.start = 0
        for slot in range(len(ranks)):
            rank = self.ranks[slot] = ranks[slot]
            if rank:
                self.start |= native.bit(slot)
                self.of_rank[rank] |= native.bit(slot)
                self._offer[slot] = native.one(rank if self.game.neighbors else native.KING - rank)
        for rank in range(1, capacity.RANKS):
            for other in range(1, capacity.RANKS):
                if native.has(self.game.partners[rank], other):
                    self.takers[rank] |= self.of_rank[other]

    def _find_required(self) -> int:
        """The slots that every win empties. Holds for: all rules."""
        if not self.game.has_target:
            return self.start
        required = native.one(0)
        for slot in range(self.geometry.slot_count):
            if self._blocks_target(self.geometry.blocks[slot]):
                required |= native.bit(slot)
        return required & self.start

    def _blocks_target(self, staying: int) -> bool:
        """Whether a target is out of reach so long as these slots keep their cards."""
        rank = self.game.target_rank
        if rank:
            if native.bit_count(staying & self.of_rank[rank]) > self.game.spare:
                return True
            # With sums of 13, a partner leaves with each card of the rank.
            partners = 0 if self.game.neighbors else native.bit_count(staying & self.takers[rank])
            if partners > self.game.spare:
                return True
        bonus_lost = self.geometry.bonus(0) - self.geometry.bonus(staying)
        return self.game.max_score - bonus_lost < self.game.target_score

    def outline(self, slots: int, size: int) -> records.Outline:
        """The outline of these slots, of which there are `size`."""
        outline = self._place_for(slots, size)
        if outline.slots == slots:
            return outline
        outline.slots, outline.size, outline.exposed = slots, size, self.uncovered(slots, slots)
        self._count_cards(outline)
        outline.needs = 0
        if self.game.neighbors:
            outline.needs = self._without_mates(slots)
        else:
            for rank in range(1, native.KING // 2 + 1):
                outline.needs += self._couple_needs(slots, rank)
        return outline

    def _count_cards(self, outline: records.Outline) -> None:
        tally = offers = due = native.one(0)
        blocking, rest = 0, outline.slots
        while rest:
            slot = native.lowest(rest)
            rest = native.without_lowest(rest)
            tally += native.one(self.ranks[slot])
            offers += self._offer[slot]
            due += self._due[slot]
            blocking += self.geometry.blocked_counts[slot]
        outline.tally, outline.offers, outline.due, outline.blocking = tally, offers, due, blocking

    def without(self, outline: records.Outline, gone: int) -> records.Outline:
        """The outline after one removal, which takes the one or two slots of the mask `gone`."""
        slots, size = (
            outline.slots & ~gone,
            outline.size - (2 if native.without_lowest(gone) else 1),
        )
        after = self._place_for(slots, size)
        if after.slots == slots:
            return after
        after.slots, after.size = slots, size
        after.tally, after.offers, after.due = outline.tally, outline.offers, outline.due
        after.exposed, after.blocking = outline.exposed, outline.blocking
        rank = self.ranks[native.lowest(gone)]
        while gone:
            slot = native.lowest(gone)
            gone = native.without_lowest(gone)
            after.tally -= native.one(self.ranks[slot])
            after.offers -= self._offer[slot]
            after.due -= self._due[slot]
            after.blocking -= self.geometry.blocked_counts[slot]
            for side in range(capacity.COVERS):
                under = self.geometry.lies_on[capacity.COVERS * slot + side]
                after.exposed |= native.bit_if(under, not self.geometry.covers[under] & slots)
        after.exposed &= slots

        if self.game.neighbors:
            after.needs = self._without_mates(slots)
        elif rank == native.KING:
            after.needs = outline.needs
        else:
            other_couples = outline.needs & ~native.couple(rank)
            after.needs = other_couples + self._couple_needs(slots, rank)
        return after

    def _place_for(self, slots: int, size: int) -> records.Outline:
        index = (size << _CACHE_BITS) + native.top_bits(native.mix(slots), _CACHE_BITS)
        return records.outline_at(self._outlines, index)

    def pairing_with(self, outline: records.Outline, slot: int) -> int:
        """The slots whose cards can be removed with the exposed card in `slot`.

        Of two exposed cards, only the later slot names the other, so that no pair comes twice.
        """
        mates = self.mating.mates[slot] & outline.slots
        found = mates & outline.exposed & native.below(slot)
        if self.game.cover_pairs:
            others = outline.slots & ~native.bit(slot)
            found |= self.uncovered(mates & self.geometry.beneath[slot], others)
        return found

    def forced_pair(self, outline: records.Outline, talon: int) -> int:
        """The mask of two exposed cards that every win removes together, or 0 if none is found.

        Holds for: sums of 13.
        """
        exposed = outline.exposed & self.required
        while exposed:
            slot = native.lowest(exposed)
            exposed = native.without_lowest(exposed)
            mates = self.mating.mates[slot] & outline.slots
            if mates & outline.exposed:
                mate = native.bit(native.lowest(mates & outline.exposed))
                if not self._can_pair_otherwise(outline.slots, talon, slot, mates & ~mate):
                    return native.bit(slot) | mate
        return 0

    def _can_pair_otherwise(self, slots: int, talon: int, slot: int, mates: int) -> bool:
        """Whether its couple can be matched if `slot` leaves with the talon or with `mates`."""
        slots &= ~native.bit(slot)
        rank = self.ranks[slot]
        if native.count(talon, native.KING - rank):
            left = talon - native.one(native.KING - rank)
            if not native.excess(self._couple_needs(slots, rank), left):
                return True
        while mates:
            others = slots & ~native.bit(native.lowest(mates))
            if not native.excess(self._couple_needs(others, rank), talon):
                return True
            mates = native.without_lowest(mates)
        return False

    def without_partners(self, outline: records.Outline, talon: int) -> int:
        """The fields of the ranks in `talon`, lone kings aside, that pair with no tableau card."""
        offered = native.fields(outline.offers)
        if self.game.neighbors:
            offered = native.with_neighbors(offered)
        else:
            offered |= native.field(native.KING)
        return native.fields(talon) & ~offered

    def uncovered(self, candidates: int, slots: int) -> int:
        """Those of the `candidates` that none of `slots` covers."""
        found = native.one(0)
        while candidates:
            slot = native.lowest(candidates)
            candidates = native.without_lowest(candidates)
            found |= native.bit_if(slot, not self.geometry.covers[slot] & slots)
        return found

    def _couple_needs(self, slots: int, rank: int) -> int:
        return self.mating.needs(slots & self.of_rank[rank], slots & self.takers[rank], rank)

    def _without_mates(self, slots: int) -> int:
        """The tally of the required cards that can pair with no other card of the tableau."""
        tally, rest = native.one(0), slots & self.required
        while rest:
            slot = native.lowest(rest)
            rest = native.without_lowest(rest)
            if not self.mating.mates[slot] & slots:
                tally += self._offer[slot]
        return tally
