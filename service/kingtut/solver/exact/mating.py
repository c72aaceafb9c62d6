"""How many cards of a couple can pair within the tableau: a maximum bipartite matching.

Two cards are *mates* if their ranks pair and neither has to leave before the other can.
"""

from kingtut.solver.exact import capacity, native


class Mating:
    def __init__(self, required: int, slot_count: int) -> None:
        """The caller fills in `mates`, a mask for each slot."""
        if not native.COMPILED:
            self.mates, self._held_by = native.array(capacity.SLOTS), native.array(capacity.SLOTS)
        self._required = required
        # A couple has far fewer outlines than the tableau, so a small cache holds most of them.
        self._bits = 7 + slot_count // 9
        self._block = bytearray(16 << self._bits)
        self._cache = native.as_u64(self._block)

    def needs(self, own: int, partners: int, rank: int) -> int:
        """The tally of the talon cards that a couple needs for its required cards to go.

        The slots `own` hold `rank`, and `partners` the other rank. By the theorem of Mendelsohn
        and Dulmage, the two sides can be served together if each can be served alone.
        """
        slots = own | partners
        key_at = 2 * native.top_bits(native.mix(slots), self._bits)
        if self._cache[key_at] != slots:
            needs = native.one(native.KING - rank) * self._unmatched(own, partners)
            needs += native.one(rank) * self._unmatched(partners, own)
            self._cache[key_at], self._cache[key_at + 1] = slots, needs
        return self._cache[key_at + 1]

    def _unmatched(self, seekers: int, candidates: int) -> int:
        """The fewest required `seekers` that are left without one of the `candidates`."""
        unmatched, self._held = 0, 0
        seekers &= self._required
        while seekers:
            self._untried = candidates
            unmatched += not self._augment(native.lowest(seekers))
            seekers = native.without_lowest(seekers)
        return unmatched

    def _augment(self, slot: int) -> bool:
        """Find `slot` a mate, if need be by finding another for the card that holds it."""
        while self.mates[slot] & self._untried:
            mate = native.lowest(self.mates[slot] & self._untried)
            self._untried &= ~native.bit(mate)
            if not native.has(self._held, mate) or self._augment(self._held_by[mate]):
                self._held |= native.bit(mate)
                self._held_by[mate] = slot
                return True
        return False
