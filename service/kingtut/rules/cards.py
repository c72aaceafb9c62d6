"""Cards: their one-byte codes, their names, and reading them as people write them.

Outside the engine a card is its name, such as "9H". Inside it is the byte `rank << 2 | suit`, so
that a pile is a `bytes` and 0 is an empty slot. Sealed states store these codes: they never change.
"""

import re
from collections.abc import Iterable

from kingtut.rules.errors import InvalidError, Reason, quoted

RANKS = "A23456789TJQK"
SUITS = "CDHS"
KING = 13
DECK_SIZE = 52
MAX_DECKS = 2
MAX_CARDS = DECK_SIZE * MAX_DECKS

NAMES = ("",) * 4 + tuple(rank + suit for rank in RANKS for suit in SUITS)
CODES = {name: code for code, name in enumerate(NAMES) if name}
FULL_DECK = bytes(CODES.values())
RANK_OF = bytes(code >> 2 for code in range(256))
"""A table for `bytes.translate` that turns cards into their ranks, 1 to 13."""
UNKNOWN = 1
"""The code of "??" while a position is being read. No game is ever played with it."""

_RANK_WORDS = ("ace", *map(str, range(2, 11)), "jack", "queen", "king")
_SUIT_WORDS = ("clubs", "diamonds", "hearts", "spades")

# The byte-order mark, emoji variation selectors and zero-width marks come along unseen in a paste.
_PLAIN = str.maketrans("♣♦♥♠♧♢♡♤", SUITS * 2, "\ufeff\ufe0e\ufe0f\u200b\u200e\u200f")
_MAX_TEXT = 12 * MAX_CARDS
"""Characters, separators aside: room for each card with several unseen marks."""
_CARD = re.compile(r"(10|[A2-9TJQK])([CDHS])", re.IGNORECASE | re.ASCII)
_CARD_OR_UNKNOWN = re.compile(rf"{_CARD.pattern}|\?\?", _CARD.flags)


def names(cards: Iterable[int]) -> list[str]:
    return [NAMES[card] for card in cards]


def rank_of(card: int) -> int:
    """From 1 for an ace to 13 for a king, and 0 for no card."""
    return card >> 2


def rank_word(rank: int) -> str:
    return _RANK_WORDS[rank - 1]


def spoken(card: int) -> str:
    """A card in words: "9 of hearts"."""
    return f"{rank_word(rank_of(card))} of {_SUIT_WORDS[card % len(SUITS)]}"


def not_a_card(word: str) -> str:
    """What to tell someone who wrote this word for a card."""
    return (
        f"{quoted(word)} is not a card. "
        "Write a rank (A, 2 to 10, J, Q, K) and then a suit (C, D, H, S), as in 9H."
    )


def card_words(text: str, reason: str) -> list[str]:
    """The words of a text of cards. One that is far too long is refused before any is read."""
    words = text.replace(",", " ").replace(";", " ").split(maxsplit=_MAX_TEXT)
    if sum(map(len, words)) > _MAX_TEXT:
        raise InvalidError(
            reason,
            f"The text is too long to be the cards of a game, which has {MAX_CARDS} at most.",
        )
    return words


def parse_cards(text: str, reason: str = Reason.INVALID_DECK, *, unknown: bool = False) -> bytes:
    """Read any number of cards, with or without separators. With `unknown`, "??" is one too."""
    cards, pattern = bytearray(), _CARD_OR_UNKNOWN if unknown else _CARD
    for word in card_words(text, reason):
        code = CODES.get(word)
        if code:
            cards.append(code)
            continue
        plain, start = word.translate(_PLAIN), 0
        while match := pattern.match(plain, start):
            cards.append(CODES.get(match[0].replace("10", "T").upper(), UNKNOWN))
            start = match.end()
        if start < len(plain):
            fault = not_a_card(_bad_part(word, plain, start))
            if unknown and "?" in plain:
                fault += ' An unknown card is "??".'
            raise InvalidError(reason, fault, player_message=fault)
    return bytes(cards)


def _bad_part(word: str, plain: str, start: int) -> str:
    """A short word whole; of cards run together, what lies before the next good one."""
    if len(plain) <= 6:
        return word
    following = _CARD.search(plain, start)
    return plain[start : following.start() if following else None]
