"""What one search is after, what therefore counts, and the best line that it has so far."""

from itertools import pairwise

from kingtut.rules.position import MAX_MOVES, Position
from kingtut.solver.bits import masks
from kingtut.solver.bits.masks import Mask
from kingtut.solver.outcome import Goal, Solution, Verdict
from kingtut.solver.table.table import Table

# Only a line that idles is longer: this stores and removes every card, with two laps between moves.
_LONGEST_LINE = 50_000
# Where costs can help, a line might idle for a million moves. This is what one call can apply.
_LONGEST_IDLING = 2000


class Aim:
    """A better line ends by move `last_move` and, when `scoring`, with more than `score`."""

    def __init__(self, table: Table, position: Position, goal: Goal, best: Solution) -> None:
        self.table, level = table, position.rules.level
        scoring = level.scoring
        self.scoring, self.shortening = goal is Goal.BEST_SCORE, goal is Goal.FEWEST_MOVES
        # Only a search for the best score of a game that may be lost need not win.
        self.must_win = not self.scoring or best.verdict is Verdict.WINNABLE
        self.counts_points = self.scoring or level.target_score > 0
        self.pays_costs = self.counts_points and scoring.has_costs
        may_win = self.scoring and best.verdict is not Verdict.UNWINNABLE
        self.counts_bonus = may_win and scoring.has_win_bonus

        # To go round the talon for nothing can pay in two ways. A later pass may have the larger
        # bonus. And its costs may keep a target unmet, until a larger gain ends the game.
        self.bonus_rises = may_win and any(first < then for first, then in pairwise(scoring.win))
        self.costs_help = may_win and level.target_score > 0 and scoring.has_costs

        self.last_move = level.move_limit or MAX_MOVES
        self.last_tried = position.move_count + _LONGEST_IDLING if self.costs_help else MAX_MOVES
        self.is_hurried = self.shortening or self.last_move - position.move_count < _LONGEST_LINE
        self.counts_moves = self.is_hurried or self.pays_costs
        self.counts_passes = position.rules.passes > 0 or self.pays_costs or self.counts_bonus
        self.required = self._find_required() if self.must_win else masks.EMPTY

        self.is_met = False
        won = best.verdict is Verdict.WINNABLE
        self._set_best(position.move_count + len(best.moves), best.score, won)

    def _find_required(self) -> Mask:
        """Slots of the layout that every win empties. Holds for: all rules."""
        slots, rank = self.table.state.slots & self.table.layout, self.table.target_rank
        if not self.table.has_target:
            return slots
        wanted = required = masks.EMPTY
        for slot in range(self.table.geometry.slot_count):
            wanted |= masks.bit_if(slot, rank != 0 and self.table.rank_at(slot) == rank)
        for slot in range(self.table.geometry.slot_count):
            held = self.table.geometry.blocks[slot] & slots
            most = self.table.points.most - self.table.points.left_in(held)
            if masks.size(held & wanted) > self.table.spare or most < self.table.target_score:
                required |= masks.bit(slot)
        return required & slots

    def _set_best(self, move_count: int, score: int, won: bool) -> None:
        self.score, self.won = score, won
        if won and self.shortening:
            self.last_move = move_count - 1
        self.is_met = won and not (self.shortening or self.scoring)

    def takes_as_best(self, won: bool) -> bool:
        """Whether the table's state ends the best line so far. A win is better than any loss."""
        if not won and (self.won or self.must_win):
            return False
        score, move_count = self.table.score(), self.table.state.move_count
        if move_count > self.last_move or (
            self.scoring and won == self.won and score <= self.score
        ):
            return False
        self._set_best(move_count, score, won)
        return True
