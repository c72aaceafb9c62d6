"""A scoring, applied to the states of a table."""

from kingtut.rules.level import Level
from kingtut.solver import capacity, native
from kingtut.solver.bits import masks, tallies
from kingtut.solver.bits.masks import Mask
from kingtut.solver.parts.geometry import Geometry
from kingtut.solver.table import states


class Points:
    def __init__(self, level: Level, geometry: Geometry) -> None:
        scoring, self.geometry = level.scoring, geometry
        self.most, self.has_kings = level.max_score, bool(level.loners)
        self.pair, self.king = scoring.for_cards(1, 2, 0), scoring.for_cards(1, 1, 0)
        self.layout_card, self.stock_card = scoring.layout_card, scoring.stock_card
        self.move_cost, self.redeal_cost = scoring.move_cost, scoring.redeal_cost
        self.last_win_pass = max(1, len(scoring.win))  # Any later pass has the same bonus.
        if not native.COMPILED:
            self.rows, self.wins = native.array(capacity.ROWS), native.array(capacity.WINS)
        for row in range(self.geometry.row_count):
            self.rows[row] = scoring.for_row(row)
        for index in range(self.last_win_pass):
            self.wins[index] = scoring.for_win(index + 1, 0)

    def for_play(self, state: states.State) -> int:
        """The score without the points for a win."""
        kings = self.kings_in(state)
        for_removals = self.king * kings + self.pair * ((state.card_count - kings) // 2)
        return self.most - for_removals - self.left_in(state.slots) - self.paid(state)

    def kings_in(self, state: states.State) -> int:
        """How many of the cards on the table go alone."""
        return tallies.count(state.tally, tallies.KING) if self.has_kings else 0

    def left_in(self, slots: Mask) -> int:
        """What the layout would yet give for emptying these slots, and for their rows."""
        points = 0
        for row in range(self.geometry.row_count):
            cards = self.geometry.rows[row] & slots
            if cards:
                points += self.rows[row] + self.layout_card * masks.size(cards)
        return points

    def paid(self, state: states.State) -> int:
        """The costs so far. They may pass what an int holds, though the score never does."""
        moves, redeals = state.move_count, state.pass_number - 1
        return self.move_cost * moves + self.redeal_cost * redeals

    def for_win(self, state: states.State) -> int:
        for_pass = self.wins[min(state.pass_number, self.last_win_pass) - 1]
        return for_pass + self.stock_card * states.stock_count(state)
