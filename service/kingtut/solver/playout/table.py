"""A level on a mutable table that compiles to C, for playing games by the thousand.

A card is its place in the deck, counted from 1, so the layout's cards come first. 0 is no card.

Daily deals depend on the order in which `find_removals` lists removals and on the numbers that
`roll` gives, so neither may ever change.
"""

from kingtut.rules.cards import RANK_OF
from kingtut.rules.level import Level
from kingtut.rules.moves import DRAW, REDEAL, Move, removal
from kingtut.rules.places import STOCK, WASTE
from kingtut.rules.rule_set import Rules
from kingtut.solver import native
from kingtut.solver.known_rules import KnownRules
from kingtut.solver.playout import capacity

KNOWN_RULES = KnownRules(
    "The playout table",
    """
    rows decks draw_count passes pairing.NEIGHBORS stock_playable face_down win.ALL_CARDS auto_kings
    cover_pairs layout challenge challenge.rank challenge.count challenge.score challenge.move_limit
    """,
)

TURN = -1
"""In a recorded line a removal is its place in the table's list, and this is any other move."""

# Park and Miller's generator.
_MODULUS = 2**31 - 1
_MULTIPLIER = 48271


class Table:
    """One deal, played forwards with `take` and `turn` and backwards with `rewind`."""

    def __init__(self, rules: Rules, deck: bytes) -> None:
        KNOWN_RULES.check(rules)
        level = rules.level
        _check_capacity(level, deck)
        self.slot_count = len(level.layout.slots)
        self.card_count = len(deck)
        self.draw_count = rules.draw_count
        self.passes = rules.passes
        self.stock_playable = rules.stock_playable
        self.cover_pairs = rules.cover_pairs
        self.partners = list(level.partners)
        self.loners = level.loners
        self.auto_kings = level.auto_kings
        self.seed = 1 + int.from_bytes(deck, "big") % (_MODULUS - 1)

        self.taken = native.array(capacity.CARDS)
        self.taken_count = self.slots_taken = 0
        self.discards = native.array(capacity.RANKS)
        self.playable = native.array(capacity.PLAYABLE)
        self.first = native.array(capacity.REMOVALS)
        self.second = native.array(capacity.REMOVALS)
        self._read_layout(level)
        self._read_ending(level)
        self._lay_out(deck)
        self.restart()

    def _read_layout(self, level: Level) -> None:
        self.row = native.array(capacity.PLACES)
        self.first_cover = native.array(capacity.PLACES)
        self.second_cover = native.array(capacity.PLACES)
        for card, slot in enumerate(level.layout.slots, 1):
            self.row[card] = slot.row
            covers = [cover + 1 for cover in slot.covered_by]
            self.first_cover[card], self.second_cover[card] = covers + [0] * (2 - len(covers))
        self.row_count = len(level.layout.rows)
        self.row_bonus = [level.scoring.for_row(row) for row in range(capacity.ROWS)]
        self.removal_points = level.scoring.removal

    def _read_ending(self, level: Level) -> None:
        self.must_clear_all = level.must_clear_all
        self.has_target = level.has_target
        self.target_rank = level.target_rank
        self.target_count = level.target_count
        self.target_score = level.target_score
        self.move_limit = level.move_limit

    def _lay_out(self, deck: bytes) -> None:
        self.rank = native.array(capacity.PLACES)
        self.present = native.array(capacity.PLACES)
        # The waste and the stock are one ring, linked through card 0.
        self.following = native.array(capacity.PLACES)
        self.preceding = native.array(capacity.PLACES)
        last = 0
        for card, rank in enumerate(deck.translate(RANK_OF), 1):
            self.rank[card] = rank
            self.present[card] = 1
            if card > self.slot_count:
                self.following[last], self.preceding[card] = card, last
                last = card
        self.preceding[0] = last

    def restart(self) -> None:
        self.rewind(0, 0, 1, 0)
        self._take_auto_kings()

    def rewind(self, taken_count: int, waste_top: int, pass_number: int, move_count: int) -> None:
        """Go back to when these four had these values."""
        while self.taken_count > taken_count:
            self.taken_count -= 1
            card = self.taken[self.taken_count]
            self.present[card] = 1
            self.discards[self.rank[card]] -= 1
            if card > self.slot_count:
                self.following[self.preceding[card]] = card
                self.preceding[self.following[card]] = card
            else:
                self.slots_taken -= 1
        self.waste_top = waste_top
        self.pass_number = pass_number
        self.move_count = move_count

    def is_cleared(self) -> bool:
        if self.must_clear_all:
            return self.taken_count == self.card_count
        return self.slots_taken == self.slot_count

    def is_won(self) -> bool:
        if not self.has_target:
            return self.is_cleared()
        if self.discards[self.target_rank] < self.target_count:
            return False
        return not self.target_score or self.score() >= self.target_score

    def is_over(self) -> bool:
        """Whether the game is won or lost."""
        return self.is_won() or self.is_cleared() or 0 < self.move_limit <= self.move_count

    def score(self) -> int:
        lone_cards = 0
        for rank in range(capacity.RANKS):
            if self.loners >> rank & 1:
                lone_cards += self.discards[rank]
        points = self.removal_points * (lone_cards + (self.taken_count - lone_cards) // 2)
        rows_in_use = 0
        for card in range(1, self.slot_count + 1):
            rows_in_use |= self.present[card] << self.row[card]
        for row in range(self.row_count):
            if not rows_in_use >> row & 1:
                points += self.row_bonus[row]
        return points

    def find_removals(self) -> int:
        """Count the removals, and list their cards in `first` and `second`. A king is in both."""
        count = 0
        for i in range(self._find_playable()):
            card = self.playable[i]
            if self._goes_alone(card):
                count = self._list(count, card, card)
            for j in range(i):
                if self._match(self.playable[j], card):
                    count = self._list(count, self.playable[j], card)
        if self.cover_pairs:
            for card in range(1, self.slot_count + 1):
                if self.cover_count(card) == 1:
                    cover = self.first_cover[card]
                    if not self.present[cover]:
                        cover = self.second_cover[card]
                    if not self.cover_count(cover) and self._match(card, cover):
                        count = self._list(count, card, cover)
        return count

    def take(self, listed: int) -> None:
        """Make one of the removals that `find_removals` has just listed."""
        self._remove(self.first[listed])
        if self.second[listed] != self.first[listed]:
            self._remove(self.second[listed])
        self.move_count += 1
        self._take_auto_kings()

    def move_for(self, first: int, second: int) -> Move:
        """The rules engine's move that takes these two playable cards, or this one."""
        places = set()
        for card in (first, second):
            if card <= self.slot_count:
                places.add(card - 1)
            else:
                places.add(WASTE if card == self.waste_top else STOCK)
        return removal(*sorted(places))

    def replay(self, line: list[int]) -> list[tuple[Move, int, int]]:
        """Play a recorded line from the deal. Each move comes with the cards that it takes."""
        self.restart()
        moves = []
        for listed in line:
            if listed == TURN:
                moves.append((DRAW if self.stock_top() else REDEAL, 0, 0))
                self.turn()
            else:
                self.find_removals()
                first, second = self.first[listed], self.second[listed]
                moves.append((self.move_for(first, second), first, second))
                self.take(listed)
        return moves

    def stock_top(self) -> int:
        return self.following[self.waste_top]

    def can_turn(self) -> bool:
        if self.stock_top():
            return True
        return self.waste_top != 0 and self.pass_number != self.passes

    def turn(self) -> None:
        """Draw, or redeal if the stock is empty."""
        if self.stock_top():
            for _ in range(self.draw_count):
                if self.stock_top():
                    self.waste_top = self.stock_top()
        else:
            self.waste_top = 0
            self.pass_number += 1
        self.move_count += 1
        self._take_auto_kings()

    def cover_count(self, card: int) -> int:
        """How many cards lie directly on a card of the layout."""
        return self.present[self.first_cover[card]] + self.present[self.second_cover[card]]

    def roll(self, sides: int) -> int:
        """A number below `sides`, from a generator that the deck seeds."""
        self.seed = self.seed * _MULTIPLIER % _MODULUS
        return self.seed * sides >> 31

    def _goes_alone(self, card: int) -> bool:
        return self.loners >> self.rank[card] & 1 == 1

    def _match(self, one: int, other: int) -> bool:
        return self.partners[self.rank[one]] >> self.rank[other] & 1 == 1

    def _find_playable(self) -> int:
        count = 0
        for card in range(1, self.slot_count + 1):
            if self.present[card] and not self.cover_count(card):
                self.playable[count] = card
                count += 1
        if self.waste_top:
            self.playable[count] = self.waste_top
            count += 1
        if self.stock_playable and self.stock_top():
            self.playable[count] = self.stock_top()
            count += 1
        return count

    def _list(self, count: int, first: int, second: int) -> int:
        self.first[count], self.second[count] = first, second
        return count + 1

    def _remove(self, card: int) -> None:
        self.present[card] = 0
        self.discards[self.rank[card]] += 1
        self.taken[self.taken_count] = card
        self.taken_count += 1
        if card > self.slot_count:
            self.following[self.preceding[card]] = self.following[card]
            self.preceding[self.following[card]] = self.preceding[card]
            if card == self.waste_top:
                self.waste_top = self.preceding[card]
        else:
            self.slots_taken += 1

    def _take_auto_kings(self) -> None:
        while self.auto_kings and not (self.is_won() or self.is_cleared()):
            for i in range(self._find_playable()):
                if self._goes_alone(self.playable[i]):
                    self._remove(self.playable[i])
                    break
            else:
                return


def _check_capacity(level: Level, deck: bytes) -> None:
    sizes = {
        "cards": (len(deck), capacity.CARDS),
        "slots": (len(level.layout.slots), min(len(deck), capacity.SLOTS)),
        "rows": (len(level.layout.rows), capacity.ROWS),
        "ranks": (max(deck.translate(RANK_OF), default=0), capacity.RANKS - 1),
    }
    for name, (size, most) in sizes.items():
        if size > most:
            raise ValueError(f"The playout table holds {most} {name}, not {size}.")
