"""One line of a file: its labels, and the cards that follow each."""

import re
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from functools import cache
from itertools import compress, count

from kingtut.cli.solve.reading.games import BadGame, WrittenGame, counts_moves
from kingtut.cli.solve.reading.words import (
    GAP,
    UNKNOWN,
    holds_cards,
    is_card_like,
    is_card_or_gap,
    is_entry,
    is_rank,
    split_words,
    with_unknowns_parted,
)
from kingtut.rules.rule_set import Rules

_PILE_LABELS = ("stock", "waste", "removed")
SIDES = ("reserve", "cells")
COUNTERS = ("pass", "moves")

_LABEL = r"""(?<![a-z]) (?:
    (?P<numbered> {numbered} ) (?:[\s_]number)? [\s:=,;#"*]* (?P<number> \d{{1,9}} )
    (?: \.0+ )? \b
    (?: \s* (?:of|/) \s* \d+ \b )?
  | (?P<place> {places} ) (?:\ ?pile)? (?![a-z])
)"""
_KNOWN_LABEL = re.compile(r"|pyramid|(row|pile) \d+|reserve|cells|stock|waste|removed|pass|moves")
_SYNONYMS = {"tableau": "pyramid", "board": "pyramid", "talon": "stock"}
_NAMES_OF_A_WHOLE_STOCK = ("deck", "draw", "draw pile", "reserve")
"""These have other meanings too, so they are labels only in front of as many cards as are dealt."""
_ONE_LETTER_WRONG = 0.75
"""How like a label such a word is, from 0 to 1."""
# Terminal colours, HTML tags, ruled lines and counts such as "(24 cards)" come along in a paste.
_DECORATION = re.compile(r"\x1b\[[\d;]*m|</?\w+>|[-=_~]{3,}|\(\d+\)|\b\d+ cards\b|^\s*- ")
_HASH_LABEL = re.compile(r"#(?:(?:ms)?\d+(?![\w♣♦♥♠♧♢♡♤])|N/[AV]\b|[A-Z/0]{3,}[!?])", re.IGNORECASE)
"""A deal's number, or a spreadsheet's error such as #N/A or #REF!."""
_HASH_IN_A_LABEL = re.compile(r"#(\S|\s*\d+\b)")
"""As in "Deal # 1"."""


@dataclass(slots=True, eq=False)
class Part:
    """A label, or "" for none, and what follows it on one line."""

    line: int
    label: str
    number: int = 0
    """The N of "pass N" or "moves N"."""
    before: list[str] = field(default_factory=list)
    cards: list[str] = field(default_factory=list)
    """Every word from its first card or gap to its last."""
    after: list[str] = field(default_factory=list)
    text: str = ""
    """The whole line as it was written, without its comment."""

    @property
    def words(self) -> list[str]:
        return self.before + self.cards + self.after

    @property
    def is_misspelt(self) -> bool:
        return not _KNOWN_LABEL.fullmatch(self.label)


@dataclass(slots=True)
class Line:
    number: int
    title: str = ""
    """The text of a line that is no part of a game, without its comment."""
    parts: list[Part] = field(default_factory=list)
    is_blank: bool = False
    game: WrittenGame | BadGame | None = None
    """A JSON object that starts here."""
    ranks: list[Part] = field(default_factory=list)
    """Its parts if its game has no suits. Only the lines around "2 9" tell it from a title."""


def read_line(number: int, written: str, rules: Rules) -> Line:
    text = _without_comment(_DECORATION.sub(" ", written))
    words = split_words(text)
    if not words:
        return Line(number, is_blank="#" not in written)
    parts = _parts(number, text, rules)
    ranks = _as_ranks(parts)
    if not _is_part_of_a_game(parts, words):
        return Line(number, text.strip(), ranks=ranks)
    if sum(len(part.cards) for part in ranks) >= rules.level.card_count:
        return Line(number, parts=ranks)
    return Line(number, parts=_without_notes(parts, rules), ranks=ranks)


def _as_ranks(parts: list[Part]) -> list[Part]:
    """The parts with every word as a card, if the line holds only labels, ranks, gaps and "??"."""
    words = [word for part in parts for word in part.words if word not in (GAP, UNKNOWN)]
    if not (words and all(map(is_rank, words))):
        return []
    return [replace(part, before=[], cards=part.words, after=[]) for part in parts]


def has_comment(written: str) -> bool:
    return _without_comment(written) != written


def _without_comment(text: str) -> str:
    """A `#` starts a comment, unless it is a label in front of the cards, or part of one."""
    previous = 0
    for mark in re.finditer("#", text):
        start = mark.start()
        if front := split_words(text[previous:start]):
            is_label = _HASH_IN_A_LABEL.match(text, start) and not any(map(is_card_or_gap, front))
        else:
            is_label = _HASH_LABEL.match(text, start) and holds_cards(split_words(text[start:]))
        if not is_label:
            return text[:start]
        previous = start
    return text


def is_pile(label: str) -> bool:
    return label in _PILE_LABELS or label.startswith("pile ")


