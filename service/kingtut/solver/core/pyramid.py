"""One deal's pyramid: its outlines, each worked out once, when the search first meets it."""

from kingtut.rules.position import Position
from kingtut.solver.core import native, records
from kingtut.solver.core.game import Game
from kingtut.solver.core.geometry import geometry


class Pyramid:
    """An outline's `offers` tally its cards, and its `needs` those that no pyramid card can take.

    Two cards can never leave together if one lies over the other, however far. With sums of 13,
    both tallies go by the partner's rank, ready to compare with the talon; kings count as kings.
    """

    def __init__(self, game: Game, position: Position) -> None:
        shape = geometry(position.rules.rows, position.rules.cover_pairs)
        self.game = game
        self.rows = position.rules.rows
        self.cover_pairs = position.rules.cover_pairs
        self.covers, self.weights = shape.covers, shape.weights
        self.row_masks, self.bonuses = shape.row_masks, shape.bonuses
        self._block = bytearray(shape.outline_count * records.OUTLINE_BYTES)
        self._memory = native.address(self._block)

        self.ranks, self.mates, self._matched = [0] * 45, shape.apart.copy(), [0] * 45
        self.of_rank, self.takers = [0] * 14, [0] * 14
        cards = position.slots
        for slot in range(len(cards)):
            self.ranks[slot] = cards[slot] >> 2
            self.of_rank[self.ranks[slot]] |= native.bit(slot)
        for rank in range(1, 14):
            for other in range(1, 14):
                if self.game.partners[rank] >> other & 1:
                    self.takers[rank] |= self.of_rank[other]
        self.kings = 0 if self.game.neighbors else self.of_rank[native.KING]

        for slot in range(len(cards)):
            self.mates[slot] &= self.takers[self.ranks[slot]]
        self.start = 0
        for slot in range(len(cards)):
            if cards[slot]:
                self._derive(self.start + self.weights[slot], self.at(self.start), slot, 1)
                self.start += self.weights[slot]

    def at(self, number: int) -> records.Outline:
        return records.outline_at(self._memory, number)

    def without(self, outline: records.Outline, slot: int) -> records.Outline:
        number = outline.number - self.weights[slot]
        after = self.at(number)
        if after.number != number:
            self._derive(number, outline, slot, -1)
        return after

    def pairing_with(self, outline: records.Outline, slot: int) -> int:
        """The lower slots whose cards can be removed with the exposed card in `slot`."""
        lower = self.mates[slot] & outline.slots & native.bit(slot) - 1
        found = lower & outline.exposed
        while self.cover_pairs and lower:
            other = native.lowest(lower)
            lower &= lower - 1
            if self.covers[other] & outline.slots == native.bit(slot):
                found |= native.bit(other)
        return found

    def bonus(self, outline: records.Outline) -> int:
        row = 0
        while outline.slots & self.row_masks[row]:
            row += 1
        return self.bonuses[row]

    def _derive(self, number: int, near: records.Outline, slot: int, change: int) -> None:
        """Fill in the outline that has one card more (`change` 1) or less (-1) than `near`."""
        outline = self.at(number)
        outline.number, outline.size = number, near.size + change
        outline.slots = slots = near.slots ^ native.bit(slot)

        exposed = slots
        for row in range(self.rows - 1):
            exposed &= ~((slots >> row + 1 | slots >> row + 2) & self.row_masks[row])
        outline.exposed = exposed

        rank = self.ranks[slot]
        partners = self.game.partners[rank]
        outline.usable = near.usable & ~partners
        while partners:
            if slots & self.takers[native.lowest(partners)]:
                outline.usable |= partners & -partners
            partners &= partners - 1

        offer = native.one(rank if self.game.neighbors or rank == native.KING else 13 - rank)
        outline.offers = near.offers + offer if change > 0 else near.offers - offer
        outline.needs, outline.pairs = near.needs, near.pairs
        if self.game.neighbors:
            self._find_lonely(outline)
        elif rank != native.KING:
            self._match(outline, near, rank)

    def _find_lonely(self, outline: records.Outline) -> None:
        outline.needs, paired, rest = 0, outline.size, outline.slots
        while rest:
            slot = native.lowest(rest)
            rest &= rest - 1
            if not self.mates[slot] & outline.slots:
                outline.needs += native.one(self.ranks[slot])
                paired -= 1
        outline.pairs = paired // 2

    def _match(self, outline: records.Outline, near: records.Outline, rank: int) -> None:
        """Pair as many cards of `rank` as can be within the pyramid; the rest need the talon."""
        pairs, self._taken = 0, 0
        rest = outline.slots & self.of_rank[rank]
        while rest:
            self._untried = outline.slots
            pairs += self._seat(native.lowest(rest))
            rest &= rest - 1
        outline.pairs += pairs - native.count(near.offers - near.needs, rank)
        both = native.one(rank) + native.one(13 - rank)
        outline.needs = near.needs & ~(15 * both) | (outline.offers & 15 * both) - pairs * both

    def _seat(self, slot: int) -> bool:
        """Find `slot` a mate, if need be by finding another for the card that holds it."""
        while self.mates[slot] & self._untried:
            mate = native.lowest(self.mates[slot] & self._untried)
            self._untried ^= native.bit(mate)
            if not self._taken & native.bit(mate) or self._seat(self._matched[mate]):
                self._taken |= native.bit(mate)
                self._matched[mate] = slot
                return True
        return False
