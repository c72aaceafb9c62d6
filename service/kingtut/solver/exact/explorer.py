"""The search's steps: from a position to every position one removal away.

Draws and redeals are folded into the removal that they lead to. So each step removes a card, and no
line loops. A step *walks* the cursor, removes cards, and then *sweeps* away the kings that are
automatic or that no line gains by keeping.
"""

from kingtut.solver import capacity, native
from kingtut.solver.bits import masks, tallies
from kingtut.solver.bits.masks import Mask
from kingtut.solver.bits.tallies import Tally
from kingtut.solver.exact import records
from kingtut.solver.exact.game import Game
from kingtut.solver.exact.judge import Judge
from kingtut.solver.exact.nodes import Nodes
from kingtut.solver.exact.transpositions import Transpositions
from kingtut.solver.parts.frontier import Frontier


class Explorer:
    def __init__(self, game: Game, judge: Judge, nodes: Nodes, seen: Transpositions) -> None:
        self.game, self.judge, self.nodes, self.seen = game, judge, nodes, seen
        self.ending, self.supply = self.judge.ending, self.judge.supply
        self.tableau = self.ending.tableau
        self.best = self.steps = 0
        if not native.COMPILED:
            # For each cursor of the parent, the rank of the waste's top and the tally of the waste.
            self._top_ranks = native.array(capacity.TALON + 2)
            self._wastes = native.array(capacity.TALON + 2)
        self._swept = self._kings_to_sweep()

        root = self.nodes.at(0)
        root.slots, root.redeals = self.tableau.start, self.game.redeals
        census = self.tableau.census(root.slots, masks.size(root.slots))
        # Where pairs of talon cards may remain once the tableau is gone, they have layers too.
        self._talon_layers = root.talon_size // 2 if self.game.all_cards else 0
        self.frontier = Frontier(self.nodes.block, self._talon_layers + census.size + 1)
        self._stand_at(0)
        self._step(census, records.NO_TOP, moves=0)
        self._admit_children(self.nodes.stride)

    def _kings_to_sweep(self) -> Mask:
        """The tableau's kings that leave as soon as they are exposed, which only uncovers more.

        Holds for: automatic kings; a king that every win removes; and any other safe king that
        cannot end the game, where moves are not counted.
        """
        kings = self.tableau.kings
        if self.game.auto_kings:
            return kings
        if not self.game.kings_are_safe:
            return 0
        if self.game.counts_moves:
            kings &= self.tableau.required
        if self.game.scoring or self.game.has_target:
            # A king that lies on no card may be the last, and keep the game open for the talon.
            kings &= ~self.tableau.geometry.tips
        return kings

    def expand_next(self) -> None:
        index = self.frontier.pop()
        node = self.nodes.at(index)
        if node.state == records.DROPPED:
            return
        census = self.tableau.census(node.slots, node.size)
        self._stand_at(index)
        if not self.judge.is_promising(node, census, self._talon):
            node.state = records.EXPANDED
            return
        self.frontier.use_turn()
        self.seen.open(index)
        first_child = self.nodes.end
        self._expand(node, census)
        self._admit_children(first_child)

    def _expand(self, node: records.Node, census: records.Census) -> None:
        paired = self.tableau.paired(census)
        if self.game.takes_forced_pairs:
            forced = self.tableau.forced_pair(census, paired, self._talon)
            if forced:
                self._remove(census, forced, records.NO_TOP)
                return
        self._walk(node, census)
        # A removal within the tableau is the same before a walk as after it. Holds for: all rules.
        self._cursor, self._redeals, self._walked = node.cursor, node.redeals, 0
        self._remove_within(census, paired)

    def _stand_at(self, index: int) -> None:
        """Make this node the parent of the steps that follow."""
        node = self.nodes.at(index)
        waste = tallies.EMPTY
        for card in range(node.talon_size):
            rank = records.talon_rank(node, card)
            waste += tallies.one(rank)
            self._top_ranks[card + 1], self._wastes[card + 1] = rank, waste
        self._top_ranks[node.talon_size + 1] = 0
        self._parent, self._cost, self._talon = index, node.cost, waste
        self._talon_size = node.talon_size
        self._cursor, self._redeals, self._walked = node.cursor, node.redeals, 0

    def _remove_within(self, census: records.Census, paired: Mask) -> None:
        exposed = census.exposed
        if not self.game.cover_pairs:
            exposed &= paired | self.tableau.kings
        while exposed:
            slot = masks.lowest(exposed)
            exposed = masks.without_lowest(exposed)
            if masks.has(self.tableau.kings, slot):
                self._remove(census, masks.bit(slot), records.NO_TOP)
            others = self.tableau.pairing_with(census, slot)
            while others:
                pair = masks.bit(slot) | masks.bit(masks.lowest(others))
                others = masks.without_lowest(others)
                self._remove(census, pair, records.NO_TOP)

    def _walk(self, node: records.Node, census: records.Census) -> None:
        """Draw and redeal once round the talon, and try the removals at each stop."""
        packet, redealt = self.game.draw_count, False
        # After a redeal, the first stop at which the walk has been before.
        rejoins_at = node.cursor if self.game.ends_packet[node.cursor] else node.talon_size
        while not self._was_tried() and not self._is_stranded(census):
            if not self._remove_from_talon(census):
                return
            if self._cursor < node.talon_size:
                self._cursor = min(self._cursor + packet, node.talon_size)
            elif node.talon_size and (self._redeals or self.game.endless):
                self._cursor, redealt = 0, True
                self._redeals -= not self.game.endless
            else:
                return
            self._walked += 1
            if redealt and self._cursor == rejoins_at:
                return

    def _is_stranded(self, census: records.Census) -> bool:
        """Whether the walk has drawn more in its last pass than could ever be cleared.

        Holds for: a win that clears the talon.
        """
        if self._redeals or self.game.endless or not self.game.clears_talon:
            return False
        waste = self._wastes[self._cursor]
        return not self.supply.allows_last_pass(census, waste, self._talon - waste)

    def _was_tried(self) -> bool:
        if not self.seen.rival_count:
            return False
        return self.seen.was_tried(self._cursor, self._redeals, self._cost + self._walked)

    def _remove_from_talon(self, census: records.Census) -> bool:
        """Try each removal of the waste's or the stock's top. False if the walk should end here."""
        waste = self._top_ranks[self._cursor]
        stock = self._top_ranks[self._cursor + 1] if self.game.stock_playable else 0
        waste_can_go = waste == tallies.KING or census.exposed & self.tableau.takers[waste] != 0
        if not (waste_can_go or stock):
            return True
        if self.game.sweeps_talon and (waste == tallies.KING or stock == tallies.KING):
            self._step(census, records.NO_TOP, moves=0)
            return False
        singly = self.game.draw_count == 1
        # A card that was just drawn could have been played from the stock, a move sooner.
        # Holds for: draws of one from a playable stock.
        if not (singly and self.game.stock_playable and self._walked):
            self._play(census, waste, records.WASTE_TOP)
        if stock:
            self._play(census, stock, records.STOCK_TOP)
            if masks.has(self.game.partners[waste], stock):
                self._step(census, records.BOTH_TOPS, moves=1)
        if waste == self.game.loner and self._cursor == self._talon_size:
            return not self.game.takes_last_king
        # To remove a king from the stock costs the same one move as to draw it, and is no worse.
        # Holds for: draws of one and safe kings.
        return not (singly and stock == self.game.loner and self.game.kings_are_safe)

    def _play(self, census: records.Census, rank: int, top: int) -> None:
        """Remove a pile's top card alone, or with each exposed card that it pairs with."""
        if rank == self.game.loner:
            self._step(census, top, moves=1)
        takers = census.exposed & self.tableau.takers[rank]
        while takers:
            self._remove(census, masks.bit(masks.lowest(takers)), top)
            takers = masks.without_lowest(takers)

    def _remove(self, census: records.Census, slots: Mask, tops: int) -> None:
        self._step(self.tableau.without(census, slots), tops, moves=1)

    def _step(self, census: records.Census, tops: int, moves: int) -> None:
        """Finish a step whose removal left `census` and took these `tops`.

        A step of no `moves` has no removal, and only sweeps.
        """
        self.steps += 1
        # The parent's talon cards between these two cursors are the ones that go.
        self._start = self._cursor - (1 if tops & records.WASTE_TOP else 0)
        self._end = self._cursor + (1 if tops & records.STOCK_TOP else 0)
        if self.game.must_win and not self.supply.allows(census, self._talon_left()):
            return
        self._kings = 0
        census = self._sweep(census)

        node = self.nodes.draft(self._parent, self._start, self._end)
        node.slots, node.cursor, node.redeals = census.slots, self._start, self._redeals
        node.size, node.walked, node.tops = census.size, self._walked, tops
        node.cost = self._cost + self._walked + moves + (0 if self.game.auto_kings else self._kings)
        talon = self._talon_left()
        if self.game.forgets_ranks:
            talon = self._forget_ranks(node, census, talon)
        self._file(node, census, talon)

    def _talon_left(self) -> Tally:
        return self._talon - (self._wastes[self._end] - self._wastes[self._start])

    def _sweep(self, census: records.Census) -> records.Census:
        """Take kings in the order of the rules: the tableau's, the waste's, then the stock's."""
        while census.exposed & self._swept and not self._is_over(census):
            king = masks.lowest(census.exposed & self._swept)
            census = self.tableau.without(census, masks.bit(king))
            self._kings += 1
        if self.game.sweeps_talon:
            while self._top_ranks[self._start] == tallies.KING and not self._is_over(census):
                self._start -= 1
                self._kings += 1
            while self._stock_shows_king() and not self._is_over(census):
                self._end += 1
                self._kings += 1
        return census

    def _stock_shows_king(self) -> bool:
        return self.game.stock_playable and self._top_ranks[self._end + 1] == tallies.KING

    def _is_over(self, census: records.Census) -> bool:
        if census.slots and not self.game.has_target:
            return False
        talon_size = self._talon_size - (self._end - self._start)
        return self.ending.is_over(census, talon_size, self._talon_left())

    def _forget_ranks(self, node: records.Node, census: records.Census, talon: Tally) -> Tally:
        """Blank the talon cards that the tableau has no partner for, and return the new tally."""
        useless = self.tableau.without_partners(census, talon)
        useless &= ~tallies.field(self.game.target_rank)
        talon &= ~useless
        while useless:
            rank = tallies.lowest_rank(useless)
            useless &= ~tallies.field(rank)
            self.nodes.forget(node, rank)
        return talon

    def _file(self, node: records.Node, census: records.Census, talon: Tally) -> None:
        """Keep the draft if it ends the best line so far, or may lead to a better one."""
        over = self._is_over(census)
        won = over and self.ending.meets_targets(census, node.talon_size, talon)
        is_best = (won or self.game.scoring) and self.judge.takes_as_best(node, census, talon, won)
        if is_best:
            self.best = self.nodes.end
        waste = self._wastes[node.cursor]
        node.priority = -1 if over else self.judge.priority(node, census, talon, waste)
        if node.priority >= 0 or is_best:
            self.seen.announce(node)
            self.nodes.keep()

    def _admit_children(self, first: int) -> None:
        """Queue the new nodes from `first` on, and close the gaps of those that are dominated.

        To look them up together lets the waits for memory overlap.
        """
        index, end = first, self.nodes.end
        while index < end:
            self.seen.fetch_ring(self.nodes.at(index))
            index += self.nodes.stride
        index = self.nodes.end = first
        while index < end:
            node, is_best = self.nodes.redraft(index), index == self.best
            if is_best:
                self.best = self.nodes.end
            if node.priority >= 0 and self.seen.admit(node):
                layer = self._talon_layers + node.size if node.size else node.talon_size // 2
                self.frontier.push(self.nodes.keep(), layer, node.priority)
            elif is_best:
                self.nodes.keep()
            index += self.nodes.stride
