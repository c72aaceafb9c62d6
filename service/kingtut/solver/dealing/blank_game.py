"""A game played on blank cards, any two of which pair. It is frozen: daily deals depend on it.

Only the kings are placed beforehand. Each attempt draws a style of play at random. The first
attempts play aimlessly, which leaves the least pattern in a deal. Later ones have ever more
*drive*: stronger preferences for some kinds of move, for some cards, and for where the kings lie.
That is how a tight challenge comes to be met.
"""

from dataclasses import replace

from kingtut.rules.cards import FULL_DECK, KING
from kingtut.rules.deals import dealt
from kingtut.rules.level import Level
from kingtut.rules.moves import Move
from kingtut.rules.rule_set import Rules
from kingtut.solver import capacity, native
from kingtut.solver.bits import masks, tallies
from kingtut.solver.table import states
from kingtut.solver.table.table import TURN, Table

FULL_DRIVE = 256
NOISE_BYTES = 1024
"""The random bytes that one attempt takes. A long game reads them more than once."""

_NOISE_CYCLE = NOISE_BYTES - 1  # It is odd, so a second reading pairs the bytes differently.

_BLANK = 0  # The rank of a blank card.
_KING, _TURN = KING, TURN  # Compiled code reads only a module's own constants without the GIL.

# The kinds of move. A mixed pair has one card from the layout and one from the talon.
_LAYOUT_PAIR, _MIXED_PAIR, _TALON_PAIR, _LAYOUT_KING, _TALON_KING, _TURNING = range(6)

# Every choice adds a random number below this, so a smaller preference only tilts it.
_WHIM = 256
# The kind of a removal outweighs the urgency of its cards.
_KIND_WEIGHT = 2**16
# A score may be quickest to reach by clearing a few rows, the *focus*, and leaving the others.
_MOST_FOCUS_ROWS = 3
_FOCUS_URGENCY = 2**14
# With no drive, the share of moves, out of `_WHIM`, that turn the stock whatever else is possible.
_IDLING = 160
# Left to chance, partners would lie close together far more often than in a shuffled deck. So this
# much favours every move but a pair within the layout or the talon, and any cards not side by side.
_HEAD_START = 96


