"""Drawing the terminal game."""

from collections.abc import Collection

from rich.console import Console
from rich.text import Text

from kingtut.cli.play_view import FACE_DOWN, View, places_of
from kingtut.rules.layout import layout
from kingtut.rules.moves import Move
from kingtut.rules.position import STOCK, WASTE
from kingtut.rules.variants import VARIANTS

_SYMBOLS = str.maketrans("CDHS", "♣♦♥♠")
_CELL = 6
"""Columns from one card to the next. It is even, so that a row shifts by exactly half a card."""
_OTHER_LINES = 5
"""The heading, the piles and the prompt, with the gaps between them."""

# Colours from the 256-colour cube look the same under light and dark themes.
_GOLD = "bold color(178)"
_RED, _BLACK = "color(160)", "color(16)"
_PLAYABLE, _COVERED, _MARKED = "color(231)", "color(248)", "color(220)"
_BACK = "color(178) on color(18)"


class Screen:
    def __init__(self) -> None:
        self._console = Console(highlight=False)
        self._has_symbols = self._console.encoding.startswith("utf")
        self._has_colour = bool(self._console.color_system) and not self._console.no_color

    @property
    def is_terminal(self) -> bool:
        return self._console.is_terminal

    def show(self, view: View, message: str, marked: Collection[int] = ()) -> None:
        """The table, with the places in `marked` picked out, and a message under it."""
        self._console.clear()
        needed = 2 * view.rules.rows + _OTHER_LINES + max(message.count("\n") + 1, 3)
        is_roomy = self.is_terminal and needed <= self._console.height
        lines = [_heading(view), Text()]
        for row in range(view.rules.rows):
            first = row * (row + 1) // 2
            cards = [
                self._card(view.pyramid[slot], view.is_playable(slot), slot in marked)
                for slot in range(first, first + row + 1)
            ]
            indent = Text(" " * (1 + (view.rules.rows - 1 - row) * _CELL // 2))
            lines += [indent + Text(" ").join(cards)]
            lines += [Text()] * (is_roomy or row == view.rules.rows - 1)
        for line in [*lines, self._piles(view, marked), Text()]:
            if not self._has_colour:
                line.rstrip()
            self._console.print(line, soft_wrap=True)
        self.say(message)

    def say(self, message: str, *, wrap: bool = True) -> None:
        self._console.print(Text(message), soft_wrap=not (wrap and self.is_terminal))

    def describe(self, view: View, move: Move) -> str:
        """A move in words, as in "remove 6♥ (row 7, place 2) and 7♣ (waste)"."""
        if move.kind != "remove":
            return move.kind
        cards = []
        for place in places_of(move):
            where = {WASTE: "waste", STOCK: "stock"}.get(place)
            if not where:
                row, column, _ = layout(view.rules.rows)[place]
                where = f"row {row + 1}, place {column + 1}"
            cards.append(f"{self._name(view.face_up[place])} ({where})")
        return f"remove {' and '.join(cards)}"

    def _piles(self, view: View, marked: Collection[int]) -> Text:
        top = view.stock_top or (FACE_DOWN if view.stock_count else "")
        fan = view.waste[-view.rules.draw_count :]
        waste = [self._card(card, False, False) for card in fan[:-1]]
        waste += [self._card(card, True, WASTE in marked) for card in fan[-1:]]
        return Text.assemble(
            f" Stock {view.stock_count:<2} ",
            self._card(top, True, STOCK in marked),
            f"   Waste {len(view.waste):<2} ",
            Text(" ").join(waste),
        )

    def _card(self, card: str, is_playable: bool, is_marked: bool) -> Text:
        if not card:
            return Text(" " * (_CELL - 1))
        if card == FACE_DOWN:
            return Text(" ### ", _BACK)
        # Without colour, brackets tell what is playable.
        left, right = "[]" if is_playable and not self._has_colour else "  "
        ink = _RED if card[1] in "DH" else _BLACK
        paper = _MARKED if is_marked else _PLAYABLE if is_playable else _COVERED
        return Text(f"{left}{self._name(card):>3}{right}", f"{ink} on {paper}")

    def _name(self, card: str) -> str:
        return card.replace("T", "10").translate(_SYMBOLS if self._has_symbols else {})


def _heading(view: View) -> Text:
    name = VARIANTS[view.variant].name if view.variant in VARIANTS else "Solitaire"
    passes = f" of {view.rules.passes}" if view.rules.passes else ""
    return Text.assemble(
        (f" {name}", _GOLD),
        f"   Score {view.score:,}   Moves {view.move_count}   Pass {view.pass_number}{passes}",
    )
