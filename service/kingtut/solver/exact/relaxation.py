"""A relaxation: an easier game that can do all that the real one can, and so bounds its result.

In it talon cards are *free*: any of them can be played at any time. So they are only a tally, and
positions are few. The exception is the waste's first packet, when the stock is not playable. No
draw ever stops inside it, so its cards are *buried*: they can only leave from the top down.

Holds for: sums of 13.
"""

from kingtut.solver.exact import native, records
from kingtut.solver.exact.ending import Ending
from kingtut.solver.exact.game import Game
from kingtut.solver.exact.matching import Matching
from kingtut.solver.exact.memory import zeros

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
    The buried cards are a run, top card first.
    """

    def __init__(self, game: Game, ending: Ending, cache_bits: int) -> None:
        self.game, self.ending, self.matching = game, ending, Matching(game)
        self.tableau = self.ending.tableau
        self._points = self.game.removal_points if self.game.counts_points else 0
        self._allowance = _MOST_STEPS
        self.steps = 0
        self.resize(cache_bits)

    def resize(self, cache_bits: int) -> None:
        """Go on with an empty cache of `2**cache_bits` positions."""
        self._block = zeros(records.RELAXED_BYTES << cache_bits)
        self._cache, self.cache_bits = native.address(self._block), cache_bits

    def reaches(self, node: records.Node, outline: records.Outline, talon: int, score: int) -> bool:
        """False if no line from here ends with at least `score`, and as a win if it must be one."""
        self._allowance = min(self._allowance + _STEPS_A_CALL, _MOST_STEPS)
        free, buried = talon, native.one(0)
        if self.game.draw_count > 1 and not self.game.stock_playable:
            for index in range(self._buried_cards(node)):
                rank = records.talon_rank(node, index)
                free -= native.one(rank)
                # What lies under a card that can never be played is lost for good.
                buried = native.with_first(buried, rank) if rank else 0

        kings = native.count(free, native.KING)  # They go at once.
        free &= ~native.field(native.KING)

        enough = 0
        if self.game.counts_points:
            earned = self.ending.removal_points(outline, node.talon_size, talon)
            enough = score - earned - self._points * kings
        # A search for the best score keeps asking for more, so exact values serve it longer.
        value = self._value(outline, free, buried, _ALL if self.game.scoring else enough)
        return value >= enough

    def _buried_cards(self, node: records.Node) -> int:
        """How many cards at the bottom of the waste can only leave from the top down."""
        packet = self.game.draw_count
        cards = packet
        # A packet whose top card can never be played stays whole, so the next one cannot shift.
        while cards < node.talon_size and not records.talon_rank(node, cards - 1):
            cards += packet
        # From a cursor inside one of these packets, draws stop at other cards.
        if node.cursor % packet:
            cards = min(cards, node.cursor)
        return min(cards, node.talon_size)

    def _talon_pairs(self, free: int) -> int:
        """The removals that these free cards can make among themselves."""
        pairs = 0
        if self.game.stock_playable:
            for rank in range(1, native.KING // 2 + 1):
                pairs += min(native.count(free, rank), native.count(free, native.KING - rank))
        return pairs

    def _value(self, outline: records.Outline, free: int, buried: int, enough: int) -> int:
        if native.nibble(buried, 0) == native.KING:
            return self._after_removal(outline, free, native.without_nibble(buried, 0), enough)
        if outline.exposed & self.tableau.kings:
            king = native.bit(native.lowest(outline.exposed & self.tableau.kings))
            return self._after_removal(self.tableau.without(outline, king), free, buried, enough)

        talon = free + native.tally_of(buried)
        if self.game.must_win and not self.matching.allows(outline, talon):
            return _LOST
        value = self._value_of_stopping(outline, free, talon)
        if value >= enough:
            return value

        # Free cards beyond what the tableau can take matter only for the pairs that they make with
        # each other. To take them out lets more positions coincide.
        surplus = native.excess(free, outline.offers) & ~native.couple(self.game.target_rank)
        gain = self._points * self._talon_pairs(surplus) if self.game.counts_points else 0
        moving = self._value_of_moving(outline, free - surplus, buried, enough - gain)
        return max(value, gain + moving)

    def _value_of_moving(
        self, outline: records.Outline, free: int, buried: int, enough: int
    ) -> int:
        key = native.mix(native.mix(native.mix(outline.slots) ^ free) ^ buried)
        entry = records.relaxed_at(self._cache, native.top_bits(key, self.cache_bits))
        known = entry.slots == outline.slots and entry.free == free and entry.buried == buried
        if known and (entry.is_exact or entry.value >= enough):
            return entry.value
        if not self._allowance:
            return _UNDECIDED
        self._allowance -= 1
        self.steps += 1

        value = self._best_move(outline, free, buried, enough)
        if value < _UNDECIDED:
            entry.slots, entry.free, entry.buried = outline.slots, free, buried
            entry.value, entry.is_exact = value, value < enough
        return value

    def _after_removal(self, outline: records.Outline, free: int, buried: int, enough: int) -> int:
        """The value of the removal that leaves this position."""
        return self._points + self._value(outline, free, buried, enough - self._points)

    def _value_of_stopping(self, outline: records.Outline, free: int, talon: int) -> int:
        """The value of leaving the tableau and the buried cards as they are."""
        if self.game.must_win:
            if outline.slots & self.tableau.required:
                return _LOST
            paired = self._talon_pairs(free & native.couple(self.game.target_rank))
            if self.ending.target_cards_to_go(outline, talon) > paired:
                return _LOST
        if not self.game.counts_points:
            return 0
        return self._points * self._talon_pairs(free) + self.tableau.geometry.bonus(outline.slots)

    def _best_move(self, outline: records.Outline, free: int, buried: int, enough: int) -> int:
        # If every tableau card of a couple has a free partner, and none of the couple is buried,
        # then those cards compete for nothing and may as well go at once.
        contested = native.excess(outline.offers, free) | native.tally_of(buried)
        exposed = outline.exposed
        while exposed:
            slot = native.lowest(exposed)
            exposed = native.without_lowest(exposed)
            if not contested & native.couple(self.tableau.ranks[slot]):
                return self._best_for(outline, slot, 0, free, buried, enough)

        best, exposed = _LOST, outline.exposed
        while exposed and best < enough:
            slot = native.lowest(exposed)
            exposed = native.without_lowest(exposed)
            mates = self.tableau.pairing_with(outline, slot)
            best = max(best, self._best_for(outline, slot, mates, free, buried, enough))
        return best

    def _best_for(
        self, outline: records.Outline, slot: int, mates: int, free: int, buried: int, enough: int
    ) -> int:
        """The best value of removing an exposed card, with one of `mates` or a talon card."""
        best, partner = _LOST, native.KING - self.tableau.ranks[slot]
        while mates and best < enough:
            pair = native.bit(slot) | native.bit(native.lowest(mates))
            mates = native.without_lowest(mates)
            after = self.tableau.without(outline, pair)
            best = max(best, self._after_removal(after, free, buried, enough))
        if best < enough and native.nibble(buried, 0) == partner:
            after = self.tableau.without(outline, native.bit(slot))
            rest = native.without_nibble(buried, 0)
            best = max(best, self._after_removal(after, free, rest, enough))
        if best < enough and native.count(free, partner):
            after = self.tableau.without(outline, native.bit(slot))
            rest = free - native.one(partner)
            best = max(best, self._after_removal(after, rest, buried, enough))
        return best
