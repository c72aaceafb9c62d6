"""Quick bounds, by counting cards: the fewest moves that could win, and the most points."""

from kingtut.solver.exact import native, records
from kingtut.solver.exact.ending import Ending
from kingtut.solver.exact.game import Game


class Bounds:
    def __init__(self, game: Game, ending: Ending) -> None:
        self.game, self.ending = game, ending
        self.geometry = self.ending.geometry
        self._required_kings = self.ending.tableau.kings & self.ending.tableau.required

    def least_moves(
        self, node: records.Node, outline: records.Outline, talon: int, waste: int
    ) -> int:
        """No win from here takes fewer moves. `talon` and `waste` are tallies.

        Holds for: all rules, in a position that `Matching` allows.
        """
        if self.game.neighbors:
            return self._least_neighbor_moves(node, outline, talon)

        # The stock must be gone through until the talon has shown every card that a win needs.
        unneeded, depth, shown = talon - self._wanted(outline, talon), node.talon_size, talon
        while depth > node.cursor:
            rank = records.talon_rank(node, depth - 1)
            if rank and not native.count(unneeded, rank):
                break
            unneeded -= native.one(rank)
            shown -= native.one(rank)
            depth -= 1

        if not self.game.stock_playable:
            return self._draws(depth - node.cursor) + self._least_removals(outline, talon, 0)
        passed = shown - waste if self.game.draw_count == 1 else 0
        return self._least_removals(outline, talon, passed)

    def _wanted(self, outline: records.Outline, talon: int) -> int:
        """The tally of the talon cards that every win removes."""
        if self.game.clears_talon:
            return talon
        wanted, rank = outline.needs, self.game.target_rank
        if rank:
            wanted = self._with_target(wanted, talon, rank)
            wanted = self._with_target(wanted, talon, native.KING - rank)
        return wanted

    def _with_target(self, wanted: int, talon: int, rank: int) -> int:
        """`wanted`, with all the talon's cards of `rank` but those that the target spares."""
        missing = native.count(talon, rank) - self.game.spare - native.count(wanted, rank)
        return wanted + native.one(rank) * max(0, missing)

    def _least_removals(self, outline: records.Outline, talon: int, passed: int) -> int:
        """The moves for the required cards, for the stock cards `passed`, and for a target."""
        kings = native.bit_count(outline.slots & self._required_kings)
        kings += native.count(passed, native.KING)
        if self.game.target_rank == native.KING:
            kings = max(kings, self.ending.target_cards_to_go(outline, talon))
        elif self.game.clears_talon:
            kings = native.count(outline.tally + talon, native.KING)

        couples = native.one(native.KING) - 1  # The fields of all lower ranks.
        moves = _moves_for(outline, passed, couples)
        if self.game.clears_talon:
            moves = max(moves, native.total((outline.tally + talon) & couples) // 2)
        elif 0 < self.game.target_rank < native.KING:
            counted = _moves_for(outline, passed, native.couple(self.game.target_rank))
            moves += max(0, self.ending.target_cards_to_go(outline, talon) - counted)
        return moves if self.game.auto_kings else moves + kings

    def _least_neighbor_moves(
        self, node: records.Node, outline: records.Outline, talon: int
    ) -> int:
        if self.game.clears_talon:
            removals = self.ending.removals_left(outline, node.talon_size, talon)
            draws = self._draws(node.talon_size - node.cursor)
            return max(removals, draws) if self.game.stock_playable else removals + draws
        due = native.total(outline.due)
        pairs = (due - native.total(outline.needs)) // 2
        return max(due - pairs, (self.ending.target_cards_to_go(outline, talon) + 1) // 2)

    def _draws(self, cards: int) -> int:
        return (cards + self.game.draw_count - 1) // self.game.draw_count

    def most_points(
        self, node: records.Node, outline: records.Outline, talon: int, moves: int
    ) -> int:
        """No line of at most this many `moves` ends with a higher score. Holds for: all rules."""
        removals = self.ending.removals_left(outline, node.talon_size, talon)
        if self.game.neighbors and not self.game.stock_playable:
            removals = min(removals, outline.size)  # Each takes a card of the tableau.
        free = native.count(outline.tally + talon, native.KING) if self.game.auto_kings else 0
        points = self.ending.removal_points(outline, node.talon_size, talon)
        points += self.game.removal_points * min(removals, moves + free)

        cards = 2 * moves + free
        for row in range(self.geometry.row_count):
            work = self.geometry.row_work[row] & outline.slots
            if cards >= outline.size or cards >= native.bit_count(work):
                points += self.geometry.bonuses[row]
        return points


def _moves_for(outline: records.Outline, passed: int, couples: int) -> int:
    """The fewest moves for the required cards and the passed ones, among these tally fields.

    Each passed card takes a move, to draw it or to remove it. If it is removed, a required card
    can leave in the same move. The others take a move each, or one for two if they are mates.
    """
    passed &= couples
    others = native.excess(outline.due & couples, passed)
    with_mates = _common(others, outline.due - outline.needs)
    paired = _common(with_mates, native.mirrored(with_mates))
    return native.total(passed) + native.total(others) - native.total(paired) // 2


def _common(tally: int, other: int) -> int:
    """The smaller count of each rank, in tallies without kings."""
    return tally - native.excess(tally, other)
