"""The search's steps: from a position to every position one removal away.

Draws and redeals are folded into the removal that they lead to. So each step removes a card, and no
line loops. A step *walks* the cursor, removes cards, and then *sweeps* away the kings that are
automatic or that no line gains by keeping.
"""

from kingtut.solver.exact import capacity, native, records
from kingtut.solver.exact.frontier import Frontier
from kingtut.solver.exact.game import Game
from kingtut.solver.exact.judge import Judge
from kingtut.solver.exact.nodes import Nodes
from kingtut.solver.exact.transpositions import Transpositions


class Explorer:
    def __init__(self, game: Game, judge: Judge, nodes: Nodes, seen: Transpositions) -> None:
        self.game, self.judge, self.nodes, self.seen = game, judge, nodes, seen
        self.ending, self.matching = self.judge.ending, self.judge.matching
        self.tableau = self.ending.tableau
        self.best = self.steps = 0
        if not native.COMPILED:
            # For each cursor of the parent, the rank of the waste's top and the tally of the waste.
            self._top_ranks = native.array(capacity.TALON + 2)
            self._wastes = native.array(capacity.TALON + 2)
        self._swept = self._kings_to_sweep()

        root = self.nodes.at(0)
        root.slots, root.redeals = self.tableau.start, self.game.redeals
        outline = self.tableau.outline(root.slots, native.bit_count(root.slots))
        # Where pairs of talon cards may remain once the tableau is gone, they have layers too.
        self._talon_layers = root.talon_size // 2 if self.game.all_cards else 0
        self.frontier = Frontier(nodes, self._talon_layers + outline.size + 1)
        self._stand_at(0)
        self._step(outline, records.NO_TOP, moves=0)
        self._admit_children(self.nodes.stride)

    def _kings_to_sweep(self) -> int:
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
        outline = self.tableau.outline(node.slots, node.size)
        self._stand_at(index)
        if not self.judge.is_promising(node, outline, self._talon, self._wastes[node.cursor]):
            node.state = records.EXPANDED
            return
        self.frontier.use_turn()
        self.seen.open(index)
        first_child = self.nodes.end
        self._expand(node, outline)
        self._admit_children(first_child)

    def _expand(self, node: records.Node, outline: records.Outline) -> None:
        if self.game.takes_forced_pairs:
            forced = self.tableau.forced_pair(outline, self._talon)
            if forced:
                self._remove(outline, forced, records.NO_TOP)
                return
        self._walk(node, outline)
        # A removal within the tableau is the same before a walk as after it. Holds for: all rules.
        self._cursor, self._redeals, self._walked = node.cursor, node.redeals, 0
        self._remove_within(outline)

    def _stand_at(self, index: int) -> None:
        """Make this node the parent of the steps that follow."""
        node = self.nodes.at(index)
        waste = native.one(0)
        for card in range(node.talon_size):
            rank = records.talon_rank(node, card)
            waste += native.one(rank)
            self._top_ranks[card + 1], self._wastes[card + 1] = rank, waste
        self._top_ranks[node.talon_size + 1] = 0
        self._parent, self._cost, self._talon = index, node.cost, waste
        self._talon_size = node.talon_size
        self._cursor, self._redeals, self._walked = node.cursor, node.redeals, 0

    def _remove_within(self, outline: records.Outline) -> None:
        exposed = outline.exposed
        while exposed:
            slot = native.lowest(exposed)
            exposed = native.without_lowest(exposed)
            if native.has(self.tableau.kings, slot):
                self._remove(outline, native.bit(slot), records.NO_TOP)
            others = self.tableau.pairing_with(outline, slot)
            while others:
                pair = native.bit(slot) | native.bit(native.lowest(others))
                others = native.without_lowest(others)
                self._remove(outline, pair, records.NO_TOP)

    def _walk(self, node: records.Node, outline: records.Outline) -> None:
        """Draw and redeal once round the talon, and try the removals at each stop."""
        packet, redealt = self.game.draw_count, False
        while not self._was_tried() and not self._is_stranded(outline):
            if not self._remove_from_talon(outline):
                return
            if self._cursor < node.talon_size:
                self._cursor = min(self._cursor + packet, node.talon_size)
            elif node.talon_size and (self._redeals or self.game.endless):
                self._cursor, redealt = 0, True
                self._redeals -= not self.game.endless
            else:
                return
            self._walked += 1
            past = self._cursor - node.cursor
            if redealt and (self._cursor == node.talon_size or (past >= 0 and past % packet == 0)):
                return  # The walk has been here before.

    def _is_stranded(self, outline: records.Outline) -> bool:
        """Whether the walk has drawn more in its last pass than could ever be cleared.

        Holds for: a win that clears the talon.
        """
        if self._redeals or self.game.endless or not self.game.clears_talon:
            return False
        waste = self._wastes[self._cursor]
        return not self.matching.allows_last_pass(outline, waste, self._talon - waste)

    def _was_tried(self) -> bool:
        if not self.seen.rival_count:
            return False
        return self.seen.was_tried(self._cursor, self._redeals, self._cost + self._walked)

    def _remove_from_talon(self, outline: records.Outline) -> bool:
        """Try each removal of the waste's or the stock's top. False if the walk should end here."""
        waste = self._top_ranks[self._cursor]
        stock = self._top_ranks[self._cursor + 1] if self.game.stock_playable else 0
        if self.game.sweeps_talon and (waste == native.KING or stock == native.KING):
            self._step(outline, records.NO_TOP, moves=0)
            return False
        singly = self.game.draw_count == 1
        # A card that was just drawn could have been played from the stock, a move sooner.
        # Holds for: draws of one from a playable stock.
        if not (singly and self.game.stock_playable and self._walked):
            self._play(outline, waste, records.WASTE_TOP)
        if stock:
            self._play(outline, stock, records.STOCK_TOP)
            if native.has(self.game.partners[waste], stock):
                self._step(outline, records.BOTH_TOPS, moves=1)
        if waste == self.game.loner and self._cursor == self._talon_size:
            return not self.game.takes_last_king
        # To remove a king from the stock costs the same one move as to draw it, and is no worse.
        # Holds for: draws of one and safe kings.
        return not (singly and stock == self.game.loner and self.game.kings_are_safe)

    def _play(self, outline: records.Outline, rank: int, top: int) -> None:
        """Remove a pile's top card alone, or with each exposed card that it pairs with."""
        if rank == self.game.loner:
            self._step(outline, top, moves=1)
        takers = outline.exposed & self.tableau.takers[rank]
        while takers:
            self._remove(outline, native.bit(native.lowest(takers)), top)
            takers = native.without_lowest(takers)

    def _remove(self, outline: records.Outline, slots: int, tops: int) -> None:
        self._step(self.tableau.without(outline, slots), tops, moves=1)

    def _step(self, outline: records.Outline, tops: int, moves: int) -> None:
        """Finish a step whose removal left `outline` and took these `tops`.

        A step of no `moves` has no removal, and only sweeps.
        """
        self.steps += 1
        # The parent's talon cards between these two cursors are the ones that go.
        self._start = self._cursor - (1 if tops & records.WASTE_TOP else 0)
        self._end = self._cursor + (1 if tops & records.STOCK_TOP else 0)
        if self.game.must_win and not self.matching.allows(outline, self._talon_left()):
            return
        self._kings = 0
        outline = self._sweep(outline)

        node = self.nodes.draft(self._parent, self._start, self._end)
        node.slots, node.cursor, node.redeals = outline.slots, self._start, self._redeals
        node.size, node.walked, node.tops = outline.size, self._walked, tops
        node.cost = self._cost + self._walked + moves + (0 if self.game.auto_kings else self._kings)
        talon = self._talon_left()
        if self.game.forgets_ranks:
            talon = self._forget_ranks(node, outline, talon)
        self._file(node, outline, talon)

    def _talon_left(self) -> int:
        return self._talon - (self._wastes[self._end] - self._wastes[self._start])

    def _sweep(self, outline: records.Outline) -> records.Outline:
        """Take kings in the order of the rules: the tableau's, the waste's, then the stock's."""
        while outline.exposed & self._swept and not self._is_over(outline):
            king = native.lowest(outline.exposed & self._swept)
            outline = self.tableau.without(outline, native.bit(king))
            self._kings += 1
        if self.game.sweeps_talon:
            while self._top_ranks[self._start] == native.KING and not self._is_over(outline):
                self._start -= 1
                self._kings += 1
            while self._stock_shows_king() and not self._is_over(outline):
                self._end += 1
                self._kings += 1
        return outline

    def _stock_shows_king(self) -> bool:
        return self.game.stock_playable and self._top_ranks[self._end + 1] == native.KING

    def _is_over(self, outline: records.Outline) -> bool:
        if outline.slots and not self.game.has_target:
            return False
        talon_size = self._talon_size - (self._end - self._start)
        return self.ending.is_over(outline, talon_size, self._talon_left())

    def _forget_ranks(self, node: records.Node, outline: records.Outline, talon: int) -> int:
        """Blank the talon cards that the tableau has no partner for, and return the new tally."""
        useless = self.tableau.without_partners(outline, talon)
        useless &= ~native.field(self.game.target_rank)
        talon &= ~useless
        while useless:
            rank = native.lowest_rank(useless)
            useless &= ~native.field(rank)
            self.nodes.forget(node, rank)
        return talon

    def _file(self, node: records.Node, outline: records.Outline, talon: int) -> None:
        """Keep the draft if it ends the best line so far, or may lead to a better one."""
        over = self._is_over(outline)
        won = over and self.ending.meets_targets(outline, node.talon_size, talon)
        is_best = (won or self.game.scoring) and self.judge.takes_as_best(node, outline, talon, won)
        if is_best:
            self.best = self.nodes.end
        waste = self._wastes[node.cursor]
        node.priority = -1 if over else self.judge.priority(node, outline, talon, waste)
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
