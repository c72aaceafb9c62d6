"""Games that are written without suits."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, takewhile

from kingtut.cli.solve.reading.ahead import with_following
from kingtut.cli.solve.reading.games import layout_size, refusal
from kingtut.cli.solve.reading.lines import Line, Part
from kingtut.cli.solve.reading.words import GAP, UNKNOWN, is_rank
from kingtut.rules.cards import RANKS, SUITS
from kingtut.rules.rule_set import Rules

_WITHOUT_RANK = {GAP, UNKNOWN}


def read_ranks(lines: Iterable[Line], rules: Rules) -> Iterator[Line]:
    """Read numbers as ranks in each run of lines that can only be a game without suits."""
    is_game = None
    for line, following in with_following(lines):
        if not _may_lack_suits(line):
            is_game = None
        elif is_game is None and (line.ranks or line.parts):
            is_game = _is_a_game_in_ranks(chain([line], following), rules)
        if is_game and line.ranks:
            line.title, line.parts = "", line.ranks
        yield line


def _may_lack_suits(line: Line) -> bool:
    return bool(line.ranks) or (not line.title and set(_words(line.parts)) <= _WITHOUT_RANK)


def _is_a_game_in_ranks(lines: Iterable[Line], rules: Rules) -> bool:
    """They must fill the layout, and show some sign of a game, as "J 5", "-- 5" or "Row 1: 5"."""
    count, has_sign = 0, False
    for line in takewhile(_may_lack_suits, lines):
        count += len(_words(line.ranks or line.parts))
        has_sign |= bool(_words(line.parts))
        has_sign |= any(part.label.startswith("row") or GAP in part.cards for part in line.ranks)
        if has_sign and count >= layout_size(rules):
            return True
    return False


def lacks_suits(parts: Iterable[Part], rules: Rules) -> bool:
    words = _words(parts)
    is_enough = len(words) >= layout_size(rules) and not set(words) <= _WITHOUT_RANK
    return is_enough and all(word in _WITHOUT_RANK or is_rank(word) for word in words)


def lend_suits(parts: Iterable[Part], rules: Rules) -> None:
    """Give each rank a suit that it has not had yet. Any will do, since suits play no part."""
    unused = {rank: list(SUITS * rules.decks) for rank in RANKS}

    def card(word: str) -> str:
        rank = word.upper().replace("10", "T")
        if not unused[rank]:
            fault = f"There are over {rules.level.copies_of_rank} cards of rank {word}."
            raise refusal(f"{fault} Skipping a column or a deal number needs suits.")
        return rank + unused[rank].pop()

    for part in parts:
        part.cards = [word if word in _WITHOUT_RANK else card(word) for word in part.cards]


def without_suits(fault: str) -> str:
    return re.sub(rf"\b([{RANKS}])[{SUITS}]\b", r"\1", fault)


def _words(parts: Iterable[Part]) -> list[str]:
    return [word for part in parts for word in part.cards]
