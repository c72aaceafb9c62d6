"""The rules and the goal of one search, and the shortcuts that they allow."""

from kingtut.rules.position import MAX_MOVES, PARTNERS, Position
from kingtut.rules.variants import Pairing, Win
from kingtut.solver.core import native
from kingtut.solver.outcome import Goal

# No line that the search builds is longer: it has at most one step for each of 104 cards, and a
# step is at most a pass through the talon, a redeal and a removal.
_LONGEST_LINE = 104 * 106


class Game:
    def __init__(self, position: Position, goal: Goal) -> None:
        rules = position.rules
        self.draw_count = rules.draw_count
        self.stock_playable = rules.stock_playable
        self.all_cards = rules.win is Win.ALL_CARDS
        self.neighbors = rules.pairing is Pairing.NEIGHBORS
        self.partners = PARTNERS[rules.pairing]
        self.loner = -1 if self.neighbors else native.KING
        self.auto_kings = rules.auto_kings and not self.neighbors

        # A redeal is only worth making on the way to a talon card, so one a card is plenty.
        self.redeals = rules.passes - position.pass_number if rules.passes else len(position.talon)
        self.endless = self.redeals >= len(position.talon)

        self.scoring = goal is Goal.BEST_SCORE
        self.shortening = goal is Goal.FEWEST_MOVES
        self.move_limit = min(MAX_MOVES - position.move_count, _LONGEST_LINE)
        self.counts_moves = self.shortening or self.move_limit < _LONGEST_LINE

        # With draws of one card, a talon king shifts no packet: it is only ever in the way.
        harmless = self.draw_count == 1 and not self.neighbors and not self.counts_moves
        self.sweeps_talon = self.auto_kings or harmless

        # Then a talon card can only leave with a pyramid card, and one with no partner there is
        # mere padding. Forgetting its rank lets more positions coincide.
        self.forgets_ranks = not self.stock_playable and not self.all_cards
