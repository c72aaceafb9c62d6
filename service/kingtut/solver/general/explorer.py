"""The search's steps: from a state to those that one removal or store leads to.

A step may first *walk* through the stock, drawing cards, and it ends by *sweeping* away what
`Shortcuts` takes at once. A move within the slots is the same before a walk as after it, so on a
walk only the moves of the talon's tops are tried. A redeal waits for its own turn in the frontier.
"""

from kingtut.rules.moves import Move
from kingtut.solver.bits import masks
from kingtut.solver.general import records
from kingtut.solver.general.aim import Aim
from kingtut.solver.general.judge import Judge
from kingtut.solver.general.nodes import Nodes
from kingtut.solver.general.shortcuts import Shortcuts
from kingtut.solver.parts.frontier import Frontier
from kingtut.solver.table import states


class Explorer:
    def __init__(self, aim: Aim, judge: Judge, nodes: Nodes) -> None:
        self.aim, self.judge, self.nodes = aim, judge, nodes
        self.table, self.shortcuts = self.aim.table, Shortcuts(aim)
        self.best = self.steps = 0
        self._tries_all = self.has_left_lines_out = False
        # Where other cards may remain once the layout is gone, they have layers too.
        self._lower_layers = self.table.state.card_count // 2 if self.table.must_clear_all else 0
        self.frontier = Frontier(
            self.nodes.block, self._lower_layers + self.table.geometry.slot_count + 1
        )
        root = self.nodes.draft(0)
        self._sweep()
        self._file(root, records.WAITING)

    def _layer(self) -> int:
        if cards := masks.size(self.table.state.slots & self.table.layout):
            return self._lower_layers + cards
        return self.table.state.card_count // 2

    def expand_next(self) -> None:
        index = self.frontier.pop()
        node = self.nodes.at(index)
        status, node.status = node.status, records.CLOSED
        self.table.state = records.state_of(node)
        if status == records.CLOSED or not self.judge.is_promising():
            return
        self.frontier.use_turn()
        # A walk can matter to a move within the slots in two ways: by its costs, where those can
        # help, and by the bonus that the move earns, if it wins.
        self._tries_all = self.aim.costs_help
        self._try_moves(index, self.table.find_moves(status == records.WAITING_ON_WALK), False)
        while index and not self.nodes.is_full:
            index = self._walk_on(index)

    def _walk_on(self, index: int) -> int:
        """Draw until a move appears, and try the moves there. Returns that node, or 0 to end."""
        self.table.state = records.state_of(self.nodes.at(index))
        node, cards = self.nodes.draft(index), self.table.state.card_count
        while self.table.can_turn() and self.table.state.move_count < self.aim.last_move:
            is_redeal = not self.table.can_draw()
            self.table.turn()
            self._sweep()
            node.turns += 1
            self.steps += 1
            has_changed = self.table.state.card_count < cards
            if has_changed or is_redeal:
                on_walk = not (has_changed or self._tries_all)
                self._file(node, records.WAITING_ON_WALK if on_walk else records.WAITING)
                return 0
            if moves := self.table.find_moves(not self._tries_all):
                if not self.nodes.admit(node):
                    return 0
                index = self.nodes.keep()
                self._try_moves(index, moves, not self._tries_all)
                return index
        return 0

    def _try_moves(self, index: int, moves: int, has_drawn: bool) -> None:
        """Make each of the `moves` that the table has just listed for this node."""
        state = records.state_of(self.nodes.at(index))
        if state.move_count >= self.aim.last_move:
            return
        idle = self.shortcuts.idle_slots()
        for listed in range(moves):
            first, second = self.table.first[listed], self.table.second[listed]
            if self.nodes.is_full or self.shortcuts.skips(first, second, idle, has_drawn):
                continue
            self.table.state = state
            node = self.nodes.draft(index)
            node.first, node.second = first, second
            self.table.take(first, second)
            self._sweep()
            self.steps += 1
            self._file(node, records.WAITING)

    def _sweep(self) -> None:
        while self.shortcuts.sweeps() and self.table.state.move_count < self.aim.last_move:
            self.table.take(self.shortcuts.first, self.shortcuts.second)

    def _file(self, node: records.Node, status: int) -> None:
        """Keep the draft if it ends the best line so far, or may lead to a better one."""
        if self.table.state.move_count > self.aim.last_tried:
            self.has_left_lines_out = True
            return
        is_over = self.table.is_over()
        won = is_over and self.table.is_won()
        self._tries_all |= won and self.aim.counts_bonus
        is_best = (won or self.aim.scoring) and self.aim.takes_as_best(won)
        if is_best:
            self.best = self.nodes.end
        priority = -1 if is_over else self.judge.priority()
        if priority >= 0 and self.nodes.admit(node):
            node.status = status
            self.frontier.push(self.nodes.keep(), self._layer(), priority)
        elif is_best:
            self.nodes.keep()

    def best_line(self) -> tuple[Move, ...]:
        """The moves to the best node, found by making its steps again."""
        path, index = [], self.best
        while index:
            path.append(index)
            index = self.nodes.at(index).parent
        moves = []
        self.table.restart()
        for index in reversed(path):
            node = self.nodes.at(index)
            for _ in range(node.turns):
                moves.append(self.table.next_turn())
                self.table.turn()
            if node.first != states.NOWHERE:
                moves.append(self._make(node.first, node.second))
            while self.table.state.move_count < records.state_of(node).move_count:
                self.shortcuts.sweeps()
                moves.append(self._make(self.shortcuts.first, self.shortcuts.second))
        return tuple(moves)

    def _make(self, first: int, second: int) -> Move:
        self.table.take(first, second)
        return self.table.move_for(first, second)