class BlankGame:
    def __init__(self, rules: Rules) -> None:
        level = rules.level
        # The table knows no challenge, so that play goes on until the ranks can be handed out.
        self.table = Table(dealt(replace(rules, challenge=None), FULL_DECK * rules.decks))
        self._block = bytearray(states.BYTES)
        self._trial = states.state_at(native.address(self._block), 0)
        self._card_count, self._layout_size = level.card_count, len(level.layout.slots)
        self.table.partners[_BLANK] = 1 << _BLANK
        self._king_count = level.copies_of_rank if level.loners else 0
        self._read_challenge(level)
        self._read_layout(level)
        self._urgency = native.array(capacity.CARDS)
        self._king_rating = native.array(capacity.CARDS)
        self._preference = native.array(capacity.MOVE_KINDS)
        self._appeal = native.array(capacity.MOVE_KINDS)
        self._line = native.array(capacity.BLANK_MOVES)
        self._length = 0

    def _read_challenge(self, level: Level) -> None:
        self._has_target, self._target_score = level.has_target, level.target_score
        self._can_lose_points = level.target_score > 0 and level.scoring.has_costs
        self._kings_needed = self._blanks_needed = 0
        if level.loners >> level.target_rank & 1:
            self._kings_needed = level.target_count
        elif level.partners[level.target_rank] >> level.target_rank & 1:
            self._blanks_needed = level.target_count
        else:
            self._blanks_needed = 2 * level.target_count  # Each takes a partner of another rank.
        self._move_limit = min(level.move_limit or capacity.BLANK_MOVES, capacity.BLANK_MOVES)

    def _read_layout(self, level: Level) -> None:
        """Note for each card the longest chain of cards under it, and the rows that it holds up."""
        self._depth, self._rows_held = native.array(capacity.CARDS), native.array(capacity.CARDS)
        for row, slots in enumerate(level.layout.rows):
            for slot in slots:
                self._rows_held[slot + 1] |= 1 << row
                for cover in level.layout.slots[slot].covered_by:
                    self._depth[cover + 1] = max(self._depth[cover + 1], self._depth[slot + 1] + 1)
                    self._rows_held[cover + 1] |= self._rows_held[slot + 1]

    def attempt(self, noise: bytes, drive: int) -> bool:
        """Play once, with a `drive` from 0 to FULL_DRIVE. True if the right ranks make it a win."""
        if len(noise) != NOISE_BYTES:
            raise ValueError(f"An attempt takes {NOISE_BYTES} random bytes, not {len(noise)}.")
        self._noise, self._read, self._drive = noise, 0, drive
        thread = native.release_gil()
        self._place_kings()
        self._pick_style()
        self._play()
        native.acquire_gil(thread)
        return self._is_success()

    def kings(self) -> list[int]:
        """The places in the deck, from 0, of the last attempt's kings."""
        return [place for place in range(self._card_count) if self.table.rank[place + 1]]

    def history(self) -> tuple[list[Move], list[tuple[int, int]]]:
        """The last attempt's moves, and the places in the deck, from 0, of each pair it took."""
        played = self.table.replay([self._line[index] for index in range(self._length)])
        pairs = [(first - 1, second - 1) for _, first, second in played if first != second]
        return [move for move, _, _ in played], pairs

    def _place_kings(self) -> None:
        """Make kings of the cards that rate highest, by chance and by this attempt's leanings."""
        towards_layout = self._lean(4 * self._drive)
        towards_bottom = self._lean(self._drive)
        towards_stock_end = self._lean(self._drive // 4)
        for card in range(1, self._card_count + 1):
            if card <= self._layout_size:
                leaning = towards_layout + towards_bottom * self._depth[card]
            else:
                leaning = towards_stock_end * (card - self._layout_size)
            self._king_rating[card] = leaning + self._roll(_WHIM)
            self.table.rank[card] = _BLANK
        for _ in range(self._king_count):
            king = 0
            for card in range(1, self._card_count + 1):
                is_better = not king or self._king_rating[card] > self._king_rating[king]
                if is_better and self.table.rank[card] == _BLANK:
                    king = card
            self.table.rank[king] = _KING
        self.table.read_ranks()
        self.table.restart()

    def _pick_style(self) -> None:
        for kind in range(capacity.MOVE_KINDS):
            self._preference[kind] = self._roll(8 * self._drive + 1)
            if kind != _LAYOUT_PAIR and kind != _TALON_PAIR:
                self._preference[kind] += _HEAD_START
        focus = 0
        if self._target_score and self._drive:
            for _ in range(self._roll(_MOST_FOCUS_ROWS + 1)):
                focus |= 1 << self._roll(self.table.geometry.row_count)
        # Taking the longest chains first leaves the most cards exposed to pair with each other.
        depth_urgency = self._roll(2 * self._drive + 1)
        for card in range(1, self._card_count + 1):
            self._urgency[card] = depth_urgency * self._depth[card] + self._roll(_WHIM)
            if self._rows_held[card] & focus:
                self._urgency[card] += _FOCUS_URGENCY
        # How often, out of `_WHIM`, it stores a card where it could turn the stock.
        self._storing = self._roll(2 * self._drive + 1) if self.table.cell_count else 0

    def _play(self) -> None:
        self._length = idle_redeals = 0
        while self._length < self._move_limit and not self.table.is_cleared():
            if self._can_lose_points and self._is_success():
                return
            cards = self.table.state.card_count
            may_turn = self.table.can_turn() and idle_redeals < 2
            listed = _TURN if may_turn and self._idles() else self._choose(may_turn)
            if listed != _TURN:
                self.table.take(self.table.first[listed], self.table.second[listed])
            elif may_turn:
                idle_redeals += not self.table.can_draw()
                self.table.turn()
            else:
                return
            self._line[self._length] = listed
            self._length += 1
            if self.table.state.card_count < cards:
                idle_redeals = 0

    def _idles(self) -> bool:
        """Whether to turn the stock for no reason, so that partners do not all lie close."""
        if self.table.is_last_pass():
            return False
        return self._roll(_WHIM) < _IDLING - self._drive

    def _choose(self, may_turn: bool) -> int:
        """The most appealing removal; or a store or TURN, if turning appeals more than any."""
        for kind in range(capacity.MOVE_KINDS):
            self._appeal[kind] = _KIND_WEIGHT * (self._preference[kind] + self._roll(_WHIM))
        best, most = _TURN, self._appeal[_TURNING] if may_turn else -1
        stores = self.table.find_moves(False) - self.table.removal_count
        for listed in range(self.table.removal_count):
            first = self.table.card_at(self.table.first[listed])
            second = self.table.card_at(self.table.second[listed])
            appeal = self._appeal[self._kind(first, second)]
            appeal += self._urgency[first] + self._urgency[second]
            if second != first + 1:
                appeal += _HEAD_START
            if appeal > most and not self._ends_short_of_target(listed):
                best, most = listed, appeal
        if best == _TURN and stores and (not may_turn or self._roll(_WHIM) < self._storing):
            return self.table.removal_count + self._roll(stores)
        return best

    def _kind(self, first: int, second: int) -> int:
        if first == second:
            return _TALON_KING if first > self._layout_size else _LAYOUT_KING
        if second <= self._layout_size:  # A removal lists its layout cards first.
            return _LAYOUT_PAIR
        return _MIXED_PAIR if first <= self._layout_size else _TALON_PAIR

    def _ends_short_of_target(self, listed: int) -> bool:
        """Whether a removal would clear the table, and so lose, before the targets are met."""
        slots_left = masks.size(self.table.state.slots & self.table.layout)
        most_at_once = 2 + self._king_count  # A pair may set off every automatic king.
        if not self._has_target or slots_left > most_at_once:
            return False
        before = self.table.state
        self.table.go_on_in(self._trial)
        self.table.take(self.table.first[listed], self.table.second[listed])
        loses = self.table.is_cleared() and not self._is_success()
        self.table.state = before
        return loses

    def _is_success(self) -> bool:
        if not self._has_target:
            return self.table.is_cleared()
        state = self.table.state
        kings = self._king_count - tallies.count(state.tally, _KING)
        blanks = self._card_count - state.card_count - kings
        if kings < self._kings_needed or blanks < self._blanks_needed:
            return False
        return not self._target_score or self.table.points.for_play(state) >= self._target_score

    def _roll(self, sides: int) -> int:
        """A number below `sides`, from the next two bytes of noise."""
        number = 256 * self._noise[self._read] + self._noise[self._read + 1]
        self._read = (self._read + 2) % _NOISE_CYCLE
        return number % sides

    def _lean(self, most: int) -> int:
        """A number from `-most` to `most`."""
        return self._roll(2 * most + 1) - most
