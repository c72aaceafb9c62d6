"""The score of a position, and whether its game is won or over.

A position is given by its outline, and by the size and the tally of its talon.
"""

from kingtut.solver.exact import native, records
from kingtut.solver.exact.game import Game
from kingtut.solver.exact.tableau import Tableau


class Ending:
    def __init__(self, game: Game, tableau: Tableau) -> None:
        self.game, self.tableau = game, tableau
        self.geometry = self.tableau.geometry
        self._all_removal_points = self.game.max_score - self.geometry.bonus(0)

    def is_over(self, outline: records.Outline, talon_size: int, talon: int) -> bool:
        """Whether the game has ended, the move limit aside."""
        if not outline.slots and not (self.game.all_cards and talon_size):
            return True
        return self.game.has_target and self.meets_targets(outline, talon_size, talon)

    def meets_targets(self, outline: records.Outline, talon_size: int, talon: int) -> bool:
        """True where there is none. So a game is won if this holds once it is over."""
        if self.target_cards_to_go(outline, talon) > 0:
            return False
        target = self.game.target_score
        return not target or self.score(outline, talon_size, talon) >= target

    def target_cards_to_go(self, outline: records.Outline, talon: int) -> int:
        """How many more cards of the target rank must leave. It may be below zero."""
        return native.count(outline.tally + talon, self.game.target_rank) - self.game.spare

    def score(self, outline: records.Outline, talon_size: int, talon: int) -> int:
        return self.removal_points(outline, talon_size, talon) + self.geometry.bonus(outline.slots)

    def removal_points(self, outline: records.Outline, talon_size: int, talon: int) -> int:
        """The part of the score that is not for rows."""
        removals = self.removals_left(outline, talon_size, talon)
        return self._all_removal_points - self.game.removal_points * removals

    def removals_left(self, outline: records.Outline, talon_size: int, talon: int) -> int:
        """The removals that would take every card."""
        kings = 0 if self.game.neighbors else native.count(outline.tally + talon, native.KING)
        return kings + (outline.size + talon_size - kings) // 2