def _parts(line: int, text: str, rules: Rules) -> list[Part]:
    labels = _labels(rules.reserve > 0, rules.cells > 0, rules.waste_piles > 1, counts_moves(rules))
    parts, start = [Part(line, "", text=text)], 0
    for match in labels.finditer(text):
        _fill(parts[-1], text[start : match.start()], rules)
        parts.append(Part(line, _label_of(match), int(match["number"] or 0), text=text))
        start = match.end()
    _fill(parts[-1], text[start:], rules)
    return [part for part in parts if part.label or part.before or part.cards]


@cache
def _labels(reserve: bool, cells: bool, piles: bool, moves: bool) -> re.Pattern[str]:
    """Each of these is a label only under rules that need it, and otherwise a word like any."""
    places = ["pyramid", "stock", "waste", "removed", *_SYNONYMS]
    places += ["reserve"] * reserve + [r"(?:free\ ?)?cells?"] * cells
    numbered = ["row", "pass", *["moves"] * moves, *[r"waste\ ?pile|waste|pile"] * piles]
    pattern = _LABEL.format(places="|".join(places), numbered="|".join(numbered))
    return re.compile(pattern, re.IGNORECASE | re.VERBOSE)


def _label_of(match: re.Match[str]) -> str:
    """A label in its one spelling."""
    name = (match["place"] or match["numbered"]).lower()
    if match["numbered"] and name not in COUNTERS:
        return f"{'row' if name == 'row' else 'pile'} {int(match['number'])}"
    return "cells" if "cell" in name else _SYNONYMS.get(name, name)


def _fill(part: Part, text: str, rules: Rules) -> None:
    """Sort the words that follow a label into cards, and words before and after those."""
    words = split_words(text)
    may_be_empty = is_pile(part.label) or part.label in SIDES
    if may_be_empty and " ".join(words).lower() in ("none", "empty", "-", GAP):
        part.cards = [GAP] * rules.reserve if part.label == "reserve" else []
        return
    if "?" in text and _may_hold_unknowns(part.label, words, rules):
        words = with_unknowns_parted(words)
        places = [index for index, word in enumerate(words) if is_entry(word) or word[0] == "?"]
    else:
        places = list(compress(count(), map(is_card_or_gap, words)))
    if not places and holds_cards(words):
        places = [index for index, word in enumerate(words) if is_card_like(word)]
    start, end = (places[0], places[-1] + 1) if places else (len(words), len(words))
    part.before, part.cards, part.after = words[:start], words[start:end], words[end:]
    names_stock = " ".join(part.before).lower() in _NAMES_OF_A_WHOLE_STOCK
    if names_stock and not part.label and len(part.cards) == rules.level.stock_size:
        part.label, part.before = "stock", []
    elif not part.label and _is_misspelt_label(part.before, rules):
        # It is kept as a label, to be refused with its game.
        part.label, part.before = " ".join(part.before), []


def _may_hold_unknowns(label: str, words: list[str], rules: Rules) -> bool:
    """Question marks are cards, but not beside a whole deck or in a title such as "????"."""
    parted = with_unknowns_parted(words)
    if known := sum(map(is_card_or_gap, parted)):
        return UNKNOWN in parted and known - parted.count(GAP) < rules.level.card_count
    # "Pyramid" is also the name of the game, so it may start a title.
    names_place = label not in ("", "pyramid") or len(parted) == rules.level.stock_size
    return names_place and not "".join(words).strip("?")


def _is_part_of_a_game(parts: list[Part], words: list[str]) -> bool:
    """Any other line is a title, though it may have a label or a card in it by chance."""
    is_heading = len(parts) == 1 and parts[0].label and not parts[0].before
    has_counter = any(part.label in COUNTERS for part in parts)
    # "Pyramid" is also the name of the game, as in "Pyramid deals as of May".
    has_pile = any(part.cards and part.label not in ("", "pyramid") for part in parts)
    is_all_cards = all(part.cards and all(map(is_entry, part.words)) for part in parts)
    return bool(is_heading) or has_counter or has_pile or holds_cards(words) or is_all_cards


def _is_misspelt_label(words: list[str], rules: Rules) -> bool:
    """Words such as "Wsate", "Pas 2" or "Second pass" must not be skipped as a title."""
    if len(words) not in (1, 2):
        return False
    name, *rest = (word.lower() for word in words)
    labels = [*_PILE_LABELS, "pass", *["reserve"] * bool(rules.reserve)]
    labels += ["cell", "cells"] * bool(rules.cells) + ["pile"] * (rules.waste_piles > 1)
    is_near = get_close_matches(name, labels, cutoff=_ONE_LETTER_WRONG)
    return "pass" in (name, *rest) or (bool(is_near) and all(map(str.isdecimal, rest)))


def _without_notes(parts: list[Part], rules: Rules) -> list[Part]:
    """A whole deck in one run has only one order, so the columns around it are passed over."""
    for deck in parts:
        if rules.cells and len(deck.cards) == rules.slot_count and GAP in deck.cards:
            continue  # These gaps are empty slots, and not dashes beside a deck.
        cards = " ".join(deck.cards).strip(f"{GAP} ").split()
        is_whole = len(cards) - cards.count(GAP) >= rules.level.card_count
        if is_whole and (deck.label in ("", "pyramid") or deck.label.startswith("row ")):
            deck.label, deck.cards = deck.label and "pyramid", cards
            # "Pass 2" counts, but not as the end of a note such as "won in pass 2".
            return [p for p in parts if p.cards or (p.label == "pass" and not deck.after)]
    return parts
