"""The small search that picks daily deals. It is frozen: any change would change past dailies.

It is depth first in a shuffled order, started afresh many times, and limited in steps. A win that
it finds is real, and a win that it misses costs only a candidate.
"""

from kingtut.solver.core import native
from kingtut.solver.table import Table, filled

ATTEMPTS = (400,) * 30 + (2000,) * 10
"""The steps of each start. Short ones suit deals with many choices, long ones the tight deals."""

_MAX_DEPTH = 2001
_MEMO_SIZE = 4096


class FrozenSearch:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.attempts = 0
        self.is_exhausted = False
        # A position is known by a 31-bit hash, and its memo entry lasts for one attempt.
        self.weights = [table.roll(2**31 - 1) for _ in range(320)]
        self.memo = filled(_MEMO_SIZE)
        self.memo_attempt = filled(_MEMO_SIZE)
        # The line of play, one entry a position.
        self.taken_count = filled(_MAX_DEPTH)
        self.waste_top = filled(_MAX_DEPTH)
        self.pass_number = filled(_MAX_DEPTH)
        self.cards_hash = filled(_MAX_DEPTH)
        self.tried = filled(_MAX_DEPTH)
        self.offset = filled(_MAX_DEPTH)

    def attempt(self, steps: int) -> bool:
        """Whether `steps` steps from the deal find a win."""
        thread = native.release_gil()
        won = self._attempt(steps)
        native.acquire_gil(thread)
        return won

    def _attempt(self, steps: int) -> bool:
        self.attempts += 1
        self.table.restart()
        depth = 0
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
        self.table.rewind(self.taken_count[depth], self.waste_top[depth], self.pass_number[depth])
        pairs, tried = self.table.find_pairs(), self.tried[depth]
        self.tried[depth] += 1
        for pair in range(pairs):
            # A king in the pyramid is only in the way, so taking it is the one move to try.
            if self.table.first[pair] == self.table.second[pair] <= self.table.slot_count:
                if not tried:
                    self.table.take(pair)
                return not tried
        if tried < pairs:
            self.table.take((tried + self.offset[depth]) % pairs)
        elif tried == pairs and self.table.can_turn():
            self.table.turn()
        else:
            return False
        return True

    def _enter(self, depth: int) -> bool:
        """Add the table's position to the line after `depth`, unless this attempt has met it."""
        cards_hash = self.cards_hash[depth]
        for index in range(self.taken_count[depth], self.table.taken_count):
            cards_hash ^= self.weights[self.table.taken[index]]
        key = cards_hash ^ self.weights[105 + self.table.waste_top]
        if self.table.passes:
            key ^= self.weights[210 + self.table.pass_number]
        entry = key % _MEMO_SIZE
        if self.memo[entry] == key and self.memo_attempt[entry] == self.attempts:
            return False
        self.memo[entry], self.memo_attempt[entry] = key, self.attempts
        self._record(depth + 1, cards_hash)
        return True

    def _record(self, depth: int, cards_hash: int) -> None:
        self.taken_count[depth] = self.table.taken_count
        self.waste_top[depth] = self.table.waste_top
        self.pass_number[depth] = self.table.pass_number
        self.cards_hash[depth] = cards_hash
        self.tried[depth] = 0
        self.offset[depth] = self.table.roll(60)
