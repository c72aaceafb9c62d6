"""Which lines of a file make up each game."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, takewhile

from kingtut.cli.solve.reading.ahead import REACH, with_following
from kingtut.cli.solve.reading.games import Span, layout_size
from kingtut.cli.solve.reading.lines import COUNTERS, Line, Part
from kingtut.cli.solve.reading.ranks import read_ranks
from kingtut.cli.solve.reading.words import GAP
from kingtut.rules.rule_set import Rules

_SIGNS_OF_PLAY = ("waste", "removed", *COUNTERS)


class Group:
    """The parts of one game, or of some lines that may be added to one."""

    def __init__(self, rules: Rules, parts: Sequence[Part] = ()) -> None:
        self.rules = rules
        self.parts: list[Part] = []
        self.labels: set[str] = set()
        self.size = 0
        """How many places on the table it fills, not counting cells, which are dealt nothing."""
        self.others: list[Line] = []
        """The titles and JSON objects that have come since its first line."""
        self.add(parts)

    def add(self, parts: Sequence[Part]) -> None:
        self.parts += parts
        for part in parts:
            if part.label:
                self.labels.add(part.label)
            if part.label == "pyramid" and len(part.cards) > self.rules.slot_count:
                self.labels.add("stock")  # The line runs on into the stock.
            if part.label == "pyramid" and len(part.cards) == self.rules.slot_count:
                self.size += self.rules.level.cells.start
            elif part.label not in ("removed", "cells"):
                self.size += len(part.cards)

    @property
    def is_in_progress(self) -> bool:
        return any(map(_shows_play, self.parts))

    @property
    def span(self) -> Span:
        return Span(self.parts[0].line, self.parts[-1].line)

    @property
    def could_be_whole(self) -> bool:
        """Whether it has enough cards for a layout and reserve, and has a stock if one is dealt."""
        beyond_layout = self.size - self.rules.level.cells.start
        needs_no_more = "stock" in self.labels or not self.rules.level.stock_size
        return beyond_layout > 0 or (beyond_layout == 0 and needs_no_more)

    def ends_before(self, more: "Group") -> bool:
        """A game ends where a label comes again, or where more cards would overfill its deck."""
        mine, theirs = self.labels, more.labels
        if mine & theirs or (not mine and "pyramid" in theirs):
            return True
        if mine and more.parts[0].label:
            return False
        # Cards join if they bring it nearer to a whole deck, so that a slip spoils only one game.
        missing = self.rules.level.card_count - self.size
        return more.size > 0 and more.size >= 2 * missing

    def ends_before_paragraph(self, lines: Iterable[Line]) -> bool:
        """Judging a paragraph whole keeps a "Pass 2" at its top from joining the game above."""
        paragraph = Group(self.rules)
        for line in takewhile(lambda line: not (line.title or line.is_blank), lines):
            paragraph.add(line.parts)
            if self.ends_before(paragraph):
                return True
        return False


def _shows_play(part: Part) -> bool:
    if part.label == "cells":  # They are empty at the deal.
        return any(card != GAP for card in part.cards)
    return part.label in _SIGNS_OF_PLAY or part.label.startswith("pile ") or GAP in part.cards


def group_lines(lines: Iterable[Line], rules: Rules) -> Iterator[Group | Line]:
    """The groups, titles and JSON objects. Each line with cards or a label is in one group."""
    group, starts_paragraph = Group(rules), True
    lines = _label_layouts(_lend_headings(read_ranks(_without_filler(lines), rules)), rules)
    for line, following in with_following(lines):
        if line.parts and group.parts:
            may_end = starts_paragraph and group.could_be_whole
            has_ended = group.ends_before(Group(rules, line.parts)) or (
                may_end and group.ends_before_paragraph(chain([line], following))
            )
        else:
            has_ended = not group.parts or (bool(line.title) and group.could_be_whole)
        if has_ended or len(group.parts) + len(group.others) > REACH:
            yield from _closed(group)
            group = Group(rules)
        if line.parts:
            group.add(line.parts)
        elif group.parts and not line.is_blank:
            group.others.append(line)
        elif not line.is_blank:
            yield line
        if not line.game:
            starts_paragraph = not line.parts
    yield from _closed(group)


def _closed(group: Group) -> list[Group | Line]:
    return [group, *group.others] if group.parts else []


def _without_filler(lines: Iterable[Line]) -> Iterator[Line]:
    """Without comments, and with one blank line for many."""
    was_blank = False
    for line in lines:
        if line.parts or line.title or line.game or (line.is_blank and not was_blank):
            was_blank = line.is_blank
            yield line


def _lend_headings(lines: Iterable[Line]) -> Iterator[Line]:
    """Move each label that stands alone onto the cards below it."""
    for line, following in with_following(lines):
        heading = line.parts[0] if len(line.parts) == 1 else None
        if not heading or heading.cards or heading.before or heading.label in COUNTERS:
            yield line
            continue
        below = next((each for each in following if each.parts or each.title), None)
        if below and below.parts and not below.parts[0].label:
            below.parts[0].label = heading.label
            if heading.is_misspelt:
                below.parts[0].line = heading.line  # Its fault is reported where it stands.
        # "Pyramid" above anything else is the name of the game, or a heading for labelled rows.
        elif not (below and heading.label == "pyramid"):
            yield line


def _label_layouts(lines: Iterable[Line], rules: Rules) -> Iterator[Line]:
    """Label as "pyramid" each unlabelled line that must be where a layout begins."""
    rows = [len(row) for row in rules.level.layout.rows]
    top = rows[:3]
    rows_to_come, other_cards = 0, rules.level.card_count - layout_size(rules)
    for line, following in with_following(lines):
        if line.parts and rows_to_come:
            rows_to_come -= 1
        elif line.parts:
            part, size = line.parts[0], _slots_on(line)
            sizes = (_slots_on(each) for each in chain([line], following) if each.parts)
            if len(set(top)) > 1 and all(next(sizes, 0) == length for length in top):
                part.label, rows_to_come = "pyramid", len(rows) - 1
            elif size >= layout_size(rules) and (size > other_cards or GAP in part.cards):
                part.label = "pyramid"
        yield line


def _slots_on(line: Line) -> int:
    part = line.parts[0]
    return len(part.cards) if part.label in ("", "pyramid") else 0
