"""Moves that are made at once, and moves that are left out, since no line gains by the others."""

from kingtut.solver.bits import masks
from kingtut.solver.bits.masks import Mask
from kingtut.solver.general.aim import Aim
from kingtut.solver.table import states


class Shortcuts:
    def __init__(self, aim: Aim) -> None:
        self.aim = aim
        self.table = self.aim.table
        self._reserve = self.table.state.slots & ~self.table.layout
        self._draws_singly = self.table.draw_count == 1
        # Whether nothing counts but that the cards are cleared, and how soon.
        self._only_clears = not (self.aim.counts_points or self.table.has_target)
        self._choose_kings()

    def _choose_kings(self) -> None:
        """The kings that leave as soon as they are playable, which only frees what they block.

        Holds for: a king that must go or costs nothing, unless it could end the game too soon.
        """
        is_safe = not (self.aim.scoring and self.table.has_target)
        is_free = is_safe and not self.aim.counts_moves
        layout = self.table.layout if is_free else self.aim.required if is_safe else masks.EMPTY
        if not self._only_clears:
            layout &= ~self.table.geometry.tips  # One of those is the last card of the layout.
        self._side_kings = is_free or (self._only_clears and self.table.must_clear_all)
        self._king_slots = layout | (self._reserve if self._side_kings else masks.EMPTY)
        # A king in the talon decides where later draws end, unless they turn one card.
        self._talon_kings = is_free and self._draws_singly and not self.aim.counts_bonus

    def sweeps(self) -> bool:
        """Whether there is a move to make at once. It is then in `first` and `second`."""
        in_cells = self._side_kings and self.table.cell_count > 0
        self.first = self.second = self.table.first_king(
            self._king_slots, in_cells, self._talon_kings
        )
        return self.first != states.NOWHERE and not self.table.is_over()

    def idle_slots(self) -> Mask:
        """The reserve's cards that need not be played, since another of their rank can be.

        A card in the reserve is always playable and never in the way, so it is the one to keep.
        Holds for: sums of 13, where only clearing counts.
        """
        state = self.table.state
        if not (state.slots & self._reserve and self._only_clears and self.table.loners):
            return masks.EMPTY
        offered = masks.EMPTY
        for cell in range(self.table.cell_count):
            offered |= masks.bit(self.table.rank[state.cells[cell]])
        if self._draws_singly:
            offered |= masks.bit(self.table.rank_at(states.FIRST_PILE))
        if self._draws_singly and self.table.stock_playable:
            offered |= masks.bit(self.table.rank_at(states.STOCK))
        idle, rest = masks.EMPTY, state.exposed
        while rest:
            slot = masks.lowest(rest)
            rest = masks.without_lowest(rest)
            idle |= masks.bit_if(slot, masks.has(offered, self.table.rank[slot + 1]))
            offered |= masks.bit(self.table.rank[slot + 1])
        return idle & self._reserve & ~self.table.kings

    def skips(self, first: int, second: int, idle: Mask, has_drawn: bool) -> bool:
        """Whether to leave a move out. `has_drawn` if the moves before the draw were tried."""
        # A king may as well be removed as stored. Holds for: games where only clearing counts.
        is_store = second == states.INTO_CELL
        if is_store and self._only_clears and self._is_king(first):
            return True
        if first < states.FIRST_PILE:
            if masks.has(idle, first) or (second < states.FIRST_PILE and masks.has(idle, second)):
                return True
            # A cell offers nothing that the reserve does not. Holds for: costs that cannot help.
            if is_store and masks.has(self._reserve, first):
                return not self.aim.costs_help
        # A card that was just drawn could have been played from the stock, a move sooner.
        # Holds for: draws of one from a playable stock.
        takes_waste = second != states.STOCK and states.FIRST_PILE in (first, second)
        return has_drawn and takes_waste and self._draws_singly and self.table.stock_playable

    def _is_king(self, place: int) -> bool:
        return masks.has(self.table.loners, self.table.rank_at(place))
