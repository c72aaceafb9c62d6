"""Drawing the terminal game."""

from collections.abc import Collection, Iterator

from rich.console import Console
from rich.text import Text

from kingtut.cli.play.view import View
from kingtut.cli.wording import slots_by_line, slots_of_kind, top_name
from kingtut.rules.cards import rank_word
from kingtut.rules.layout import SlotKind
from kingtut.rules.moves import Move
from kingtut.rules.places import STOCK, WASTE, Place
from kingtut.rules.sight import FACE_DOWN
from kingtut.rules.variants import VARIANTS_BY_ID

_SYMBOLS = str.maketrans("CDHS", "♣♦♥♠")
_WIDE, _NARROW = 6, 4
"""Columns from one card to the next. Each is even, so that a row can shift by half a card."""
_MARGIN = 3
"""Columns for a row's number."""
_MESSAGE_LINES = 3
"""Room that is kept for a message, so that the table does not jump with each one."""
_LONG_LIST = 6
_OUTLINE = "(___)"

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

    def show(self, view: View, message: str, marked: Collection[Place] = ()) -> None:
        """The table, with the places in `marked` picked out, and a message under it."""
        self._console.clear()
        message_height = len(Text(message).wrap(self._console, self._console.width))
        room = self._console.height - max(message_height, _MESSAGE_LINES) - 1  # One is the prompt.
        for line in self._table(view, marked, room):
            if not self._has_colour:
                line.rstrip()
            self._console.print(line, soft_wrap=True)
        self.say(message)

    def say(self, message: str, *, wrap: bool = True) -> None:
        self._console.print(Text(message), soft_wrap=not (wrap and self.is_terminal))

    def describe(self, view: View, move: Move) -> str:
        """A move in words, as in "remove 6♥ (row 7, place 2) and 7♣ (waste)"."""
        cards = (f"{self._name(view.face_up[at])} ({_where(view, at)})" for at in move.places)
        return f"{move.kind} {' and '.join(cards)}".rstrip()

    def in_columns(self, entries: list[str]) -> list[str]:
        """A list's lines. On a terminal, a long list has its short entries two to a line."""
        if not self.is_terminal or len(entries) <= _LONG_LIST:
            return entries
        half = self._console.width // 2
        lines = entries[:1]
        for entry in entries[1:]:
            if max(len(lines[-1]), len(entry)) < half:
                lines[-1] = lines[-1].ljust(half) + entry
            else:
                lines.append(entry)
        return lines

    def _table(self, view: View, marked: Collection[Place], room: int) -> list[Text]:
        """The table's lines, with as many blank ones between them as `room` allows."""
        headings, rows = [_heading(view), *_progress(view)], self._layout(view, marked)
        below = [line for line in (self._side(view, marked), self._piles(view, marked)) if line]
        plain = [*headings, Text(), *rows, Text(), *_spaced(below)]
        if not self.is_terminal:
            return plain
        airy = [*headings, Text(), *_spaced(rows + below)]
        return next((each for each in (airy, plain) if len(each) <= room), headings + rows + below)

    def _layout(self, view: View, marked: Collection[Place]) -> list[Text]:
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

    def _side(self, view: View, marked: Collection[Place]) -> Text:
        """The reserve and the cells, if there are any. An empty cell shows its outline."""
        groups: list[Text] = []
        for kind, empty in ((SlotKind.RESERVE, ".".center(_WIDE - 1)), (SlotKind.CELL, _OUTLINE)):
            cards = [
                self._card(card, True, slot in marked)
                if (card := view.pyramid[slot])
                else Text(empty, "dim")
                for slot in slots_of_kind(view.rules.level, kind)
            ]
            if cards:
                label = kind.name.title() + "s" * (kind is SlotKind.CELL and len(cards) > 1)
                label = f"  {label}" if groups else f" {label:<8}"
                groups.append(Text(" ").join([Text(label), *cards]))
        return Text(" ").join(groups)

    def _piles(self, view: View, marked: Collection[Place]) -> Text:
        """The stock, and the waste or the piles, if a stock is dealt."""
        if not view.rules.level.stock_size:
            return Text()
        top = view.stock_top or (FACE_DOWN if view.stock_count else "")
        line = Text.assemble(
            f" Stock {view.stock_count:<2} ", self._card(top, True, STOCK in marked)
        )
        for place, cards in view.drawn.items():
            if place == WASTE:
                label, fan = f"Waste {len(cards):<2}", cards[-view.rules.draw_count :]
            else:
                label, fan = f"{top_name(place).title()} {f'({len(cards)})':<4}", cards[-1:] or [""]
            shown = [self._card(card, False, False) for card in fan[:-1]]
            shown += [self._card(card, True, place in marked) for card in fan[-1:]]
            line += Text.assemble(f"   {label} ", Text(" ").join(shown))
        return line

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


def _spaced(lines: list[Text]) -> list[Text]:
    """Each line with a blank one after it."""
    return [each for line in lines for each in (line, Text())]


def _where(view: View, place: Place) -> str:
    for name, slots in slots_by_line(view.rules.level).items():
        if place in slots:
            is_only_cell = name == "cell" and len(slots) == 1
            return name if is_only_cell else f"{name}, place {slots.index(place) + 1}"
    return top_name(place)


def _heading(view: View) -> Text:
    name = VARIANTS_BY_ID[view.variant].name if view.variant in VARIANTS_BY_ID else "Solitaire"
    counts = f"   Score {view.score:,}   Moves {view.move_count}"
    if view.rules.level.stock_size:
        counts += f"   Pass {view.pass_number}" + f" of {view.rules.passes}" * bool(
            view.rules.passes
        )
    return Text.assemble((f" {name}" + ", fair deal" * view.is_fair, _GOLD), counts)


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
