"""A relaxation: an easier game that can do all that the real one can, and so bounds its result.

In it talon cards are *free*: any of them can be played at any time. So they are only a tally, and
positions are few. The exception is the waste's first packet, when the stock is not playable. No
draw ever stops inside it, so its cards are *buried*: they can only leave from the top down.
To keep the order of more cards would refute more positions, but costs more than it saves.

Holds for: sums of 13.
"""

from kingtut.solver import native
from kingtut.solver.bits import hashes, masks, sequences, tallies
from kingtut.solver.bits.masks import Mask
from kingtut.solver.bits.sequences import Ranks
from kingtut.solver.bits.tallies import Tally
from kingtut.solver.exact import records
from kingtut.solver.exact.ending import Ending
from kingtut.solver.exact.game import Game
from kingtut.solver.exact.supply import Supply
from kingtut.solver.parts.memory import zeros

# The relaxation can itself be too large to search. So each call of `reaches` adds a few steps to
# an allowance, and when that runs out the answer is a harmless True.
_STEPS_A_CALL = 16
_MOST_STEPS = 512

# Values beyond any score. To ask for `_ALL` is to ask for an exact value.
_LOST = -10_000
_ALL = 5_000
_UNDECIDED = 10_000


class Relaxation:
    """The value of a position is the most that a line from it can gain, or `_LOST`.

    A gain counts the line's removals, and every row that is clear at its end. Where points do not
    matter, every gain is 0. A search may stop as soon as it has found `enough`.
    The buried cards are a sequence, top card first.
    """

    def __init__(self, game: Game, ending: Ending, cache_bits: int) -> None:
        self.game, self.ending, self.supply = game, ending, Supply(game)
        self.tableau = self.ending.tableau
        self._points = self.game.removal_points if self.game.counts_points else 0
        self._allowance = _MOST_STEPS
        self.steps = 0
        self._use_cache(cache_bits)

    def resize(self, cache_bits: int) -> None:
        """Move what is known to a cache of `2**cache_bits` positions."""
        if cache_bits == self.cache_bits:
            return
        old_block, old_size = self._block, masks.bit(self.cache_bits)
        self._use_cache(cache_bits)
        old_cache = native.address(old_block)
        for place in range(old_size):
            old = records.relaxed_at(old_cache, place)
            new = self._entry_for(old.slots, old.free, old.buried)
            new.slots, new.free, new.buried = old.slots, old.free, old.buried
            new.value, new.is_exact = old.value, old.is_exact

    def _use_cache(self, bits: int) -> None:
        self._block = zeros(records.RELAXED_BYTES << bits)
        self._cache, self.cache_bits = native.address(self._block), bits

    def _entry_for(self, slots: Mask, free: Tally, buried: Ranks) -> records.Relaxed:
        key = hashes.mix(hashes.mix(hashes.mix(slots) ^ free) ^ buried)
        return records.relaxed_at(self._cache, hashes.top_bits(key, self.cache_bits))

    def reaches(self, node: records.Node, census: records.Census, talon: Tally, score: int) -> bool:
        """False if no line from here ends with at least `score`, and as a win if it must be one."""
        self._allowance = min(self._allowance + _STEPS_A_CALL, _MOST_STEPS)
        free, buried = talon, sequences.EMPTY
        if self.game.draw_count > 1 and not self.game.stock_playable:
            for index in range(self._buried_cards(node)):
                rank = records.talon_rank(node, index)
                free -= tallies.one(rank)
                # What lies under a card that can never be played is lost for good.
                buried = sequences.with_first(buried, rank) if rank else 0

        kings = tallies.count(free, tallies.KING)  # They go at once.
        free &= ~tallies.field(tallies.KING)

        enough = 0
        if self.game.counts_points:
            earned = self.ending.removal_points(census, node.talon_size, talon)
            enough = score - earned - self._points * kings
        # A search for the best score keeps asking for more, so exact values serve it longer.
        value = self._value(census, free, buried, _ALL if self.game.scoring else enough)
        return value >= enough

    def _buried_cards(self, node: records.Node) -> int:
        """How many cards at the bottom of the waste can only leave from the top down."""
        packet = self.game.draw_count
        cards = packet
        # A packet whose top card can never be played stays whole, so the next one cannot shift.
        while cards < node.talon_size and not records.talon_rank(node, cards - 1):
            cards += packet
        # From a cursor inside one of these packets, draws stop at other cards.
        if not self.game.ends_packet[node.cursor]:
            cards = min(cards, node.cursor)
        return min(cards, node.talon_size)

    def _talon_pairs(self, free: Tally) -> int:
        """The removals that these free cards can make among themselves."""
        pairs = 0
        if self.game.stock_playable:
            for rank in range(1, tallies.KING // 2 + 1):
                pairs += min(tallies.count(free, rank), tallies.count(free, tallies.KING - rank))
        return pairs

    def _value(self, census: records.Census, free: Tally, buried: Ranks, enough: int) -> int:
        if sequences.at(buried, 0) == tallies.KING:
            return self._after_removal(census, free, sequences.without(buried, 0), enough)
        if census.exposed & self.tableau.kings:
            king = masks.bit(masks.lowest(census.exposed & self.tableau.kings))
            return self._after_removal(self.tableau.without(census, king), free, buried, enough)

        talon = free + sequences.tally(buried)
        if self.game.must_win and not self.supply.allows(census, talon):
            return _LOST
        value = self._value_of_stopping(census, free, talon)
        if value >= enough:
            return value

        # Free cards beyond what the tableau can take matter only for the pairs that they make with
        # each other. To take them out lets more positions coincide.
        surplus = tallies.excess(free, census.offers) & ~tallies.couple(self.game.target_rank)
        gain = self._points * self._talon_pairs(surplus) if self.game.counts_points else 0
        moving = self._value_of_moving(census, free - surplus, buried, enough - gain)
        return max(value, gain + moving)

    def _value_of_moving(
        self, census: records.Census, free: Tally, buried: Ranks, enough: int
    ) -> int:
        entry = self._entry_for(census.slots, free, buried)
        known = entry.slots == census.slots and entry.free == free and entry.buried == buried
        if known and (entry.is_exact or entry.value >= enough):
            return entry.value
        if not self._allowance:
            return _UNDECIDED
        self._allowance -= 1
        self.steps += 1

        value = self._best_move(census, free, buried, enough)
        if value < _UNDECIDED:
            entry.slots, entry.free, entry.buried = census.slots, free, buried
            entry.value, entry.is_exact = value, value < enough
        return value

    def _after_removal(
        self, census: records.Census, free: Tally, buried: Ranks, enough: int
    ) -> int:
        """The value of the removal that leaves this position."""
        return self._points + self._value(census, free, buried, enough - self._points)

    def _value_of_stopping(self, census: records.Census, free: Tally, talon: Tally) -> int:
        """The value of leaving the tableau and the buried cards as they are."""
        if self.game.must_win:
            if census.slots & self.tableau.required:
                return _LOST
            paired = self._talon_pairs(free & tallies.couple(self.game.target_rank))
            if self.ending.target_cards_to_go(census, talon) > paired:
                return _LOST
        if not self.game.counts_points:
            return 0
        return self._points * self._talon_pairs(free) + self.tableau.geometry.bonus(census.slots)

    def _best_move(self, census: records.Census, free: Tally, buried: Ranks, enough: int) -> int:
        # If every tableau card of a couple has a free partner, and none of the couple is buried,
        # then those cards compete for nothing and may as well go at once.
        contested = tallies.excess(census.offers, free) | sequences.tally(buried)
        exposed = census.exposed
        while exposed:
            slot = masks.lowest(exposed)
            exposed = masks.without_lowest(exposed)
            if not contested & tallies.couple(self.tableau.ranks[slot]):
                return self._best_for(census, slot, 0, free, buried, enough)

        best, exposed = _LOST, census.exposed
        while exposed and best < enough:
            slot = masks.lowest(exposed)
            exposed = masks.without_lowest(exposed)
            mates = self.tableau.pairing_with(census, slot)
            best = max(best, self._best_for(census, slot, mates, free, buried, enough))
        return best

    def _best_for(
        self,
        census: records.Census,
        slot: int,
        mates: Mask,
        free: Tally,
        buried: Ranks,
        enough: int,
    ) -> int:
        """The best value of removing an exposed card, with one of `mates` or a talon card."""
        best, partner = _LOST, tallies.KING - self.tableau.ranks[slot]
        while mates and best < enough:
            pair = masks.bit(slot) | masks.bit(masks.lowest(mates))
            mates = masks.without_lowest(mates)
            after = self.tableau.without(census, pair)
            best = max(best, self._after_removal(after, free, buried, enough))
        if best < enough and sequences.at(buried, 0) == partner:
            after = self.tableau.without(census, masks.bit(slot))
            rest = sequences.without(buried, 0)
            best = max(best, self._after_removal(after, free, rest, enough))
        if best < enough and tallies.count(free, partner):
            after = self.tableau.without(census, masks.bit(slot))
            rest = free - tallies.one(partner)
            best = max(best, self._after_removal(after, rest, buried, enough))
        return best
