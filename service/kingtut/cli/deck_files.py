"""Reading decks from files as people save them: one a line, or laid out over several lines."""

import codecs
import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from kingtut.rules.cards import parse_cards
from kingtut.rules.deals import parse_deck
from kingtut.rules.errors import InvalidError, quoted

_LINE_END = re.compile("\r*\n|[\r\x85\u2028\u2029]")
# Terminal colours, HTML tags and ruled lines come along in a paste.
_DECORATION = re.compile(r"\x1b\[[\d;]*m|</?\w+>|[-=_~]{3,}")
_WORD = re.compile(r"""[^\s,;:.|"'“”‘’`*\[\]()\0\x1a\ufeff]+:?""")
_CARD = re.compile("(10|[A2-9TJQK])[CDHS♣♦♥♠♧♢♡♤]", re.IGNORECASE)
_NUMBER = re.compile(r"\d+:?")
_MARKED_ENCODINGS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_NOT_TEXT = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x1f\x8b", b"%PDF", b"{\\rtf")


class Deck(NamedTuple):
    place: str
    """Where it is: "line 3" or "lines 3-10"."""
    cards: bytes


class BadDeck(NamedTuple):
    place: str
    fault: str


class _Line(NamedTuple):
    number: int
    words: list[str]
    """Its cards and whatever lies among them, without labels at either end."""
    suspects: list[str]
    """Those labels that may be mistyped cards. For a line of text, all of its words."""
    card_count: int


def read_decks(data: bytes, decks: int) -> Iterator[Deck | BadDeck]:
    """Every deck in a file's bytes, good or bad, in order."""
    size = 52 * decks
    text = unicodedata.normalize("NFKC", _decode(data))
    lines = [_read_line(number, line) for number, line in enumerate(_LINE_END.split(text), 1)]
    groups = list(_groups([line for line in lines if line.card_count], size))
    if not groups:
        first = next((line for line in lines if line.suspects), None)
        example = f": line {first.number} reads {quoted(' '.join(first.suspects))}" if first else ""
        raise InvalidError("INVALID_DECK", f"It holds no cards{example}. Write them as JD 2D 10H.")
    if all(len(group) == 1 for group in groups):
        groups += ([line] for line in _strays(lines, groups[0][0].number))
        groups.sort(key=lambda group: group[0].number)
    return (_entry(group, decks) for group in groups)


def _decode(data: bytes) -> str:
    for mark, encoding in _MARKED_ENCODINGS.items():
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    if data.startswith(_NOT_TEXT):
        raise InvalidError("INVALID_DECK", "It is not plain text. Save it as text or as CSV.")
    even, odd = data[::2].count(0), data[1::2].count(0)
    if even + odd > len(data) // 4:
        return data.decode("utf-16-be" if even > odd else "utf-16-le", "replace")
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")


def _read_line(number: int, line: str) -> _Line:
    words = _WORD.findall(_DECORATION.sub(" ", line.partition("#")[0]))
    counts = [_count_cards(word) for word in words]
    filled = [index for index, count in enumerate(counts) if count]
    others = sum(
        not (count or word.endswith(":") or _NUMBER.fullmatch(word))
        for word, count in zip(words, counts, strict=True)
    )
    # A title may hold a card by chance, as "Deals as of May" holds the ace of spades.
    # On a tie, it is a row with a slip in it only if no word is too long to be a card.
    has_long_word = any(len(w) > 3 and not n for w, n in zip(words, counts, strict=True))
    if not filled or sum(counts) < others + (others > 0 and has_long_word):
        return _Line(number, [], words, 0)
    start, end = filled[0], filled[-1] + 1
    beside = words[start - 1 : start] + words[end : end + 1]
    suspects = [word for word in beside if len(word) <= 3 and not _NUMBER.fullmatch(word)]
    return _Line(number, words[start:end], suspects, sum(counts))


def _count_cards(word: str) -> int:
    """The cards in a word, or about how many in a long run of them that has a mistake."""
    try:
        return len(parse_cards(word))
    except InvalidError:
        count = len(_CARD.findall(word))
        return count if count > 4 and 3 * count >= len(word) else 0


def _groups(lines: list[_Line], size: int) -> Iterator[list[_Line]]:
    """Join lines while that brings them nearer to a whole deck, so one bad deck spoils no other."""
    group: list[_Line] = []
    total = 0
    for index, line in enumerate(lines):
        count = line.card_count
        is_apex = [row.card_count for row in lines[index : index + 3]] == [1, 2, 3]
        is_nearer = abs(total + count - size) < min(abs(total - size), abs(count - size))
        if group and (is_apex or not is_nearer):
            yield group
            group, total = [], 0
        group.append(line)
        total += count
    if group:
        yield group


def _strays(lines: list[_Line], first_deck: int) -> Iterator[_Line]:
    """In a file of one deck a line, the text that stands where a deck should, and is no title."""

    def pattern(line: _Line) -> str:
        return re.sub(r"\d+", "", " ".join(line.suspects))

    titles = {pattern(line) for line in lines[: first_deck - 1]}
    for above, line in zip(lines[first_deck - 1 :], lines[first_deck:], strict=False):
        if line.suspects and not line.card_count:
            stands_apart = not (above.card_count or above.suspects)
            if not (stands_apart or line.suspects[-1].endswith(":") or pattern(line) in titles):
                yield line


def _entry(group: list[_Line], decks: int) -> Deck | BadDeck:
    first, last = group[0].number, group[-1].number
    place = f"line {first}" if first == last else f"lines {first}-{last}"
    try:
        return Deck(place, parse_deck(" ".join(w for line in group for w in line.words), decks))
    except InvalidError as fault:
        for line in group:
            try:
                parse_cards(" ".join(line.words + line.suspects))
            except InvalidError as typo:
                return BadDeck(f"line {line.number}", typo.message)
        return BadDeck(place, fault.message)
