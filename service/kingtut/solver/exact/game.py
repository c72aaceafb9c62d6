"""The rules and the goal of one search, and the pruning rules that they allow."""

from kingtut.rules.level import Pairing
from kingtut.rules.position import MAX_MOVES, Position
from kingtut.solver import capacity, native
from kingtut.solver.bits import tallies
from kingtut.solver.known_rules import check_capacity
from kingtut.solver.outcome import Goal

# No line that the search builds is longer. It has at most one step for each card, and a step is at
# most a pass through the talon, a redeal and a removal.
_LONGEST_LINE = capacity.TALON * (capacity.TALON + 2)
_NO_RANK = -1


class Game:
    def __init__(self, position: Position, goal: Goal, must_win: bool) -> None:
        """Only a search for the best score of a lost game need not win."""
        check_capacity(position)
        self._read_moves(position)
        self._read_ending(position)
        self.must_win = must_win
        self.scoring = goal is Goal.BEST_SCORE
        self.shortening = goal is Goal.FEWEST_MOVES
        self.counts_moves = self.shortening or self.move_limit < _LONGEST_LINE
        self.counts_points = self.scoring or self.target_score > 0
        self._choose_pruning()

    def _read_moves(self, position: Position) -> None:
        rules, level = position.rules, position.rules.level
        self.draw_count, self.stock_playable = rules.draw_count, rules.stock_playable
        self.cover_pairs, self.auto_kings = rules.cover_pairs, level.auto_kings
        self.neighbors = rules.pairing is Pairing.NEIGHBORS
        self.partners = level.partners
        self.loner = _NO_RANK if self.neighbors else tallies.KING

        # For each number of cards: the draws that turn them, and whether they are whole packets.
        # To look these up is quicker than to divide.
        if not native.COMPILED:
            self.draws_for = native.array(capacity.TALON + 1)
            self.ends_packet = native.array(capacity.TALON + 1)
        for cards in range(len(position.talon) + 1):
            self.draws_for[cards] = (cards + self.draw_count - 1) // self.draw_count
            self.ends_packet[cards] = cards % self.draw_count == 0

        # A redeal is only worth making on the way to removing a talon card. So to have as many
        # redeals as talon cards is as good as to have no limit.
        self.redeals = self.talon_size = len(position.talon)
        if rules.passes:
            self.redeals = min(rules.passes - position.pass_number, self.talon_size)
        self.endless = self.redeals == self.talon_size

        # In one expansion, two cards that pair are tried together at most twice, once for each
        # pile that a talon card can top. So is a king.
        partners = level.copies_of_rank * (3 if self.neighbors else 1)
        self.most_children = level.card_count * (partners + 2)

    def _read_ending(self, position: Position) -> None:
        level = position.rules.level
        self.all_cards, self.has_target = level.must_clear_all, level.has_target
        self.target_rank, self.target_score = level.target_rank, level.target_score
        self.spare = level.copies_of_rank - level.target_count  # Of the target rank, may stay.
        moves_left = (level.move_limit or MAX_MOVES) - position.move_count
        self.move_limit = min(moves_left, _LONGEST_LINE)
        self.max_score, self.removal_points = level.max_score, level.scoring.removal

    def _choose_pruning(self) -> None:
        # Whether every line that the search wants removes every card of the talon.
        self.clears_talon = self.must_win and self.all_cards and not self.has_target

        # Kings are *safe* unless to remove one can meet a target, and so end the game before its
        # best score is made.
        meets_target = self.target_score > 0 or self.target_rank == tallies.KING
        self.kings_are_safe = not (self.scoring and meets_target)

        # With draws of one card, a talon king shifts no packet: it is only ever in the way.
        # Holds for: draws of one and safe kings, where moves are not counted.
        in_the_way = self.draw_count == 1 and not self.neighbors and self.kings_are_safe
        self.sweeps_talon = self.auto_kings or (in_the_way and not self.counts_moves)

        # Nor does a king at the very end of the talon, whatever the draw, so no walk goes past it.
        # Holds for: safe kings, where moves are not counted.
        self.takes_last_king = self.kings_are_safe and not self.counts_moves

        # Two exposed cards that every win removes together can go before any other move.
        # Holds for: sums of 13, where nothing is gained by putting off the end of the game.
        may_wait = self.scoring or (self.has_target and not self.all_cards)
        self.takes_forced_pairs = not self.neighbors and not may_wait

        # A talon card with no partner left in the tableau is mere padding. To forget its rank
        # lets more positions coincide.
        # Holds for: a stock that is not playable, a talon that may stay, any rank but a target's.
        self.forgets_ranks = not self.stock_playable and not self.all_cards
