"""Decks in dealing order (secret, numbered, or given as text), and dealing one out."""

import re
from collections import Counter
from random import Random, SystemRandom

from kingtut.rules import shuffles
from kingtut.rules.cards import CODES, FULL_DECK, RANKS, names, parse_cards
from kingtut.rules.errors import InvalidError, Reason, quoted
from kingtut.rules.events import Event, Won
from kingtut.rules.piles import position_of
from kingtut.rules.play import settle
from kingtut.rules.position import Position
from kingtut.rules.rule_set import Rules
from kingtut.rules.variants import find_variant

MAX_DEAL_NUMBER = 10**20 - 1

_MAX_NUMBER_TEXT = 1000
_FIRST_TWISTER_DEAL = 32000
_BY_SUIT = bytes(CODES[rank + suit] for suit in "CSHD" for rank in RANKS)

_DIGIT_SEPARATOR = re.compile("[,._' \u2019\u00a0\u2009\u202f]")
# Separators stand between whole groups of digits, so that "1.5" and "1,2" are not read as numbers.
_DEAL_NUMBER = re.compile(
    rf"""(\#\s*)? (?P<ms>ms\s*)?
    (?P<digits> \d+
      | [1-9]\d?\d? ({_DIGIT_SEPARATOR.pattern} \d{{3}})+
      | \d{{5}} ({_DIGIT_SEPARATOR.pattern} \d{{5}})+
    )""",
    re.VERBOSE | re.ASCII | re.IGNORECASE,
)


def deal(
    rules: Rules | str = "king-tut",
    *,
    number: int | None = None,
    deck: str | bytes | None = None,
    events: list[Event] | None = None,
) -> Position:
    """Start a game of a variant, or under any rules: by number, from a deck, or at random.

    A deck is text, or the bytes that `winnable_deck` and `daily_deck` give.
    """
    if isinstance(rules, str):
        rules = find_variant(rules).rules
    if number is not None and deck is not None:
        raise InvalidError(Reason.INVALID_REQUEST, "Give a number or a deck, not both.")
    if number is not None:
        return lay_out(rules, numbered_deck(number, rules.decks), events)
    if isinstance(deck, bytes):
        if Counter(deck) != Counter(FULL_DECK * rules.decks):
            raise InvalidError(Reason.INVALID_DECK, "These bytes are not a deck for these rules.")
        return lay_out(rules, deck, events)
    if deck is not None:
        return lay_out(rules, parse_deck(deck, rules.decks), events)
    return lay_out(rules, secret_deck(rules.decks), events)


def lay_out(rules: Rules, deck: bytes, events: list[Event] | None = None) -> Position:
    """The opening position of a whole deck."""
    position = dealt(rules, deck)
    if events is not None and position.is_won:  # A scoring's start may meet a challenge.
        events.append(Won())
    return settle(position, events)


def dealt(rules: Rules, deck: bytes) -> Position:
    """A whole deck on the table, before any king leaves by itself."""
    count = rules.level.cells.start
    return position_of(rules, deck[:count] + bytes(rules.cells), (), deck[count:])


def secret_deck(decks: int, chance: Random | None = None) -> bytes:
    """A uniform shuffle, by default from the operating system's generator."""
    cards = bytearray(FULL_DECK * decks)
    (chance or SystemRandom()).shuffle(cards)
    return bytes(cards)


def numbered_deck(number: int, decks: int) -> bytes:
    """The deck of PySolFC's game `number`. It never changes."""
    if not 1 <= number <= MAX_DEAL_NUMBER:
        raise _bad_number(f"A deal number is from 1 to {MAX_DEAL_NUMBER}.")
    if number < _FIRST_TWISTER_DEAL:
        cards = bytearray(FULL_DECK if decks == 1 else _BY_SUIT * decks)
        shuffles.by_congruence(cards, number)
    else:
        cards = bytearray(_BY_SUIT * decks)
        shuffles.by_twister(cards, number)
    return bytes(cards[::-1])


def parse_deal_number(text: str) -> int:
    """Read a deal number as PySolFC shows it or as people write it: 617, #617, ms617 or 12,345."""
    stripped = text.strip()
    written = _DEAL_NUMBER.fullmatch(stripped) if len(stripped) <= _MAX_NUMBER_TEXT else None
    digits = _DIGIT_SEPARATOR.sub("", written["digits"]).lstrip("0") if written else ""
    if not written or not 0 < len(digits) <= len(str(MAX_DEAL_NUMBER)):
        raise _bad_number(
            f"A deal number is a whole number from 1 to {MAX_DEAL_NUMBER}, not {quoted(text)}.",
            player_message="That is not a deal number. Write a whole number of up to 20 digits.",
        )
    number = int(digits)
    if written["ms"] and number >= _FIRST_TWISTER_DEAL:
        fault = (
            f"Deal ms{number} is not available: from ms{_FIRST_TWISTER_DEAL} up, PySolFC's ms "
            f"numbers use another shuffle, so it is not the same game as deal {number}."
        )
        raise _bad_number(fault, player_message=fault)
    return number


def _bad_number(message: str, player_message: str = "") -> InvalidError:
    return InvalidError(
        Reason.INVALID_REQUEST, message, metadata={"field": "number"}, player_message=player_message
    )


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
    raise InvalidError(Reason.INVALID_DECK, message, player_message=message)
