"""The rules once more, on a mutable table that compiles to C, for playing games by the thousand.

Daily deals depend on the order in which `find_pairs` lists removals and on the numbers that
`roll` gives, so neither may ever change.
"""

from kingtut.rules.variants import Pairing, Rules, Win

# A card is its place in the deck, from 1; 0 is none. The two places past the largest deck are
# never present, and stand in as the covers of the bottom row.
_PLACES = 107
_NO_COVER = 105
_MAX_PAIRS = 64


def filled(length: int, value: int = 0) -> list[int]:
    """A list that compiled code can copy into a C array, as it cannot `[0] * length` in place."""
    return [value] * length


class Table:
    """One deal, played forwards with `take` and `turn` and backwards with `rewind`."""

    def __init__(self, rules: Rules, deck: bytes) -> None:
        self.slot_count = rules.slot_count
        self.card_count = len(deck)
        self.draw_count = rules.draw_count
        self.passes = rules.passes
        self.neighbors = rules.pairing is Pairing.NEIGHBORS
        self.stock_playable = rules.stock_playable
        self.needs_all_cards = rules.win is Win.ALL_CARDS
        self.auto_kings = rules.auto_kings and not self.neighbors
        self.cover_pairs = rules.cover_pairs
        self.seed = 1 + int.from_bytes(deck, "big") % 2147483646

        self.rank = filled(_PLACES)
        self.present = filled(_PLACES)
        self.cover = filled(_PLACES, _NO_COVER)  # The left one of the two slots that cover a slot.
        self.following = filled(_PLACES)  # Waste and stock are one ring, linked through card 0.
        self.preceding = filled(_PLACES)
        self.taken = filled(_PLACES)
        self.playable = filled(_PLACES)
        self.first = filled(_MAX_PAIRS)
        self.second = filled(_MAX_PAIRS)
        self.taken_count = 0
        self._lay_out(deck, rules.rows)
        self.restart()

    def _lay_out(self, deck: bytes, rows: int) -> None:
        last = 0
        for card in range(1, self.card_count + 1):
            self.rank[card] = deck[card - 1] >> 2
            self.present[card] = 1
            if card > self.slot_count:
                self.following[last], self.preceding[card] = card, last
                last = card
        self.preceding[0] = last
        card = 0
        for width in range(1, rows):
            for _ in range(width):
                card += 1
                self.cover[card] = card + width

    def restart(self) -> None:
        self.rewind(0, 0, 1)
        self._take_auto_kings()

    def rewind(self, taken_count: int, waste_top: int, pass_number: int) -> None:
        """Go back to when these three had these values."""
        while self.taken_count > taken_count:
            self.taken_count -= 1
            card = self.taken[self.taken_count]
            self.present[card] = 1
            if card > self.slot_count:
                self.following[self.preceding[card]] = card
                self.preceding[self.following[card]] = card
        self.waste_top = waste_top
        self.pass_number = pass_number

    def is_won(self) -> bool:
        return self.taken_count == self.card_count if self.needs_all_cards else not self.present[1]

    def find_pairs(self) -> int:
        """Count the legal removals, and list them in `first` and `second`. A king is in both."""
        count = 0
        for i in range(self._find_playable()):
            card = self.playable[i]
            if self.rank[card] == 13 and not self.neighbors:
                count = self._list(count, card, card)
            for j in range(i):
                if self._match(self.playable[j], card):
                    count = self._list(count, self.playable[j], card)
        if self.cover_pairs:
            for slot in range(1, self.slot_count + 1):
                left = self.cover[slot]
                if self.present[left] != self.present[left + 1]:
                    card = left if self.present[left] else left + 1
                    if self._is_exposed(card) and self._match(slot, card):
                        count = self._list(count, slot, card)
        return count

    def take(self, pair: int) -> None:
        """Make one of the removals that `find_pairs` has just listed."""
        self._remove(self.first[pair])
        if self.second[pair] != self.first[pair]:
            self._remove(self.second[pair])
        self._take_auto_kings()

    def can_turn(self) -> bool:
        if self.following[self.waste_top]:
            return True
        return self.waste_top != 0 and self.pass_number != self.passes

    def turn(self) -> None:
        """Draw, or redeal if the stock is empty."""
        if self.following[self.waste_top]:
            for _ in range(self.draw_count):
                if self.following[self.waste_top]:
                    self.waste_top = self.following[self.waste_top]
        else:
            self.waste_top = 0
            self.pass_number += 1
        self._take_auto_kings()

    def roll(self, sides: int) -> int:
        """A number below `sides`, from Park and Miller's generator, which the deck seeds."""
        self.seed = self.seed * 48271 % 2147483647
        return self.seed * sides >> 31

    def _is_exposed(self, slot: int) -> bool:
        left = self.cover[slot]
        return self.present[slot] > self.present[left] + self.present[left + 1]

    def _match(self, one: int, other: int) -> bool:
        if self.neighbors:
            return -1 <= self.rank[one] - self.rank[other] <= 1
        return self.rank[one] + self.rank[other] == 13

    def _find_playable(self) -> int:
        count = 0
        for slot in range(1, self.slot_count + 1):
            if self._is_exposed(slot):
                self.playable[count] = slot
                count += 1
        if self.waste_top:
            self.playable[count] = self.waste_top
            count += 1
        if self.stock_playable and self.following[self.waste_top]:
            self.playable[count] = self.following[self.waste_top]
            count += 1
        return count

    def _list(self, count: int, first: int, second: int) -> int:
        self.first[count], self.second[count] = first, second
        return count + 1

    def _remove(self, card: int) -> None:
        self.present[card] = 0
        self.taken[self.taken_count] = card
        self.taken_count += 1
        if card > self.slot_count:
            self.following[self.preceding[card]] = self.following[card]
            self.preceding[self.following[card]] = self.preceding[card]
            if card == self.waste_top:
                self.waste_top = self.preceding[card]

    def _take_auto_kings(self) -> None:
        while self.auto_kings and not self.is_won():
            for i in range(self._find_playable()):
                if self.rank[self.playable[i]] == 13:
                    self._remove(self.playable[i])
                    break
            else:
                return
