"""One sitting at the terminal game: a line comes in, and the table and a message go out."""

import re
from collections.abc import Callable
from dataclasses import replace

from kingtut.cli.play.dealers import Engine, Order, Server
from kingtut.cli.play.naming import removals_named, stores_named
from kingtut.cli.play.screen import Screen
from kingtut.cli.play.view import View
from kingtut.cli.wording import HINT_REASONS, counted
from kingtut.rules.errors import KingTutError
from kingtut.rules.moves import DRAW, REDEAL, Move
from kingtut.rules.places import Place
from kingtut.rules.sentences import rule_sentences

_STORE = re.compile(r"(?:s|store)(?:[\s+](?P<card>.*))?")

_HELP_ON_REMOVING = "6h 7c       remove these cards; ranks alone will do: 6 7, 10 3, a q, k"
_HELP_ON_PILES = "6 pile 2    remove a 6 with the top card of that pile (6 p2)"
_HELP_ON_STORING = "s 6h        store this card in an empty cell (store 6h, s 6, s waste)"
_HELP_ON_COMMANDS = """\
d, Enter    draw; with an empty stock, turn the waste over (r, redeal)
u, undo     take back a move, a restart or a new game (redo)
h, hint     suggest a move, from the cards that you have seen
m, moves    list the legal moves; a number picks one
rules       the rules of this game
restart     this deal again
new         another deal
quit        leave"""

_LOSSES = {
    "LOSS_OUT_OF_MOVES": "Lost: all of the allowed moves are made.",
    "LOSS_TARGET_MISSED": "Lost: the cards are cleared, but a target is not met.",
    "LOSS_TIME_UP": "Lost: the time is up.",
}


class Session:
    def __init__(self, dealer: Engine | Server, order: Order, first: View, screen: Screen) -> None:
        self._dealer = dealer
        self._order = order
        self._screen = screen
        self._history = [(first, first)]
        """Each view so far, with the opening view of its deal."""
        self._undone: list[tuple[View, View]] = []
        self._offered: dict[str, Move] = {}
        self._marked: list[Place] = []

    @property
    def view(self) -> View:
        return self._history[-1][0]

    def greet(self) -> None:
        store = ", s and a card to store it" * bool(self.view.rules.cells)
        draw = ", d to draw" * bool(self.view.rules.level.stock_size)
        fair = " This deal is fair: following every hint from the start wins." * self.view.is_fair
        self._show(f"{self._rules()}{fair}\nType cards to remove them{store}{draw}, or help.")

    def answer(self, line: str) -> None:
        offered, self._offered, self._marked = self._offered, {}, []
        words = line.strip().lower()
        commands: dict[tuple[str, ...], Callable[[], str]] = {
            ("", "d", "draw"): lambda: self._play(DRAW if self.view.stock_count else REDEAL),
            ("r", "redeal"): lambda: self._play(REDEAL),
            ("u", "undo"): self._undo,
            ("redo",): self._redo,
            ("h", "hint"): self._hint,
            ("m", "moves"): lambda: self._offer(self.view.legal_moves),
            ("restart",): self._restart,
            ("n", "new"): self._new,
            ("?", "help"): self._help,
            ("rules",): self._rules,
            # Too easy a slip for "q a" to end the game on.
            ("q",): lambda: "Q is a queen, which cannot go alone. To leave, type quit.",
            tuple(offered): lambda: self._play(offered[words]),
        }
        command = next((action for names, action in commands.items() if words in names), None)
        try:
            message = command() if command else self._take(words)
        except KingTutError as error:
            advice = " Your game is as it was; try again." if error.reason == "UNAVAILABLE" else ""
            message = error.message + advice
        self._show(message)

    def _show(self, message: str) -> None:
        view = self.view
        ending = {
            "STATUS_WON": f"You won, with {counted(view.score, 'point')}! Type new or quit.",
            "STATUS_STUCK": "Stuck: no card can be removed any more. Type undo, restart or new.",
            "STATUS_LOST": f"{_LOSSES.get(view.loss, 'Lost.')} Type undo, restart or new.",
        }.get(view.status)
        self._screen.show(view, "\n".join(filter(None, [message, ending])), self._marked)
        if view.receipt:
            self._screen.say(f"Receipt: {view.receipt}", wrap=False)

    def _rules(self) -> str:
        return " ".join(rule_sentences(self.view.rules))

    def _help(self) -> str:
        rules = self.view.rules
        lines = [rule_sentences(rules)[0], _HELP_ON_REMOVING]
        lines += [_HELP_ON_PILES] * (rules.waste_piles > 1) + [_HELP_ON_STORING] * bool(rules.cells)
        return "\n".join([*lines, _HELP_ON_COMMANDS])

    def _take(self, words: str) -> str:
        """Remove or store the cards that are named."""
        if self.view.is_over:
            return ""
        if store := _STORE.fullmatch(words):
            moves = stores_named(self.view, store["card"] or "")
        else:
            moves = removals_named(self.view, words)
        return self._play(moves[0]) if len(moves) == 1 else self._offer(moves)

    def _offer(self, moves: list[Move]) -> str:
        if not moves:
            return "No move is legal."
        # A number alone never names a removal, so it can stand for a choice.
        self._offered = {str(number): move for number, move in enumerate(moves, 1)}
        lines = [f"{n:>2}  {self._screen.describe(self.view, m)}" for n, m in self._offered.items()]
        return "\n".join(["Type the number of a move:", *self._screen.in_columns(lines)])

    def _play(self, move: Move) -> str:
        self._push(self._dealer.play(self.view, move), self._history[-1][1])
        return ""

    def _restart(self) -> str:
        start = self._history[-1][1]
        self._push(start, start)
        return "Back at the start."

    def _new(self) -> str:
        start = self._dealer.deal(replace(self._order, number=None, daily=None))
        self._push(start, start)
        return "A new deal."

    def _push(self, view: View, start: View) -> None:
        self._history.append((view, start))
        self._undone.clear()

    def _undo(self) -> str:
        if len(self._history) == 1:
            return "There is nothing to undo."
        self._undone.append(self._history.pop())
        return ""

    def _redo(self) -> str:
        if not self._undone:
            return "There is nothing to redo."
        self._history.append(self._undone.pop())
        return ""

    def _hint(self) -> str:
        if self.view.is_over:
            return ""
        move, reason = self._dealer.hint(self.view)
        if move is None:
            return "This game cannot be won from here. Type undo, restart or new."
        self._marked, self._offered = move.places, {"y": move}
        told = [f"Hint: {self._screen.describe(self.view, move)}.", HINT_REASONS.get(reason, "")]
        return " ".join(filter(None, [*told, "Type y to do it."]))
