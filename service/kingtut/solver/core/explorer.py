"""The search's steps: from a position to every position one removal away.

Draws and redeals are folded into the removal that they lead to. So each step removes a card, and no
line loops. A step *walks* the cursor, removes cards, and then *sweeps* away the kings that are
automatic or that no line gains by keeping.
"""

from kingtut.solver.core import native, records
from kingtut.solver.core.frontier import Frontier
from kingtut.solver.core.game import Game
from kingtut.solver.core.judge import Judge
from kingtut.solver.core.nodes import Nodes
from kingtut.solver.core.pyramid import Pyramid
from kingtut.solver.core.seen import Seen


class Explorer:
    def __init__(
        self, game: Game, pyramid: Pyramid, judge: Judge, nodes: Nodes, seen: Seen
    ) -> None:
        self.game, self.pyramid, self.judge = game, pyramid, judge
        self.nodes, self.seen = nodes, seen
        first, start = self.nodes.at(0), self.pyramid.at(self.pyramid.start)
        # Where pairs of talon cards may remain once the pyramid is gone, they have layers too.
        self._low_layers = first.size // 2 if self.game.all_cards else 0
        self.frontier = Frontier(nodes, self._low_layers + start.size + 1)
        self.best = self.steps = 0
        self._ranks, self._tallies = [0] * 106, [0] * 106

        # A win must remove every pyramid king, and sooner only uncovers more. A score may gain by
        # putting off the apex, which ends the game, or by saving the last moves for a row's bonus.
        self._swept = self.pyramid.kings
        if self.game.scoring and not self.game.auto_kings:
            self._swept = 0 if self.game.counts_moves else self._swept & ~native.bit(0)

        first.outline, first.redeals = start.number, self.game.redeals
        self._stand_at(0)
        self._usable = 0x3FFE  # Every rank: none has been forgotten yet.
        self._step(start, 0, False, False)

    def expand_next(self) -> None:
        index = self.frontier.pop()
        node = self.nodes.at(index)
        if node.state == records.DROPPED:
            return
        outline = self.pyramid.at(node.outline)
        self._stand_at(index)
        if not self.judge.is_promising(node, outline, self._tally):
            node.state = records.EXPANDED
            return
        self.frontier.use_turn()
        self.seen.open(node)
        self._usable = outline.usable
        self._walk(node, outline)
        # A removal within the pyramid is the same before a walk as after it.
        self._cursor, self._redeals, self._walked = node.cursor, node.redeals, 0
        self._remove_within(outline)

    def _stand_at(self, index: int) -> None:
        """Make this node the parent of the steps that follow."""
        node = self.nodes.at(index)
        self.nodes.unpack(node, self._ranks, self._tallies)
        self._parent, self._cost, self._tally = index, node.cost, self._tallies[node.size]
        self._cursor, self._redeals, self._walked = node.cursor, node.redeals, 0

    def _remove_within(self, outline: records.Outline) -> None:
        exposed = outline.exposed
        while exposed:
            slot = native.lowest(exposed)
            exposed &= exposed - 1
            if self.pyramid.kings & native.bit(slot):
                self._step(self.pyramid.without(outline, slot), 1, False, False)
            others = self.pyramid.pairing_with(outline, slot)
            while others:
                after = self.pyramid.without(outline, slot)
                self._step(self.pyramid.without(after, native.lowest(others)), 1, False, False)
                others &= others - 1

    def _walk(self, node: records.Node, outline: records.Outline) -> None:
        """Draw and redeal once round the talon, and try the removals at each stop."""
        step, redealt = self.game.draw_count, False
        while not self.seen.was_tried(self._cursor, self._redeals, self._cost + self._walked):
            if not self._remove_from_talon(outline):
                return
            if self._cursor < node.size:
                self._cursor = min(self._cursor + step, node.size)
            elif node.size and (self._redeals or self.game.endless):
                self._cursor, redealt = 0, True
                self._redeals -= not self.game.endless
            else:
                return
            self._walked += 1
            past = self._cursor - node.cursor
            if redealt and (self._cursor == node.size or (past >= 0 and past % step == 0)):
                return  # The walk has been here before.

    def _remove_from_talon(self, outline: records.Outline) -> bool:
        """Try each removal of the waste's or the stock's top. False if the walk should end here."""
        waste = self._ranks[self._cursor]
        stock = self._ranks[self._cursor + 1] if self.game.stock_playable else 0
        if self.game.sweeps_talon and (waste == native.KING or stock == native.KING):
            self._step(outline, 0, False, False)
            return False
        singly = self.game.draw_count == 1
        # A card drawn singly could have been played from the stock, a move sooner.
        if not (singly and self.game.stock_playable and self._walked):
            self._play(outline, waste, True)
        if stock:
            self._play(outline, stock, False)
            if self.game.partners[waste] >> stock & 1:
                self._step(outline, 1, True, True)
        # To remove a king from the stock costs the same one move as to draw it, and is never worse.
        return not (singly and stock == self.game.loner)

    def _play(self, outline: records.Outline, rank: int, from_waste: bool) -> None:
        """Remove a pile's top card alone, or with each exposed card that it pairs with."""
        if rank == self.game.loner:
            self._step(outline, 1, from_waste, not from_waste)
        takers = outline.exposed & self.pyramid.takers[rank]
        while takers:
            after = self.pyramid.without(outline, native.lowest(takers))
            self._step(after, 1, from_waste, not from_waste)
            takers &= takers - 1

    def _step(self, outline: records.Outline, moves: int, waste: bool, stock: bool) -> None:
        """Finish a step whose removal, of 0 or 1 `moves`, left `outline` and took these tops."""
        self.steps += 1
        node = self.nodes.draft(self._parent)
        node.walked, node.took_waste, node.took_stock = self._walked, waste, stock
        # The cards between these two cursors of the parent's talon are the ones that go.
        start, end = self._cursor - waste, self._cursor + stock

        kings = 0
        while outline.exposed & self._swept:
            outline = self.pyramid.without(outline, native.lowest(outline.exposed & self._swept))
            kings += 1
        if self.game.sweeps_talon and (outline.slots or self.game.all_cards):
            while self._ranks[start] == native.KING:
                start, kings = start - 1, kings + 1
            while self.game.stock_playable and self._ranks[end + 1] == native.KING:
                end, kings = end + 1, kings + 1
        for _ in range(start, end):
            self.nodes.cut(node, start)
        tally = self._tally - self._tallies[end] + self._tallies[start]

        unusable = self._usable & ~outline.usable if self.game.forgets_ranks else 0
        while unusable:
            rank = native.lowest(unusable)
            unusable &= unusable - 1
            if rank != self.game.loner and native.count(tally, rank):
                self.nodes.forget(node, rank)
                tally &= ~(15 * native.one(rank))

        node.outline, node.cursor, node.redeals = outline.number, start, self._redeals
        node.cost = self._cost + self._walked + moves + (0 if self.game.auto_kings else kings)
        self._file(node, outline, tally)

    def _file(self, node: records.Node, outline: records.Outline, tally: int) -> None:
        """Keep the draft if it is the best so far, or may lead to a better one."""
        won = not outline.slots and not (self.game.all_cards and node.size)
        is_best = (won or self.game.scoring) and self.judge.is_best(node, outline, tally, won)
        if is_best:
            self.best = self.nodes.end
        waste = self._tallies[node.cursor]
        priority = -1 if won else self.judge.priority(node, outline, tally, waste)
        if priority >= 0 and self.seen.admit(node):
            layer = self._low_layers + outline.size if outline.size else node.size // 2
            self.frontier.push(self.nodes.keep(), layer, priority)
        elif is_best:
            self.nodes.keep()
