"""Decks in dealing order (secret, numbered, or given as text), and dealing one out."""

import random
from collections import Counter

from kingtut.rules.cards import CODES, FULL_DECK, RANKS, names, parse_cards
from kingtut.rules.errors import InvalidError, quoted
from kingtut.rules.events import Event
from kingtut.rules.play import settle
from kingtut.rules.position import Position
from kingtut.rules.variants import Rules, find_variant

MAX_DEAL_NUMBER = 10**20 - 1

_FIRST_TWISTER_DEAL = 32000
_BY_SUIT = bytes(CODES[rank + suit] for suit in "CSHD" for rank in RANKS)


def deal(
    rules: Rules | str = "king-tut",
    *,
    number: int | None = None,
    deck: str | None = None,
    events: list[Event] | None = None,
) -> Position:
    """Start a game of a variant, or under any rules: by number, from deck text, or at random."""
    if isinstance(rules, str):
        rules = find_variant(rules).rules
    if number is not None and deck is not None:
        raise InvalidError("INVALID_REQUEST", "Give a number or a deck, not both.")
    if number is not None:
        return lay_out(rules, numbered_deck(number, rules.decks), events)
    if deck is not None:
        return lay_out(rules, parse_deck(deck, rules.decks), events)
    return lay_out(rules, secret_deck(rules.decks), events)


def lay_out(rules: Rules, deck: bytes, events: list[Event] | None = None) -> Position:
    """The opening position of a whole deck."""
    count = rules.slot_count
    return settle(Position(rules, deck[:count], deck[count:], 0, 1, 0), events)


def secret_deck(decks: int) -> bytes:
    """A uniform shuffle from the operating system's generator."""
    cards = bytearray(FULL_DECK * decks)
    random.SystemRandom().shuffle(cards)
    return bytes(cards)


def numbered_deck(number: int, decks: int) -> bytes:
    """The deck of PySolFC's game `number`. It never changes."""
    if not 1 <= number <= MAX_DEAL_NUMBER:
        raise InvalidError("INVALID_REQUEST", f"A deal number is from 1 to {MAX_DEAL_NUMBER}.")
    if number < _FIRST_TWISTER_DEAL:
        cards, x = bytearray(FULL_DECK if decks == 1 else _BY_SUIT * decks), number
        for i in range(len(cards) - 1, 0, -1):
            x = (214013 * x + 2531011) & 0x7FFFFFFF
            j = (x >> 16) % (i + 1)
            cards[i], cards[j] = cards[j], cards[i]
    else:
        cards, uniform = bytearray(_BY_SUIT * decks), random.Random(number).random
        for i in range(len(cards) - 1, 0, -1):
            j = int(uniform() * (i + 1))
            cards[i], cards[j] = cards[j], cards[i]
    return bytes(cards[::-1])


def parse_deal_number(text: str) -> int:
    digits = text.strip().lstrip("0")
    if not (digits.isascii() and digits.isdecimal() and len(digits) <= 20):
        raise InvalidError(
            "INVALID_REQUEST",
            f"A deal number is a whole number from 1 to {MAX_DEAL_NUMBER}, not {quoted(text)}.",
        )
    return int(digits)


def parse_deck(text: str, decks: int) -> bytes:
    """Read a whole deck, or name what is missing from it and what is doubled."""
    cards = parse_cards(text)
    given, wanted = Counter(cards), Counter(FULL_DECK * decks)
    if given == wanted:
        return cards
    message = f"The deck has {len(cards)} card" + "s" * (len(cards) != 1)
    message += "." if len(cards) == wanted.total() else f", not {wanted.total()}."
    surplus = "Doubled" if decks == 1 else "More than twice"
    for label, faults in (("Missing", wanted - given), (surplus, given - wanted)):
        if faults:
            message += f" {label}: {' '.join(names(sorted(faults)))}."
    raise InvalidError("INVALID_DECK", message)
