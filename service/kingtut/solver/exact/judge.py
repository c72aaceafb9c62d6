"""Branch and bound: the best line so far, and whether a position could lead to a better one."""

from kingtut.solver import capacity
from kingtut.solver.bits import masks, tallies
from kingtut.solver.bits.tallies import Tally
from kingtut.solver.exact import records
from kingtut.solver.exact.bounds import Bounds
from kingtut.solver.exact.ending import Ending
from kingtut.solver.exact.game import Game
from kingtut.solver.exact.nesting import Nesting
from kingtut.solver.exact.relaxation import Relaxation
from kingtut.solver.exact.supply import Supply
from kingtut.solver.exact.tableau import Tableau
from kingtut.solver.outcome import Solution, Verdict


class Judge:
    """A better line has at most `move_limit` moves, and ends with at least `least_score`.

    Here `talon` and `waste` are the tallies of a node's talon and of its waste.
    """

    def __init__(self, game: Game, tableau: Tableau, best: Solution, cache_bits: int) -> None:
        self.game, self.ending = game, Ending(game, tableau)
        self.supply, self.bounds = Supply(game), Bounds(game, self.ending)
        # Each of these is made only for the games in which it holds.
        self.relaxation: Relaxation | None = None
        self.nesting: Nesting | None = None
        if not self.game.neighbors:
            self.relaxation = Relaxation(game, self.ending, cache_bits)
        if self.game.clears_talon:
            self.nesting = Nesting(game, cache_bits)
        self._talon_is_short = self.game.talon_size < masks.size(self.ending.tableau.start)
        self.move_limit = self.game.move_limit
        self.least_score = self.game.target_score if self.game.must_win else 0
        self._set_best(len(best.moves), best.score, best.verdict is Verdict.WINNABLE)

    def resize_caches(self, bits: int) -> None:
        if self.relaxation is not None:
            self.relaxation.resize(bits)
        if self.nesting is not None:
            self.nesting.memo.resize(bits)

    def steps(self) -> int:
        """The work of the slower bounds, in nodes that would take as long."""
        steps = 0
        if self.relaxation is not None:
            steps += self.relaxation.steps
        if self.nesting is not None:
            steps += self.nesting.steps
        return steps

    def _set_best(self, moves: int, score: int, won: bool) -> None:
        self.score, self.won = score, won
        if self.game.scoring:
            self.least_score = score + 1
        elif won:
            # Where any win will do, a limit below zero leaves nothing else to look at.
            self.move_limit = moves - 1 if self.game.shortening else -1

    def takes_as_best(
        self, node: records.Node, census: records.Census, talon: Tally, won: bool
    ) -> bool:
        """Whether `node` ends the best line so far. A win is better than any loss."""
        if node.cost > self.move_limit or (not won and (self.won or self.game.must_win)):
            return False
        score = self.ending.score(census, node.talon_size, talon)
        if won == self.won and score < self.least_score:
            return False
        self._set_best(node.cost, score, won)
        return True

    def priority(
        self, node: records.Node, census: records.Census, talon: Tally, waste: Tally
    ) -> int:
        """How long a new node should wait, or -1 if a quick bound shows that it is no use.

        Where moves count, it is the least that a whole line through the node can cost.
        """
        if self._is_last_pass(node) and not self.supply.allows_last_pass(
            census, waste, talon - waste
        ):
            return -1
        if not self.game.counts_moves:
            return self._estimate(node, census, talon)
        least_cost = node.cost
        if self.game.must_win:
            least_cost += self.bounds.least_moves(node, census, talon, waste)
        return least_cost if least_cost <= self.move_limit else -1

    def _is_last_pass(self, node: records.Node) -> bool:
        return self.game.clears_talon and not node.redeals and not self.game.endless

    def _estimate(self, node: records.Node, census: records.Census, talon: Tally) -> int:
        """A guess at how bad a position is. It orders the search, and changes no answer.

        The weights were tuned on deals other than those of the benchmarks.
        """
        estimate = 4 * tallies.total(census.due) if self.game.has_target else 0
        if self.game.endless:
            # Short lines suit players, and a king kept in the talon can shift its packets later.
            kings_gone = capacity.COPIES - tallies.count(talon, tallies.KING)
            estimate += 2 * tallies.total(census.needs)
            return estimate + node.cost + 8 * kings_gone + 4 * node.talon_size

        # The draws spent so far, and those that the talon's cards would cost in the next passes.
        # Cards that can pair within the talon are no such burden.
        spent = (self.game.redeals - node.redeals) * node.talon_size + node.cursor
        burden = node.talon_size
        if self.game.clears_talon and not self.game.neighbors:
            burden -= tallies.total(tallies.excess(talon, census.offers))
            if self._talon_is_short:
                # Then the cards that must pair within the tableau are the likelier to get stuck.
                estimate += 3 * tallies.total(tallies.excess(census.offers, talon))
        estimate += spent + min(self.game.redeals, 2) * burden
        # A tableau is the easier, the fewer cards are blocked and the fewer ways there are to err.
        return estimate + masks.size(census.exposed) + census.blocking // 4

    def is_promising(self, node: records.Node, census: records.Census, talon: Tally) -> bool:
        """The slower bounds, which wait for the node's turn, against the best line by then."""
        if self.game.counts_moves and node.priority > self.move_limit:
            return False
        if self.game.counts_points:
            moves = self.move_limit - node.cost
            if self.bounds.most_points(node, census, talon, moves) < self.least_score:
                return False
        if self.relaxation is not None and not self.relaxation.reaches(
            node, census, talon, self.least_score
        ):
            return False
        last_waste = node.cursor if self._is_last_pass(node) else 0
        return self.nesting is None or self.nesting.allows(node, census, talon, last_waste)
