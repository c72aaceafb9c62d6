"""How many cards of a couple can pair within the tableau: a maximum bipartite matching.

Two cards are *mates* if their ranks pair and neither has to leave before the other can.
"""

from kingtut.solver import capacity, native
from kingtut.solver.bits import hashes, masks, tallies
from kingtut.solver.bits.masks import Mask
from kingtut.solver.bits.tallies import Tally


class Matching:
    def __init__(self, required: Mask, slot_count: int) -> None:
        """The caller fills in `mates`, a mask for each slot."""
        if not native.COMPILED:
            self.mates, self._held_by = native.array(capacity.SLOTS), native.array(capacity.SLOTS)
        self._required = required
        # A couple has far fewer censuses than the tableau, so a small cache holds most of them.
        self._bits = 7 + slot_count // 9
        self._block = bytearray(16 << self._bits)
        self._cache = native.as_u64(self._block)

    def needs(self, own: Mask, partners: Mask, rank: int) -> Tally:
        """The tally of the talon cards that a couple needs for its required cards to go.

        The slots `own` hold `rank`, and `partners` the other rank. By the theorem of Mendelsohn
        and Dulmage, the two sides can be served together if each can be served alone.
        """
        slots = own | partners
        key_at = 2 * hashes.top_bits(hashes.mix(slots), self._bits)
        if self._cache[key_at] != slots:
            needs = tallies.one(tallies.KING - rank) * self._unmatched(own, partners)
            needs += tallies.one(rank) * self._unmatched(partners, own)
            self._cache[key_at], self._cache[key_at + 1] = slots, needs
        return self._cache[key_at + 1]

    def _unmatched(self, seekers: Mask, candidates: Mask) -> int:
        """The fewest required `seekers` that are left without one of the `candidates`."""
        unmatched, self._held = 0, 0
        seekers &= self._required
        while seekers:
            self._untried = candidates
            unmatched += not self._augment(masks.lowest(seekers))
            seekers = masks.without_lowest(seekers)
        return unmatched

    def _augment(self, slot: int) -> bool:
        """Find `slot` a mate, if need be by finding another for the card that holds it."""
        while self.mates[slot] & self._untried:
            mate = masks.lowest(self.mates[slot] & self._untried)
            self._untried &= ~masks.bit(mate)
            if not masks.has(self._held, mate) or self._augment(self._held_by[mate]):
                self._held |= masks.bit(mate)
                self._held_by[mate] = slot
                return True
        return False
