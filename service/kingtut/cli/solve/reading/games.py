"""What a file is read into, and the checks that every form of it shares."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from kingtut.cli.solve.reading.words import GAP, UNKNOWN
from kingtut.cli.wording import counted
from kingtut.rules.cards import names, parse_cards
from kingtut.rules.deals import dealt, parse_deck
from kingtut.rules.errors import InvalidError, Reason
from kingtut.rules.partly_known import PartlyKnown, Written, partly_known, written_out
from kingtut.rules.position import Position
from kingtut.rules.rule_set import Rules

_SHOW_GAPS = f"It does not show where its gaps are: write {GAP} for each."
_CHECK_ROWS = "Write the rows from the top, or label them, and check the variant."


class Span(NamedTuple):
    """Lines of the file, counted from 1."""

    first: int
    last: int

    def __str__(self) -> str:
        if self.first == self.last:
            return f"line {self.first}"
        return f"lines {self.first}-{self.last}"


class WrittenGame(NamedTuple):
    source: Span
    table: Position
    """The cards as they were written, before any king leaves by itself."""
    has_suits: bool = True
    """Without, the table's suits are made up."""
    warning: str = ""
    unknown: tuple[int, ...] = ()
    """Where it has "??", as `PartlyKnown.unseen`. There the table's cards are made up."""

    @property
    def written(self) -> Written:
        return written_out(PartlyKnown(self.table, self.unknown))


class BadGame(NamedTuple):
    source: Span
    fault: str
    """Empty if it has been told already, by a `Stray`."""


class Stray(BadGame):
    """Text below a one-line deck. It is told at once, though a later game may excuse it."""


def refusal(message: str) -> InvalidError:
    return InvalidError(Reason.INVALID_DECK, message)


def layout_size(rules: Rules) -> int:
    """The count of slots, without those of a reserve and cells."""
    return len(rules.level.layout.slots)


def counts_moves(rules: Rules) -> bool:
    """Whether the number of moves made so far bears on the result."""
    return bool(rules.level.move_limit or rules.level.scoring.move_cost)


def deck_of(rules: Rules, cards: Sequence[str]) -> PartlyKnown:
    if UNKNOWN not in cards:
        return PartlyKnown(dealt(rules, parse_deck(" ".join(cards), rules.decks)))
    count = rules.level.cells.start
    places = {"pyramid": [*cards[:count], *[GAP] * rules.cells], "stock": cards[count:]}
    return position_of(rules, places, [], 1, 0)


def position_of(
    rules: Rules,
    cards: Mapping[str, Sequence[str]],
    piles: Sequence[Sequence[str]],
    pass_number: int,
    move_count: int,
) -> PartlyKnown:
    """A game in progress from the cards under each label, checked as any open position is.

    The "pyramid" ends with any reserve and cells.
    """
    slots = cards["pyramid"]
    beside = " and ".join(name for name in ("reserve", "cells") if getattr(rules, name))
    check_count(
        f"The pyramid with its {beside}" if beside else "The pyramid", slots, rules.slot_count
    )
    others = (pile for label, pile in cards.items() if label != "pyramid")
    if any(GAP in pile for pile in chain(others, piles)):
        where = f"the layout and its {beside}" if beside else "the layout"
        raise refusal(f"A gap ({GAP}) can stand only in {where}.")
    written = Written(
        rules=rules,
        pyramid=["" if card == GAP else card for card in slots],
        stock=list(cards.get("stock", ())),
        waste=list(cards.get("waste", ())),
        piles=list(map(list, piles)),
        removed=list(cards.get("removed", ())),
        pass_number=pass_number,
        move_count=move_count,
    )
    if UNKNOWN in chain(*cards.values()):
        return _as_written(written)
    known = _as_written(written | {"removed": []})
    if "removed" in cards:
        _check_removed(known, cards["removed"])
    return known


def with_stock_turned(game: WrittenGame) -> WrittenGame:
    written = game.written
    table, unknown = _as_written(written | {"stock": written["stock"][::-1]})
    return game._replace(table=table, unknown=unknown)


def _as_written(written: Written) -> PartlyKnown:
    """No king leaves by itself, and the stock's top may be unknown, since it may yet be turned."""
    rules = written["rules"]
    lenient = replace(rules, auto_kings=False, stock_playable=False)
    table, unknown = partly_known(**written | {"rules": lenient})
    return PartlyKnown(table._replace(rules=rules), unknown)


def check_count(name: str, cards: Sequence[str], wanted: int) -> None:
    if len(cards) != wanted:
        advice = f" {_SHOW_GAPS}" if len(cards) < wanted else ""
        raise refusal(f"{name} has {_count(cards)}, not {wanted}.{advice}")


def _check_removed(known: PartlyKnown, removed: Sequence[str]) -> None:
    """The removed cards must be just those that the table lacks."""
    absent = Counter(parse_cards(" ".join(written_out(known)["removed"])))
    listed = Counter(parse_cards(" ".join(removed)))
    for fault, cards in (
        ("Removed, yet still on the table or listed twice", listed - absent),
        ("Neither removed nor on the table", absent - listed),
    ):
        if cards:
            raise refusal(f"{fault}: {' '.join(names(sorted(cards)))}.")


def slots_of_rows(rules: Rules, lines: Sequence[Sequence[str]]) -> list[str]:
    """Rows are read from left to right, which need not be the order of their slots."""
    rows = rules.level.layout.rows
    for number, (row, cards) in enumerate(zip(rows, lines, strict=False), 1):
        if len(cards) != len(row):
            name = f"The last row, row {number}," if number == len(rows) else f"Row {number}"
            advice = _SHOW_GAPS if len(cards) < len(row) else _CHECK_ROWS
            raise refusal(f"{name} has {_count(cards)}, not {len(row)}. {advice}")
    if len(lines) != len(rows):
        raise refusal(f"The layout has {len(rows)} rows, not {len(lines)}.")
    by_slot = dict(zip(chain(*rows), chain(*lines), strict=True))
    return [by_slot[slot] for slot in range(layout_size(rules))]


def _count(cards: Sequence[str]) -> str:
    return counted(len(cards), "card")
