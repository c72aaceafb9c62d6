"""From the parts of one game to its position, or to the reason why they make none."""

import re
from collections.abc import Iterator
from itertools import accumulate, chain, filterfalse, pairwise

from kingtut.cli.solve.reading.games import (
    BadGame,
    Span,
    WrittenGame,
    check_count,
    counts_moves,
    deck_of,
    layout_size,
    position_of,
    refusal,
    slots_of_rows,
)
from kingtut.cli.solve.reading.grouping import Group
from kingtut.cli.solve.reading.lines import COUNTERS, SIDES, Part, is_pile
from kingtut.cli.solve.reading.ranks import lacks_suits, lend_suits, without_suits
from kingtut.cli.solve.reading.words import GAP, is_entry, is_rank, why_not
from kingtut.rules.errors import InvalidError, quoted
from kingtut.rules.partly_known import PartlyKnown
from kingtut.rules.rule_set import Rules

_Lines = list[list[str]]
"""The cards and gaps of some lines."""

_WIDEST_CARD = len('"10H",')
_NAME_OF_A_GAME = re.compile(r"(.* )?(#\S*|\S*\d|deck|deal|game|cards)", re.IGNORECASE)
"""What may stand in front of a game's first cards, such as "Deal #1"."""


def assemble(group: Group) -> WrittenGame | BadGame:
    source, has_suits = group.span, not lacks_suits(group.parts, group.rules)
    try:
        if not has_suits:
            lend_suits(group.parts, group.rules)
        # A rank is named last, since the game may be meant to have no suits.
        if unread := min(_unread_words(group), key=lambda each: is_rank(each[1]), default=None):
            line, words = unread
            lost = f" So the game on {source} is not solved." if source.first < source.last else ""
            return BadGame(Span(line, line), why_not(words) + lost)
        table, unknown = _table(group)
        return WrittenGame(source, table, has_suits, _odd_lengths(group), unknown)
    except InvalidError as error:
        return BadGame(source, error.message if has_suits else without_suits(error.message))


def _unread_words(group: Group) -> Iterator[tuple[int, str]]:
    """What is neither a card nor a label and could change the game, each with its line."""
    for part in group.parts:
        if part.is_misspelt:
            yield part.line, part.label
        for word in filterfalse(is_entry, part.cards):
            yield part.line, word
    for line in group.others:
        if line.title and line.number <= group.span.last:
            yield line.number, line.title
    if not any(part.before or part.after for part in group.parts):
        return
    harmless = set(_picture(group) + _numbered_lines(group))
    for part in group.parts:
        is_whole_deck = len(part.cards) >= group.rules.level.card_count
        may_be_named = part is group.parts[0] and not (is_pile(part.label) or part.label in SIDES)
        is_named = may_be_named and _NAME_OF_A_GAME.fullmatch(" ".join(part.before))
        words = part.after if is_named else part.after or part.before
        if words and not (is_whole_deck or part in harmless):
            yield part.line, " ".join(words)


def _numbered_lines(group: Group) -> list[Part]:
    """The lines of a whole deck that are counted off in order, as "3" or "Line 3"."""
    beside = [" ".join(part.before + part.after) for part in group.parts]
    names = {re.sub(r"\d+", "", words).strip() for words in beside}
    numbers = [
        [int(digits) for digits in re.findall(r"\d{1,9}", words)]
        for words, part in zip(beside, group.parts, strict=True)
        if words and not part.label
    ]
    is_counted = len(names) == 1 and numbers == sorted(numbers) and not group.is_in_progress
    return group.parts if is_counted and group.size == group.rules.level.card_count else []


def _picture(group: Group) -> list[Part]:
    """The lines of a picture of the layout, whose lengths fix their order."""
    lengths = _row_lengths(group.rules)
    for index, part in enumerate(group.parts):
        rows = group.parts[index : index + len(lengths)]
        if part.label == "pyramid" and [len(row.cards) for row in rows] == lengths:
            return rows if len(set(lengths)) > 1 else []
    return []


