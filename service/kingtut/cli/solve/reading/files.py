"""Every game of a file, good or bad, in order."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from kingtut.cli.rule_options import RuleChoice
from kingtut.cli.solve.reading.ahead import REACH, with_following
from kingtut.cli.solve.reading.assembly import assemble
from kingtut.cli.solve.reading.games import BadGame, Span, Stray, WrittenGame, layout_size, refusal
from kingtut.cli.solve.reading.grouping import Group, group_lines
from kingtut.cli.solve.reading.lines import Line
from kingtut.cli.solve.reading.scanning import scan
from kingtut.cli.solve.reading.words import GAP, advice_on_rules
from kingtut.rules.errors import quoted
from kingtut.rules.rule_set import Rules

_REORDERING_HEADER = re.compile(
    r"""^(?>.*?(stock|talon|waste|removed)) .* (pyramid|tableau)
      | ^(?>.*?(pyramid|tableau)) .* (waste|removed)""",
    re.IGNORECASE | re.VERBOSE,
)
"""A header row by which the cards below it are not in dealing order.

The atomic groups try only the first such word, which keeps the time linear.
"""
_HEADER_WITH_RESERVE = re.compile(
    r"^(?>.*?reserve) .* (pyramid|tableau) | ^(?>.*?(stock|talon)) .* reserve",
    re.IGNORECASE | re.VERBOSE,
)
_HEADER_WITH_CELLS_OR_PILES = re.compile(
    r"""^(?=.*(pyramid|tableau)) (.*[,;|\t])? [ "]{0,3} (cells?|pile) [ _]?\d? "? ([,;|\t]|$)""",
    re.IGNORECASE | re.VERBOSE,
)
"""These two count only under rules that have such places."""
_REORDERING_NOTE = re.compile(
    r"\b(revers|backward|upside|top (card )?(is )?last|(bottom|base)[ -](card )?(first|up|to ))",
    re.IGNORECASE,
)
"""Words such as "The stock is top last", by which the cards below may run the other way."""


class _Assembled(NamedTuple):
    group: Group
    game: WrittenGame | BadGame


def read_games(blocks: Iterable[str], choice: RuleChoice) -> Iterator[WrittenGame | BadGame]:
    """Raises `InvalidError` at the end if nothing in the text looked like a card."""
    items = (
        _Assembled(item, assemble(item)) if isinstance(item, Group) else item
        for item in group_lines(scan(blocks, choice), choice.rules)
        if isinstance(item, Line) or _is_a_game(item)
    )
    context, game, stray = _Context(choice.rules), None, None
    for game in context.judge(items):
        stray = game if isinstance(game, Stray) else stray
        yield game
    if stray and context.is_a_deck_a_line:
        yield BadGame(stray.source, "")
    if game is None:
        first = context.first_title
        example = f": line {first.number} reads {quoted(first.title)}" if first else ""
        raise refusal(f"It holds no cards{example}. Write them as JD 2D 10H, and save as UTF-8.")


def _is_a_game(group: Group) -> bool:
    """Dashes alone are a ruled line, and a label or a number alone is a title."""
    if len(group.parts) == 1 and group.parts[0].text.strip().isdecimal() and group.size == 1:
        return False
    has_cards = any(card != GAP for part in group.parts for card in part.cards)
    return has_cards or group.size >= layout_size(group.rules) or "pass" in group.labels


class _Context:
    """What the file has shown so far that can put a game in doubt."""

    def __init__(self, rules: Rules) -> None:
        self._reordering_headers = [_REORDERING_HEADER]
        if rules.reserve:
            self._reordering_headers.append(_HEADER_WITH_RESERVE)
        if rules.cells or rules.waste_piles > 1:
            self._reordering_headers.append(_HEADER_WITH_CELLS_OR_PILES)
        self.is_a_deck_a_line = True
        """Only in such a file is stray text below a whole deck a bad game."""
        self.first_title: Line | None = None
        self._header: Line | None = None
        self._note: Line | None = None
        self._opening_titles = {""}
        self._above: _Assembled | None = None

    def judge(self, items: Iterable[_Assembled | Line]) -> Iterator[WrittenGame | BadGame]:
        """Each game or the doubt about it, and the stray text directly below it."""
        line_below = 0
        for item, following in with_following(items):
            if isinstance(item, _Assembled):
                for line in item.group.others:
                    self._notice(line)
                first, last = item.group.span
                self.is_a_deck_a_line &= first == last
                yield self._reordered(item) or self._cut_short(item, following) or item.game
                self._above, line_below = item, last + 1
            elif item.game:
                yield item.game
            elif self._above is None:
                self._notice(item)
                if len(self._opening_titles) < REACH:
                    self._opening_titles.add(_pattern(item))
            else:
                self._notice(item)
                if item.number == line_below:
                    line_below += 1
                    stray = self._stray(item)
                    if stray and self._above.group.is_in_progress:
                        yield stray
                    elif stray and self.is_a_deck_a_line:
                        yield Stray(*stray)

    def _notice(self, line: Line) -> None:
        self.first_title = self.first_title or line
        if not self._header and any(each.search(line.title) for each in self._reordering_headers):
            self._header = line
        if not self._note and _REORDERING_NOTE.search(line.title):
            self._note = line

    def _reordered(self, item: _Assembled) -> BadGame | None:
        source, header, note = item.game.source, self._header, self._note
        has_labels = any(part.label == "stock" for part in item.group.parts)
        if header and header.number < source.first and not has_labels:
            fault = f"The header on line {header.number} is not in dealing order."
            return BadGame(source, f"{fault} Put each label in front of its cards.")
        if note and note.number < source.first:
            fault = f"{quoted(note.title)} on line {note.number} may change the order of the cards."
            return BadGame(source, f"{fault} Start that line with #, and see --next-card-last.")
        return None

    def _cut_short(
        self, item: _Assembled, following: Iterator[_Assembled | Line]
    ) -> BadGame | None:
        """A whole deck shows that nothing of it is lost. A game in progress cannot."""
        if isinstance(item.game, BadGame) or not item.group.is_in_progress:
            return None
        below, strays, line_below = None, [], item.group.span.last + 1
        for each in following:
            if isinstance(each, _Assembled):
                below = each
                break
            if each.title and each.number == line_below:
                strays.append(self._stray(each))
                line_below += 1
        for near in *(each.game for each in (self._above, below) if each), *strays:
            if isinstance(near, BadGame):
                fault = f"Part of this game may be on {near.source}, which cannot be read."
                return BadGame(item.game.source, fault)
        return None

    def _stray(self, line: Line) -> BadGame | None:
        """Text below a game is harmless if it ends in a colon or repeats an opening title."""
        if line.title.endswith(":") or _pattern(line) in self._opening_titles:
            return None
        fault = f"{quoted(line.title)} is not a card or a label. Start a note with #."
        fault += advice_on_rules(line.title)
        return BadGame(Span(line.number, line.number), fault)


def _pattern(line: Line) -> str:
    return re.sub(r"\d+", "", line.title).strip()
