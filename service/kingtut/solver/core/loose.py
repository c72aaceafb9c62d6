"""An easier game, for sums of 13, whose result bounds that of the real one.

In it any talon card can be played at any time, so the talon is only a tally and positions are few.
The exception is the waste's first packet, when the stock is not playable: no draw ever stops inside
it, so its cards can only leave from the top down. They are *buried*, four bits each, top lowest.
"""

from kingtut.rules.position import REMOVAL_POINTS
from kingtut.solver.core import matching, native, records
from kingtut.solver.core.game import Game
from kingtut.solver.core.matching import Matching
from kingtut.solver.core.memory import zeros
from kingtut.solver.core.pyramid import Pyramid

# Each question earns some steps. Where the easier game is itself too big, it gives up with a
# value above any real one, so it neither swamps the search nor keeps it from stopping on time.
_STEPS_EARNED = 32
_STEPS_SAVED = 512
_UNDECIDED = 4095


class LooseGame:
    """A position's value is 1 for a win and 0 for a loss or, if scoring, the most points."""

    def __init__(self, game: Game, pyramid: Pyramid) -> None:
        self.game, self.pyramid, self.matching = game, pyramid, Matching(game)
        self._points = REMOVAL_POINTS if self.game.scoring else 0
        self._allowance = _STEPS_SAVED
        self.steps = 0
        self.resize(11)

    def resize(self, bits: int) -> None:
        """Start again with a cache of `2**bits` positions."""
        self._block = zeros(16 << bits)
        self._cache = native.as_u64(self._block)
        self._shift = 64 - bits

    def value(self, node: records.Node, outline: records.Outline, tally: int) -> int:
        """If scoring, it counts the row bonuses already earned but not the removals."""
        self._allowance = min(self._allowance + _STEPS_EARNED, _STEPS_SAVED)
        buried = 0
        if self.game.draw_count > 1 and not self.game.stock_playable:
            packet = min(self.game.draw_count, node.cursor or node.size)
            for index in range(packet):
                rank = native.nibble(node.talon[0], index)
                tally -= native.one(rank)
                # What lies under a card that can never be played is lost for good.
                buried = buried << 4 | rank if rank else 0

        # Talon kings and pairs of talon cards do not touch the pyramid; they are counted here.
        alone = native.count(tally, native.KING)
        if self.game.scoring and self.game.stock_playable:
            for rank in range(1, 7):
                alone += min(native.count(tally, rank), native.count(tally, 13 - rank))
        tally &= native.one(native.KING) - 1
        tally -= matching.excess(tally, outline.offers)
        return self._points * alone + self._value(outline, tally, buried)

    def _value(self, outline: records.Outline, tally: int, buried: int) -> int:
        if buried & 15 == native.KING:
            return self._points + self._value(outline, tally, buried >> 4)
        if outline.exposed & self.pyramid.kings:
            king = native.lowest(outline.exposed & self.pyramid.kings)
            return self._points + self._value(self.pyramid.without(outline, king), tally, buried)
        if not outline.slots:
            return self.pyramid.bonus(outline) if self.game.scoring else 1

        hidden, rest = native.one(0), buried
        while rest:
            hidden += native.one(rest & 15)
            rest >>= 4
        if not self.game.scoring and not self.matching.allows(outline, tally + hidden):
            return 0

        key = buried << 16 | outline.number
        entry = 2 * (native.mix(native.mix(tally) ^ key) >> self._shift)
        if self._cache[entry] == tally and self._cache[entry + 1] >> 16 == key:
            return self._cache[entry + 1] & 0xFFFF
        if not self._allowance:
            return _UNDECIDED
        self._allowance -= 1
        self.steps += 1
        value = self._best_move(outline, tally, buried, hidden)
        if value < _UNDECIDED:
            self._cache[entry], self._cache[entry + 1] = tally, key << 16 | value
        return value

    def _best_move(self, outline: records.Outline, tally: int, buried: int, hidden: int) -> int:
        # If the talon has a free partner for every pyramid card of two matching ranks, and none
        # to dig up, then those cards need nothing else and may as well go at once.
        contested = matching.excess(outline.offers, tally) | hidden
        exposed = outline.exposed
        while exposed:
            slot = native.lowest(exposed)
            exposed &= exposed - 1
            rank = self.pyramid.ranks[slot]
            if not native.count(contested, rank) and not native.count(contested, 13 - rank):
                return self._with_talon(outline, slot, tally - native.one(13 - rank), buried)

        best = self.pyramid.bonus(outline) if self.game.scoring else 0
        enough = _UNDECIDED if self.game.scoring else 1
        exposed = outline.exposed
        while exposed and best < enough:
            slot = native.lowest(exposed)
            exposed &= exposed - 1
            partner = 13 - self.pyramid.ranks[slot]
            others = self.pyramid.pairing_with(outline, slot)
            while others and best < enough:
                after = self.pyramid.without(outline, slot)
                after = self.pyramid.without(after, native.lowest(others))
                others &= others - 1
                best = max(best, self._points + self._value(after, tally, buried))
            if buried & 15 == partner and best < enough:
                best = max(best, self._with_talon(outline, slot, tally, buried >> 4))
            if native.count(tally, partner) and best < enough:
                left = tally - native.one(partner)
                best = max(best, self._with_talon(outline, slot, left, buried))
        return best

    def _with_talon(self, outline: records.Outline, slot: int, tally: int, buried: int) -> int:
        """The value of pairing `slot` with a talon card, which leaves `tally` and `buried`."""
        value = self._value(self.pyramid.without(outline, slot), tally, buried)
        rank = self.pyramid.ranks[slot]
        # Unless its rank was in surplus there, the talon card was already counted in a pair.
        in_surplus = native.count(outline.offers, 13 - rank) > native.count(outline.offers, rank)
        return value + self._points if in_surplus or not self.game.stock_playable else value