def _table(group: Group) -> PartlyKnown:
    rules, size = group.rules, layout_size(group.rules)
    sections = _sections(group)
    _part_side_slots(group, sections)
    labels = [label for label in sections if is_pile(label) or label in SIDES]
    cards = {label: list(chain(*sections.pop(label))) for label in labels}
    layout, rest = _layout(group, sections)
    if rest and rules.reserve and "reserve" not in cards and not group.is_in_progress:
        _check_reserve_comes_first(rules, [len(line) for line in chain(*sections.values())])
        cards["reserve"], rest = _split(rest, rules.reserve)
    stock = _stock(group, cards, rest)
    if len(layout) < size and not (group.is_in_progress or stock):
        return deck_of(rules, layout + cards.get("reserve", []))  # It names the missing cards.
    check_count("The pyramid", layout, size)
    reserve, cells = (
        _reserve(rules, cards.pop("reserve", None)),
        _cells(rules, cards.pop("cells", [])),
    )
    if not group.is_in_progress:
        return deck_of(rules, layout + reserve + stock)
    piles = _waste_piles(rules, cards)
    cards |= {"pyramid": layout + reserve + cells, "stock": stock}
    return position_of(rules, cards, piles, *_pass_and_moves(group))


def _stock(group: Group, cards: dict[str, list[str]], rest: _Lines) -> list[str]:
    """The cards under its label, or else the lines that follow the layout."""
    if rest and (cards.get("stock") or ("stock" in cards and group.is_in_progress)):
        size = layout_size(group.rules)
        raise refusal(f"The layout has {size} slots, but more cards lie outside the stock.")
    if rest and group.is_in_progress:
        if missing := [side for side in SIDES if getattr(group.rules, side) and side not in cards]:
            raise refusal(f"Label the {missing[0]} and the stock of a game in progress.")
        if len(rest) > 1:
            raise refusal("Label the stock and the waste of a game in progress.")
    return cards.get("stock") or list(chain(*rest))


def _part_side_slots(group: Group, sections: dict[str, _Lines]) -> None:
    """Label the reserve and the cells that end a line of all the slots, as the API lists them."""
    rules, lines = group.rules, sections.get("pyramid")
    if not lines or (rules.level.stock_size and "stock" not in sections):
        return
    line, size, dealt = lines[0], layout_size(rules), rules.level.cells.start
    if len(line) == dealt or (len(line) == rules.slot_count and group.is_in_progress):
        lines[0] = line[:size]
        for label, cards in zip(SIDES, (line[size:dealt], line[dealt:]), strict=True):
            if cards:
                sections.setdefault(label, []).append(cards)


def _check_reserve_comes_first(rules: Rules, sizes: list[int]) -> None:
    """Refuse unlabelled lines whose lengths are those of the layout, the stock and the reserve."""
    ends = set(accumulate(sizes))
    if (
        sizes[-1] == rules.reserve
        and layout_size(rules) in ends
        and rules.level.cells.start not in ends
    ):
        raise refusal("The last line may be the reserve. Label the reserve and the stock.")


def _split(lines: _Lines, count: int) -> tuple[list[str], _Lines]:
    """So many cards, and any others as one line."""
    cards = list(chain(*lines))
    return cards[:count], [cards[count:]] if cards[count:] else []


def _reserve(rules: Rules, cards: list[str] | None) -> list[str]:
    if rules.reserve and cards is None:
        raise refusal(f"The game has no reserve. Label it, with {GAP} for each gap.")
    check_count("The reserve", cards or [], rules.reserve)
    return cards or []


def _cells(rules: Rules, cards: list[str]) -> list[str]:
    if cards:
        check_count("The line of cells", cards, rules.cells)
    return cards or [GAP] * rules.cells


def _waste_piles(rules: Rules, cards: dict[str, list[str]]) -> _Lines:
    """The piles of a game that has several. With no label for any, all are empty."""
    labels = [f"pile {number}" for number in range(1, rules.waste_piles + 1)]
    given = {label for label in cards if label.startswith("pile ")}
    if rules.waste_piles == 1 or not (given or cards.get("waste")):
        return []
    if given != set(labels) or cards.get("waste"):
        raise refusal(
            f'Label each waste pile once, from "pile 1" to "{labels[-1]}", the empty ones too.'
        )
    return [cards[label] for label in labels]


def _pass_and_moves(group: Group) -> tuple[int, int]:
    counters = {part.label: part.number for part in group.parts if part.label in COUNTERS}
    if counts_moves(group.rules) and "moves" not in counters:
        why = "are limited" if group.rules.level.move_limit else "cost points"
        raise refusal(f'Moves {why}, so say how many have been made, as in "Moves: 12".')
    return counters.get("pass", 1), counters.get("moves", 0)


