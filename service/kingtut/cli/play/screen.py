"""Drawing the terminal game."""

from collections.abc import Collection, Iterator

from rich.console import Console
from rich.text import Text

from kingtut.cli.play.view import View, places_of
from kingtut.rules.cards import rank_word
from kingtut.rules.moves import Move
from kingtut.rules.places import STOCK, WASTE
from kingtut.rules.sight import FACE_DOWN
from kingtut.rules.variants import VARIANTS_BY_ID

_SYMBOLS = str.maketrans("CDHS", "♣♦♥♠")
_WIDE, _NARROW = 6, 4
"""Columns from one card to the next. Each is even, so that a row can shift by half a card."""
_MARGIN = 3
"""Columns for a row's number."""
_OTHER_LINES = 4
"""The piles and the prompt, with the gaps between them."""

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
        headings = [_heading(view), *_progress(view)]
        table = self._layout(view, marked)
        message_height = len(Text(message).wrap(self._console, self._console.width))
        needed = 2 * len(table) + len(headings) + _OTHER_LINES + max(message_height, 3)
        if self.is_terminal and needed <= self._console.height:
            table = [line for row in table for line in (row, Text())][:-1]
        piles = [self._piles(view, marked), Text()] if view.rules.level.stock_size else []
        for line in [*headings, Text(), *table, Text(), *piles]:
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
                slot = view.rules.level.layout.slots[place]
                where = f"row {slot.row + 1}, place {slot.column + 1}"
            cards.append(f"{self._name(view.face_up[place])} ({where})")
        return f"remove {' and '.join(cards)}"

    def _layout(self, view: View, marked: Collection[int]) -> list[Text]:
        """A line for each line of the layout, with every card at its coordinates."""
        layout = view.rules.level.layout
        # With two decks only its row and place tell a card from its twin, so both can be counted.
        has_twins = view.rules.decks > 1
        is_numbered = has_twins or not layout.is_pyramid
        margin = _MARGIN if is_numbered else 1
        width = margin + max(slot.x for slot in layout.slots) * _WIDE // 2 + _WIDE - 1
        cell = _NARROW if self.is_terminal and width > self._console.width else _WIDE
        lines = [Text() for _ in range(max(slot.y for slot in layout.slots) + 1)]
        for number, row in enumerate(layout.rows, 1):
            line = lines[layout.slots[row[0]].y]
            line.append(f"{number:>2}" if is_numbered else "", "dim")
            for slot in row:
                line.pad_right(margin + layout.slots[slot].x * cell // 2 - len(line))
                if card := view.pyramid[slot]:
                    line.append(self._card(card, view.is_playable(slot), slot in marked, cell))
                elif has_twins:
                    line.append(".".center(cell - 1), "dim")
        return lines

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

    def _card(self, card: str, is_playable: bool, is_marked: bool, cell: int = _WIDE) -> Text:
        if not card:
            return Text(" " * (cell - 1))
        if card == FACE_DOWN:
            return Text("###".center(cell - 1), _BACK)
        # Without colour, brackets tell what is playable, or a star where they do not fit.
        is_flagged = is_playable and not self._has_colour
        if cell == _WIDE:
            left, right = "[]" if is_flagged else "  "
        else:
            left, right = "", "*" * is_flagged
        ink = _RED if card[1] in "DH" else _BLACK
        paper = _MARKED if is_marked else _PLAYABLE if is_playable else _COVERED
        return Text(f"{left}{self._name(card):>3}{right}", f"{ink} on {paper}")

    def _name(self, card: str) -> str:
        return card.replace("T", "10").translate(_SYMBOLS if self._has_symbols else {})


def _heading(view: View) -> Text:
    name = VARIANTS_BY_ID[view.variant].name if view.variant in VARIANTS_BY_ID else "Solitaire"
    counts = f"   Score {view.score:,}   Moves {view.move_count}"
    if view.rules.level.stock_size:
        counts += f"   Pass {view.pass_number}" + f" of {view.rules.passes}" * bool(
            view.rules.passes
        )
    return Text.assemble((f" {name}", _GOLD), counts)


def _progress(view: View) -> Iterator[Text]:
    """A line on how far the challenge has come, if there is one."""
    if not (view.rules.challenge and view.progress):
        return
    told = []
    for key in ("cards", "score"):
        if target := view.progress.get(key):
            name = f"{rank_word(view.rules.challenge.rank)}s" if key == "cards" else "points"
            count = f"{target['reached']:,} of {target['needed']:,}"
            told.append(f"{name.capitalize()} {count}" + " (met)" * target["met"])
    if "movesLeft" in view.progress:
        told.append(f"Moves left {view.progress['movesLeft']:,}")
    yield Text.assemble((" Challenge", _GOLD), "   ", "   ".join(told))
