"""Branch and bound: whether the table's state could lead to a better line, and how likely it is."""

from kingtut.solver.bits import masks, tallies
from kingtut.solver.bits.tallies import Tally
from kingtut.solver.general.aim import Aim
from kingtut.solver.general.relaxation import Relaxation
from kingtut.solver.table import states


class Judge:
    def __init__(self, aim: Aim, memo_bits: int) -> None:
        self.aim = aim
        self.table = self.aim.table
        self.points = self.table.points
        # What each removal gains at best, now that it is a move.
        king_cost = 0 if self.table.auto_kings else self.points.move_cost
        self._king_gain = max(0, self.points.king - king_cost)
        self._pair_gain = max(0, self.points.pair - self.points.move_cost)
        self.relaxation = Relaxation(aim, min(self._king_gain, self._pair_gain // 2), memo_bits)
        self._clears_all = self.aim.must_win and self.table.must_clear_all
        self._clears_all &= not self.table.has_target
        self._reserve = self.table.state.slots & ~self.table.layout
        self._first_move = self.table.state.move_count
        self._first_pass = self.table.state.pass_number
        self._most_at_first = self._most_score(0)
        self._unit = max(1, self.points.move_cost)

    def priority(self) -> int:
        """How long the state should wait, or -1 if a quick bound shows that it is no use."""
        if not self._is_in_reach(0):
            return -1
        if self._clears_all and not self._can_pair_off():
            return -1
        if self.aim.is_hurried:
            return self.table.state.move_count + self._least_moves() - self._first_move
        if self.aim.pays_costs or self.aim.counts_bonus:
            lost = (self._most_at_first - self._most_score(0)) // self._unit
            return self._estimate() // 2 + min(max(lost, 0), 400)
        return self._estimate()

    def is_promising(self) -> bool:
        """The slower bound, which waits for the state's turn, against the best line by then."""
        shortfall = self.relaxation.shortfall() if self.points.has_kings else 0
        return not self.relaxation.is_lost(shortfall) and self._is_in_reach(shortfall)

    def _can_pair_off(self) -> bool:
        """False if some card can find no partner. Holds for: a win that clears every card."""
        state = self.table.state
        if not (self.points.has_kings or tallies.pair_off_as_neighbors(state.tally)):
            return False
        if self.table.cell_count or not self.table.is_last_pass():
            return True
        # In the last pass, only a cell could bring two cards of one pile together.
        for pile in range(self.table.pile_count):
            cards = tallies.EMPTY
            for index in range(state.ends[pile + 1], state.ends[pile]):
                cards += tallies.one(self.table.rank[state.talon[index]])
            if not self._can_serve(cards, state.tally - cards):
                return False
        return True

    def _can_serve(self, cards: Tally, others: Tally) -> bool:
        if self.points.has_kings:
            return not tallies.excess(cards, tallies.mirrored(others))
        return tallies.have_neighbors_in(cards, others)

    def _is_in_reach(self, shortfall: int) -> bool:
        moves_left = self.aim.last_move - self.table.state.move_count
        if self.aim.is_hurried and self._least_moves() > moves_left:
            return False
        needs_points = self.aim.must_win and self.table.target_score > 0
        if needs_points and self._most_for_play(shortfall) < self.table.target_score:
            return False
        return not self.aim.scoring or self._most_score(shortfall) > self.aim.score

    def _estimate(self) -> int:
        """A guess at how bad a state is. It orders the search, and changes no answer.

        The weights were tuned on deals other than those of the benchmarks.
        """
        state, layout = self.table.state, self.table.layout
        # The draws that the talon's cards have cost, or will.
        estimate = (state.pass_number - self._first_pass) * state.talon_size
        estimate += 3 * state.ends[0] + states.stock_count(state)
        # What is used up of the reserve and the cells.
        estimate += 2 * masks.size(self._reserve & ~state.slots)
        for cell in range(self.table.cell_count):
            estimate += 2 * (state.cells[cell] != 0)
        # A layout is the easier, the fewer cards are blocked and the fewer ways there are to err.
        rest, blocking = state.slots & layout, 0
        while rest:
            blocking += self.table.geometry.blocked_counts[masks.lowest(rest)]
            rest = masks.without_lowest(rest)
        estimate += blocking // 4 + masks.size(state.exposed & layout)
        if self.table.has_target:
            estimate += 4 * masks.size(state.slots & self.aim.required)
        return estimate

    def _least_moves(self) -> int:
        """No better line from here has fewer moves. Holds for: all rules."""
        state = self.table.state
        if not self.aim.must_win:
            return 1
        if self.table.has_target:
            required = state.slots & self.aim.required
            kings = masks.size(required & self.table.kings)
            moves = (masks.size(required) - kings + 1) // 2
            wanted = self.table.target_cards_to_go()
            if not self.points.has_kings:
                moves = max(moves, (wanted + 1) // 2)
            elif self.table.target_rank == tallies.KING:
                kings = max(kings, wanted)
            else:
                moves = max(moves, wanted)
            return max(1, moves if self.table.auto_kings else moves + kings)

        tally = state.tally if self._clears_all else state.layout_tally
        kings = tallies.count(tally, tallies.KING) if self.points.has_kings else 0
        others = tallies.total(tally) - kings
        if self.points.has_kings:
            # Each move takes at most one card of each rank of a couple.
            unmatched = tallies.total(tallies.excess(tally, tallies.mirrored(tally)))
            moves = (others + unmatched) // 2
        else:
            moves = (others + 1) // 2
        if self._clears_all and not self.table.stock_playable:
            stock, packet = states.stock_count(state), self.table.draw_count
            moves += (stock + packet - 1) // packet
        return moves if self.table.auto_kings else moves + kings

    def _most_for_play(self, shortfall: int) -> int:
        """No line from here has more points, those for a win aside. Holds for: all rules."""
        state = self.table.state
        kings = self.points.kings_in(state)
        pairs = (state.card_count - kings) // 2
        most = self.points.for_play(state) + self.points.left_in(state.slots)
        most += kings * self._king_gain - shortfall
        if self.aim.must_win and self.points.move_cost > self.points.pair:
            most -= (self.points.move_cost - self.points.pair) * self._least_moves()
        moves_left = self.aim.last_move - state.move_count
        # The shortfall already allows for some pairs that are not made.
        return most + self._pair_gain * (pairs if shortfall else min(pairs, moves_left))

    def _most_score(self, shortfall: int) -> int:
        most, state = self._most_for_play(shortfall), self.table.state
        if not self.aim.counts_bonus:
            return most
        bonus, last = 0, self.points.last_win_pass
        for index in range(min(state.pass_number, last) - 1, min(self.table.passes or last, last)):
            bonus = max(bonus, self.points.wins[index])
        if self._clears_all:
            return most + bonus
        stock = state.talon_size - (state.ends[0] if self.table.is_last_pass() else 0)
        return most + bonus + self.points.stock_card * stock
