"""Cards: their one-byte codes, their names, and reading them as people write them.

Outside the engine a card is its name, such as "9H". Inside it is the byte `rank << 2 | suit`, so
that a pile is a `bytes` and 0 is an empty slot. Sealed states store these codes: they never change.
"""

import re
from collections.abc import Iterable

from kingtut.rules.errors import InvalidError, quoted

RANKS = "A23456789TJQK"
SUITS = "CDHS"
KING = 13

NAMES = ("",) * 4 + tuple(rank + suit for rank in RANKS for suit in SUITS)
CODES = {name: code for code, name in enumerate(NAMES) if name}
FULL_DECK = bytes(CODES.values())
RANK_OF = bytes(code >> 2 for code in range(256))
"""A table for `bytes.translate` that turns cards into their ranks, 1 to 13."""

_RANK_WORDS = ("ace", *map(str, range(2, 11)), "jack", "queen", "king")
_SUIT_WORDS = ("clubs", "diamonds", "hearts", "spades")

# The byte-order mark, emoji variation selectors and zero-width marks come along unseen in a paste.
_PLAIN = str.maketrans("♣♦♥♠♧♢♡♤", SUITS * 2, "\ufeff\ufe0e\ufe0f\u200b\u200e\u200f")
_WORD = re.compile(r"[^\s,;]+")
_CARD = re.compile(r"(10|[A2-9TJQK])([CDHS])", re.IGNORECASE | re.ASCII)


def names(cards: Iterable[int]) -> list[str]:
    return [NAMES[card] for card in cards]


def spoken(card: int) -> str:
    """A card in words: "9 of hearts"."""
    return f"{_RANK_WORDS[(card >> 2) - 1]} of {_SUIT_WORDS[card & 3]}"


def parse_cards(text: str, reason: str = "INVALID_DECK") -> bytes:
    """Read any number of cards, with or without separators between them."""
    cards = bytearray()
    for word in _WORD.findall(text):
        code = CODES.get(word)
        if code:
            cards.append(code)
            continue
        plain, start = word.translate(_PLAIN), 0
        while match := _CARD.match(plain, start):
            cards.append(CODES[(match[1].replace("10", "T") + match[2]).upper()])
            start = match.end()
        if start < len(plain):
            raise InvalidError(
                reason,
                f"{quoted(_bad_part(word, plain, start))} is not a card. "
                "Write a rank (A, 2 to 10, J, Q, K) and then a suit (C, D, H, S), as in 9H.",
            )
    return bytes(cards)


def _bad_part(word: str, plain: str, start: int) -> str:
    """A short word whole; of cards run together, what lies before the next good one."""
    if len(plain) <= 6:
        return word
    following = _CARD.search(plain, start)
    return plain[start : following.start() if following else None]