def _sections(group: Group) -> dict[str, _Lines]:
    """The lines under each label. A row has one line, but the stock may follow the last row."""
    sections: dict[str, _Lines] = {}
    last_row = f"row {len(group.rules.level.layout.rows)}"
    label = "pyramid"
    for part in group.parts:
        if part.label in sections:
            raise refusal(f"The label {quoted(part.label)} comes twice, or after its cards.")
        label = part.label or label
        is_other_row = label.startswith("row") and label != last_row
        if part.cards and (label in COUNTERS or (is_other_row and not part.label)):
            raise refusal(f"The cards on line {part.line} have no label.")
        if part.label or part.cards:
            sections.setdefault(label, []).extend([part.cards] if part.cards else [])
    return sections


def _layout(group: Group, sections: dict[str, _Lines]) -> tuple[list[str], _Lines]:
    """The card or gap of each slot, and the lines of cards that follow the layout."""
    rules, lengths = group.rules, _row_lengths(group.rules)
    lines = sections.get("pyramid", [])
    if rows := {label: each for label, each in sections.items() if label.startswith("row")}:
        labels = [f"row {number}" for number in range(1, len(lengths) + 1)]
        if lines or rows.keys() != set(labels):
            raise refusal(f"Label each of rows 1 to {len(labels)} once, with {GAP} for each gap.")
        lines = [line for label in labels for line in rows[label] or [[]]]
    elif not lines:
        raise refusal("The game has no pyramid. Label it, or write it above the piles.")
    elif _is_running_text(group, [len(line) for line in lines]):
        size = layout_size(rules)
        return (lines[0], lines[1:]) if len(lines[0]) == size else _split(lines, size)
    return slots_of_rows(rules, lines[: len(lengths)]), lines[len(lengths) :]


def _is_running_text(group: Group, sizes: list[int]) -> bool:
    """Whether lines of these sizes are one list of cards, wrapped, and not rows of the layout."""
    lengths, slot_count = _row_lengths(group.rules), layout_size(group.rules)
    windows = (sizes[start : start + len(lengths)] for start in range(len(sizes)))
    has_rows = len(set(lengths)) > 1 and any(sorted(each) == sorted(lengths) for each in windows)
    begins_as_rows = len(set(lengths[:3])) > 1 and sizes[:3] == lengths[:3]
    if has_rows or begins_as_rows or sizes[: len(lengths)] == lengths:
        return False
    reading_order = list(chain(*group.rules.level.layout.rows))
    if reading_order != sorted(reading_order) and len(set(sizes[:-1])) > 1:
        return False  # Uneven lines may be rows, which this layout is not dealt by.
    # With cards absent, only the end of a line can show where the layout ends.
    return not group.is_in_progress or len(sizes) == 1 or slot_count in (sizes[0], sum(sizes))


def _odd_lengths(group: Group) -> str:
    """A warning if the layout is read from lines that may be the rows of some other layout."""
    lines, label = [], "pyramid"
    for part in group.parts:
        label = part.label or label
        if label == "pyramid" and part.cards:
            lines.append(part)
    rules, sizes = group.rules, [len(line.cards) for line in lines]
    slot_ends = (layout_size(rules), rules.level.cells.start, rules.slot_count)
    if not lines or sizes[0] in slot_ends or _is_wrapped(lines):
        return ""
    # The layout, a reserve and the stock may each be wrapped on its own.
    cuts = [index for index, end in enumerate(accumulate(sizes), 1) if end in slot_ends[:2]]
    pieces = (lines[start:end] for start, end in pairwise([0, *cuts, len(lines)]))
    if not _is_running_text(group, sizes) or all(map(_is_wrapped, pieces)):
        return ""
    return (
        f"Its lines have {', '.join(map(str, sizes[:-1]))} and {sizes[-1]} cards, so they are "
        "neither the layout's rows nor a wrapped deck. They are read in dealing order: "
        "check the variant, or give --layout."
    )


def _is_wrapped(lines: list[Part]) -> bool:
    """Whether each line but the last is full, by its count of cards or by its width."""
    most = max((len(line.cards) for line in lines), default=0)
    widest = max((len(line.text.rstrip()) for line in lines), default=0)
    return all(len(line.cards) == most for line in lines[:-1]) or all(
        len(f"{line.text.rstrip()} {below.text.split()[0][:_WIDEST_CARD]}") > widest
        for line, below in pairwise(lines)
    )


def _row_lengths(rules: Rules) -> list[int]:
    return [len(row) for row in rules.level.layout.rows]
