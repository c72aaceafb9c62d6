"""Telling cards, gaps and attempts at cards from other words."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby

from kingtut.rules.cards import CODES, RANKS, names, not_a_card, parse_cards
from kingtut.rules.errors import InvalidError, quoted
from kingtut.rules.sight import FACE_DOWN

GAP = "--"
UNKNOWN = FACE_DOWN
LONGEST_LINE = 1_000_000
LONG_LINE = "a long line"
"""It stands for all the words of a line that is longer. No real word has a space."""

_GAPS = ("--", "__", "–", "—")  # Word processors turn two hyphens into a dash.
_WORD = re.compile(r"""[^\s,;:.|"'“”‘’`*\[\]{}()>=•\0\x1a\ufeff]+""")
_RANK = "(?:10|[A2-9TJQK])"
_SUIT = "[CDHS♣♦♥♠♧♢♡♤]\ufe0f?"
_CARD = re.compile(f"({_RANK}{_SUIT})", re.IGNORECASE)
_MISTYPED = re.compile(
    rf"""{_SUIT}{_RANK}? | [ATJQK] | [A-Z]?\d\d? | \d\d?[A-Z] | {_RANK}[-_/]{_SUIT} | \?\? | XX
    | {_RANK}(?:\?|[^\0-\x7f]).{{0,8}}   # A suit symbol that an encoding has spoilt.
    | [\U0001F0A0-\U0001F0DF]+           # Unicode's pictures of cards.""",
    re.IGNORECASE | re.VERBOSE,
)
_SPELT_OUT = re.compile(
    "ace|two|three|four|five|six|seven|eight|nine|ten|jack|queen|king"
    "|of|clubs?|diamonds?|hearts?|spades?",
    re.IGNORECASE,
)
_RUN_TOGETHER = re.compile(
    rf"(?:{_SUIT}{_RANK}){{4,}}|(?=\d{{0,12}}[ATJQK])[\dATJQK]{{13,}}", re.IGNORECASE
)
"""Suit-first cards, or ranks alone, with nothing between them."""
_LABEL_OF_SOME_RULES = re.compile(r"(reserves?|cells?|piles?)(?![a-z])", re.IGNORECASE)
_RUN = 4
"""So many card-like words in a row are no accident."""


@lru_cache(maxsize=1)  # A line without labels is split twice in a row.
def split_words(text: str) -> list[str]:
    """The words of `text`, with each card and each gap as one word in its usual spelling."""
    return [each for word in _WORD.findall(text) for each in _respelt(word)]


@lru_cache(maxsize=1024)
def _respelt(word: str) -> Sequence[str]:
    if word in _GAPS:
        return [GAP]
    try:
        return names(parse_cards(word))
    except InvalidError:
        # Cards that are run together around a slip are parted, so that the slip can be named.
        if len(_CARD.findall(word)) >= max(_RUN, len(word) / 4) and not _RUN_TOGETHER.fullmatch(
            word
        ):
            return split_words(" ".join(_CARD.split(word)))
        return [word]


is_card_or_gap = frozenset([*CODES, GAP]).__contains__
"""Whether a word from `split_words` is a card or a gap."""


def is_entry(word: str) -> bool:
    """Whether a word fills a place on the table: as a card, known or not, or as a gap."""
    return word == UNKNOWN or is_card_or_gap(word)


def with_unknowns_parted(words: Sequence[str]) -> list[str]:
    """The words, with each "??" parted from the cards that it is run together with."""
    return [each for word in words for each in _parted(word)]


def _parted(word: str) -> list[str]:
    if UNKNOWN not in word:
        return [word]
    try:
        return [name or UNKNOWN for name in names(parse_cards(word, unknown=True))]
    except InvalidError:
        return [word]


def is_rank(word: str) -> bool:
    return word.upper() in (*RANKS, "10")


def is_card_like(word: str) -> bool:
    is_attempt = word == "?" or _MISTYPED.fullmatch(word) or _SPELT_OUT.fullmatch(word)
    return is_card_or_gap(word) or bool(is_attempt or _RUN_TOGETHER.search(word))


def holds_cards(words: Sequence[str]) -> bool:
    """Whether these words are meant as cards, however badly, or are only text."""
    cards = sum(map(is_card_or_gap, words))
    if cards >= _RUN:
        return True
    others = [word for word in words if not (is_card_or_gap(word) or word.lstrip("#").isdecimal())]
    # A title may hold a card by chance, as "As played" holds the ace of spades.
    is_wordy = any(len(word) > 3 for word in others)
    if cards and cards >= len(others) + is_wordy:
        return True
    if "1 2 3 4 5 6 7" in " ".join(re.findall(r"\d+", " ".join(words))):
        return False  # A header row that numbers its columns.
    is_all_slips = bool(others) and all(map(_MISTYPED.fullmatch, words))
    if is_all_slips or any(map(_RUN_TOGETHER.search, words)):
        return True
    runs = [list(run) for is_like, run in groupby(words, is_card_like) if is_like]
    # A run of bare numbers must be longer than a date and a time are.
    return any(len(run) >= (2 * _RUN if "".join(run).isdecimal() else _RUN) for run in runs)


def advice_on_rules(text: str) -> str:
    """A sentence to add to a fault, if unread text looks like a label that only some rules have."""
    if not _LABEL_OF_SOME_RULES.match(text):
        return ""
    return " Reserve, cells and pile N are labels under rules that have them: check the variant."


def why_not(word: str) -> str:
    """Why a word among the cards of a game cannot be read."""
    if word == LONG_LINE:
        return f"A line of over {LONGEST_LINE:,} characters is too long for a game."
    if re.match(f"(?:{_SUIT}{_RANK})+$", word, re.IGNORECASE):
        return f"{quoted(word)} has its suit first. Write the rank and then the suit, as in 9H."
    if all(re.fullmatch(f"{_RANK}|1[1-3]?", each, re.IGNORECASE) for each in word.split()):
        return (
            f"{quoted(word.split()[0])} is only a rank: suits are missing. "
            "Give every card a suit, or write nothing but the ranks A, 2 to 10, J, Q and K."
        )
    if re.fullmatch(r"\?[? ]*|XX", word, re.IGNORECASE):
        return (
            f"{quoted(word)} is not a card. "
            f"Write each unknown card as {UNKNOWN}, with a space after it, and a gap as {GAP}."
        )
    if len(word) > 3 and not is_card_like(word):
        return (
            f"{quoted(word)} is not a label, and may bear on the order of the cards. "
            "The labels are pyramid, row N, stock, waste, removed and pass N; "
            "and, under rules that have them, reserve, cells and pile N."
        )
    advice = "" if word.isascii() and "?" not in word else " Save suit symbols as UTF-8."
    return not_a_card(word) + advice
