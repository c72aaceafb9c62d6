"""The small search that picks daily deals. It is frozen: any change would change past dailies.

It is depth first in a shuffled order, started afresh many times, and limited in steps. A win that
it finds is real, and a win that it misses costs only a candidate. It knows nothing of
challenges.
"""

from kingtut.rules.moves import Move
from kingtut.solver import capacity, native
from kingtut.solver.table import states
from kingtut.solver.table.table import TURN, Table

ATTEMPTS = ((400, 30), (2000, 10))
"""Steps, and how many starts take them. Short ones suit loose deals, long ones the tight deals."""

# A position's Zobrist hash combines a key for each card taken, for the waste's top and for the
# pass. The three sets of keys lie in one array, which starts with those of the cards. The tops of
# further piles, and cards in cells, have the same keys shifted.
_WASTE_KEYS = 105
_PASS_KEYS = 210
_MOST_ROTATION = 60
_TURN = TURN  # Compiled code reads only a module's own constants without the GIL.


class FrozenSearch:
    def __init__(self, table: Table) -> None:
        self.table = table
        cards = self.table.last_card - self.table.cell_count
        if _PASS_KEYS + self.table.passes >= capacity.FROZEN_KEYS or cards >= _WASTE_KEYS:
            raise ValueError("The frozen search has too few keys for these passes or cards.")
        self.attempts = 0
        self.is_exhausted = False
        self.keys = [table.roll(2**31 - 1) for _ in range(capacity.FROZEN_KEYS)]
        # The transposition table. An entry counts only in the attempt that wrote it.
        self.memo = native.array(capacity.FROZEN_MEMO)
        self.memo_attempt = native.array(capacity.FROZEN_MEMO)
        # The line of play, with an entry for each position.
        self._block = bytearray(states.BYTES * capacity.FROZEN_DEPTH)
        self._states = native.address(self._block)
        self.cards_hash = native.array(capacity.FROZEN_DEPTH)
        self.tried = native.array(capacity.FROZEN_DEPTH)
        self.rotation = native.array(capacity.FROZEN_DEPTH)
        self.line = native.array(capacity.FROZEN_DEPTH)

    def attempt(self, steps: int, starts: int = 1) -> bool:
        """Whether one of `starts` starts from the deal finds a win within `steps` steps.

        They share one release of the GIL, since each return to Python can hold up a server's moves.
        """
        if steps >= capacity.FROZEN_DEPTH:
            raise ValueError(f"An attempt takes under {capacity.FROZEN_DEPTH} steps, not {steps}.")
        thread = native.release_gil()
        won = False
        while starts and not won and not self.is_exhausted:
            won = self._attempt(steps)
            starts -= 1
        native.acquire_gil(thread)
        return won

    def winning_moves(self) -> list[Move]:
        """The moves of the attempt that has just won."""
        line = [self.line[depth] for depth in range(self.table.state.move_count)]
        return [move for move, _, _ in self.table.replay(line)]

    def _attempt(self, steps: int) -> bool:
        self.attempts += 1
        self.table.restart()
        depth = 0
        self.table.go_on_in(states.state_at(self._states, depth))
        self._record(depth, 0)
        for _ in range(steps):
            if self.table.is_won():
                return True
            if self._try_next_move(depth):
                depth += self._enter(depth)
            elif depth:
                depth -= 1
            else:
                self.is_exhausted = True
                break
        return False

    def _try_next_move(self, depth: int) -> bool:
        """The removals come first, in a rotated order, then the turn, and then the stores."""
        self.table.state = states.state_at(self._states, depth)
        moves, removals = self.table.find_moves(False), self.table.removal_count
        tried, turns = self.tried[depth], self.table.can_turn()
        self.tried[depth] += 1
        for listed in range(removals):
            # A king in a slot is only in the way, so taking it is the one move to try.
            if self.table.first[listed] == self.table.second[listed] < states.FIRST_PILE:
                if not tried:
                    self._make(depth, listed)
                return not tried
        if tried < removals:
            self._make(depth, (tried + self.rotation[depth]) % removals)
        elif tried == removals and turns:
            self._make(depth, _TURN)
        elif tried < moves + turns:
            self._make(depth, removals + (tried + self.rotation[depth]) % (moves - removals))
        else:
            return False
        return True

    def _make(self, depth: int, listed: int) -> None:
        self.line[depth] = listed
        self.table.go_on_in(states.state_at(self._states, depth + 1))
        if listed == _TURN:
            self.table.turn()
        else:
            self.table.take(self.table.first[listed], self.table.second[listed])

    def _enter(self, depth: int) -> bool:
        """Add the table's position to the line after `depth`, unless this attempt has met it."""
        before, state = states.state_at(self._states, depth), self.table.state
        cards_hash = self.cards_hash[depth]
        for index in range(state.card_count, before.card_count):
            cards_hash ^= self.keys[self.table.taken[index]]
        whole_hash = cards_hash
        for pile in range(self.table.pile_count):
            top = self.table.card_at(states.FIRST_PILE + pile)
            whole_hash ^= self.keys[_WASTE_KEYS + top] >> pile
        for cell in range(self.table.cell_count):
            whole_hash ^= self.keys[state.cells[cell]] >> 1
        if self.table.passes:
            whole_hash ^= self.keys[_PASS_KEYS + state.pass_number]
        entry = whole_hash % capacity.FROZEN_MEMO
        if self.memo[entry] == whole_hash and self.memo_attempt[entry] == self.attempts:
            return False
        self.memo[entry], self.memo_attempt[entry] = whole_hash, self.attempts
        self._record(depth + 1, cards_hash)
        return True

    def _record(self, depth: int, cards_hash: int) -> None:
        self.cards_hash[depth] = cards_hash
        self.tried[depth] = 0
        self.rotation[depth] = self.table.roll(_MOST_ROTATION)
