"""What the goal makes of a position: a new best, worth a look and how soon, or hopeless."""

from kingtut.rules.position import REMOVAL_POINTS, Position
from kingtut.solver.core import native, records
from kingtut.solver.core.game import Game
from kingtut.solver.core.loose import LooseGame
from kingtut.solver.core.matching import Matching
from kingtut.solver.core.nesting import Nesting
from kingtut.solver.core.pyramid import Pyramid


class Judge:
    def __init__(
        self, game: Game, pyramid: Pyramid, position: Position, moves: int, score: int, won: bool
    ) -> None:
        """The line to beat has this many `moves` and this `score`, and has `won` or not."""
        self.game, self.pyramid = game, pyramid
        self.matching, self.loose = Matching(game), LooseGame(game, pyramid)
        self.nesting = Nesting(game, len(position.talon))
        self.move_limit = moves - 1 if won and self.game.shortening else self.game.move_limit
        self.score, self.won = score, won
        self._points = REMOVAL_POINTS
        self._all_removals = (26 if self.game.neighbors else 28) * position.rules.decks

    def is_best(self, node: records.Node, outline: records.Outline, tally: int, won: bool) -> bool:
        """Whether `node` beats the best line so far, in which case it is the one to beat."""
        if node.cost > self.move_limit or not (won or self.game.scoring):
            return False
        score = self._removal_points(node, outline, tally) + self.pyramid.bonus(outline)
        if self.game.scoring and score <= self.score:
            return False
        self.score, self.won = score, won
        if not self.game.scoring:
            # Where any win will do, this limit leaves nothing else to look at.
            self.move_limit = node.cost - 1 if self.game.shortening else -1
        return True

    def priority(self, node: records.Node, outline: records.Outline, tally: int, waste: int) -> int:
        """How long `node` should wait, or -1 if quick checks show that it cannot beat the best."""
        least_cost = node.cost
        # A win outscores any loss: the apex alone is worth more than all removals together.
        if self.won or not self.game.scoring:
            if not self.matching.allows(outline, tally):
                return -1
            last_call = self.game.all_cards and not node.redeals and not self.game.endless
            if last_call and not self.matching.allows_waste(outline, waste, tally - waste):
                return -1
            if self.game.counts_moves:
                least_cost += self._least_moves(node, outline, tally)
        if least_cost > self.move_limit:
            return -1
        if self.game.shortening:
            return least_cost
        if self.game.endless:
            # Short lines suit players, and a king kept in the talon can shift its packets later.
            haste = node.cost + 8 * (8 - native.count(tally, native.KING))
            return haste // 2 + 3 * node.size if self.game.all_cards or self.game.scoring else haste
        # The draws spent so far, and those that the talon's cards would cost in every redeal.
        spent = (self.game.redeals - node.redeals) * node.size + node.cursor
        return spent + min(self.game.redeals, 2) * node.size

    def is_promising(self, node: records.Node, outline: records.Outline, tally: int) -> bool:
        """The slower checks, which wait until the node's turn comes, against the best by then."""
        if self.game.scoring:
            return self._most_points(node, outline, tally) > self.score
        least_moves = self._least_moves(node, outline, tally) if self.game.counts_moves else 0
        if node.cost + least_moves > self.move_limit:
            return False
        if not self.game.neighbors and not self.loose.value(node, outline, tally):
            return False
        return not self.game.all_cards or self.nesting.allows(node, outline, tally)

    def _kings(self, outline: records.Outline, tally: int) -> int:
        return 0 if self.game.neighbors else native.count(tally + outline.offers, native.KING)

    def _removals_left(self, node: records.Node, outline: records.Outline, tally: int) -> int:
        return (outline.size + node.size + self._kings(outline, tally)) // 2

    def _removal_points(self, node: records.Node, outline: records.Outline, tally: int) -> int:
        return self._points * (self._all_removals - self._removals_left(node, outline, tally))

    def _least_moves(self, node: records.Node, outline: records.Outline, tally: int) -> int:
        """No win from here takes fewer moves."""
        if not self.game.all_cards:
            free = self._kings(outline, 0) if self.game.auto_kings else 0
            return outline.size - outline.pairs - free
        moves = self._removals_left(node, outline, tally)
        if self.game.auto_kings:
            moves -= self._kings(outline, tally)
        if not self.game.stock_playable:
            moves += (node.size - node.cursor + self.game.draw_count - 1) // self.game.draw_count
        return moves

    def _most_points(self, node: records.Node, outline: records.Outline, tally: int) -> int:
        """No line from here ends with a higher score."""
        removals = self._removals_left(node, outline, tally)
        earned = self._points * (self._all_removals - removals)
        if self.game.neighbors and not self.game.stock_playable:
            removals = min(removals, outline.size)
        most = self._points * removals + self.pyramid.bonuses[0]
        if not self.game.neighbors and earned + most > self.score:
            most = min(most, self.loose.value(node, outline, tally))
        return earned + most
