"""Positions given from outside, which become a `Position` only if they are consistent."""

from collections import Counter
from collections.abc import Iterable
from itertools import islice

from kingtut.rules.cards import (
    FULL_DECK,
    KING,
    MAX_CARDS,
    NAMES,
    RANK_OF,
    RANKS,
    UNKNOWN,
    card_words,
    names,
    parse_cards,
)
from kingtut.rules.errors import InvalidError, Reason
from kingtut.rules.events import Event
from kingtut.rules.legality import unknown_cards_refused
from kingtut.rules.level import Pairing
from kingtut.rules.piles import position_of
from kingtut.rules.places import MAX_PILES
from kingtut.rules.play import settle
from kingtut.rules.position import MAX_MOVES, Position
from kingtut.rules.rule_set import Rules
from kingtut.rules.variants import find_variant

_REASON = Reason.INVALID_POSITION
_LOWEST_SCORE = -(2**31)


def setup(
    rules: Rules | str = "king-tut",
    *,
    pyramid: Iterable[str],
    stock: Iterable[str] = (),
    waste: Iterable[str] = (),
    piles: Iterable[Iterable[str]] = (),
    pass_number: int = 1,
    move_count: int = 0,
    events: list[Event] | None = None,
) -> Position:
    """A position from its cards; those not given count as removed.

    `pyramid` has "" for an empty slot, and ends with any reserve and cells. `stock` starts at its
    top. `waste` ends at its top, and so does each of `piles`, in a game that has several.
    """
    position = read_position(rules, pyramid, stock, waste, piles, pass_number, move_count)
    if UNKNOWN in position.slots + position.talon:
        raise unknown_cards_refused()
    check_cards(position)
    return settle(position, events)


def read_position(
    rules: Rules | str,
    pyramid: Iterable[str],
    stock: Iterable[str],
    waste: Iterable[str],
    piles: Iterable[Iterable[str]],
    pass_number: int,
    move_count: int,
) -> Position:
    """A position of the right shape. Its cards are not yet checked, and some may be `UNKNOWN`."""
    if isinstance(rules, str):
        rules = find_variant(rules).rules
    slots = b"".join(cards or b"\0" for cards in _read("pyramid", pyramid))
    drawn, stock_cards = _waste_piles(rules, waste, piles), _pile("stock", stock)
    _check_slots(rules, slots)
    _check_counters(rules, pass_number, move_count)
    return position_of(rules, slots, drawn, stock_cards, pass_number, move_count)


def check_cards(position: Position) -> None:
    """Raise unless the cards that are absent could have left by removals."""
    rules, cards = position.rules, _on_table(position)
    _check_copies(rules, cards)
    ranks = cards.translate(RANK_OF)
    absent = {rank: rules.level.copies_of_rank - ranks.count(rank) for rank in range(1, KING + 1)}
    fault = _unequal(absent) if rules.pairing is Pairing.SUM_13 else _unpaired(absent)
    if fault:
        raise InvalidError(_REASON, f"The absent cards do not divide into removals: {fault}.")


def cards_nowhere(position: Position, removed: Iterable[str]) -> list[int]:
    """The cards that the `UNKNOWN` ones stand for, ascending: neither on the table nor removed."""
    gone, cards = _pile("list of removed cards", removed), _on_table(position)
    if UNKNOWN in gone:
        raise InvalidError(_REASON, "A card that has left was seen, so name it in `removed`.")
    unknown, named = cards.count(UNKNOWN), cards.replace(bytes([UNKNOWN]), b"")
    if not unknown and not gone:
        return []
    _check_copies(position.rules, named)
    _check_copies(position.rules, named + gone, ", counting the removed cards")
    nowhere = sorted((Counter(FULL_DECK * position.rules.decks) - Counter(named + gone)).elements())
    if len(nowhere) != unknown:
        raise InvalidError(_REASON, _miscount(nowhere, unknown))
    return nowhere


def _miscount(nowhere: list[int], unknown: int) -> str:
    count = len(nowhere)
    facts = f"{count} card appears" if count == 1 else f"{count} cards appear"
    facts = f'The position has {unknown or "no"} "??", but {facts} nowhere'
    facts += f" ({' '.join(names(nowhere))})." if nowhere else "."
    if count < unknown:
        return f'{facts} Write {unknown - count} fewer "??", or correct the removed cards.'
    return f'{facts} List every card that has left under `removed`, and write "??" for each other.'


def _on_table(position: Position) -> bytes:
    return position.slots.replace(b"\0", b"") + position.talon


def _waste_piles(rules: Rules, waste: Iterable[str], piles: Iterable[Iterable[str]]) -> list[bytes]:
    waste_cards, count = _pile("waste", waste), rules.waste_piles
    given = [_pile("pile", pile) for pile in islice(piles, MAX_PILES + 1)]
    if count == 1:
        if given:
            raise InvalidError(_REASON, "This game has one waste, so give `waste`, not `piles`.")
        return [waste_cards]
    if waste_cards:
        raise InvalidError(_REASON, f"This game has {count} piles, so give `piles`, not `waste`.")
    if len(given) not in (0, count):
        raise InvalidError(
            _REASON, f"This game has {count} piles. Give each of them, the empty ones too."
        )
    return given


def _read(name: str, given: Iterable[str]) -> list[bytes]:
    """The cards of each entry. The entries are counted and measured before any is read."""
    entries = [given] if isinstance(given, str) else list(islice(given, MAX_CARDS + 1))
    if len(entries) > MAX_CARDS:
        raise InvalidError(_REASON, f"The {name} has over {MAX_CARDS} entries, more than any game.")
    card_words(" ".join(entries), _REASON)
    return [parse_cards(entry, _REASON, unknown=True) for entry in entries]


def _pile(name: str, entries: Iterable[str]) -> bytes:
    cards = _read(name, entries)
    if b"" in cards and len(cards) > 1:
        raise InvalidError(_REASON, f"The {name} has a blank card; only a slot can be empty.")
    return b"".join(cards)


def _check_slots(rules: Rules, slots: bytes) -> None:
    if len(slots) != rules.slot_count:
        shape = "The layout" if rules.layout else f"A pyramid of {rules.rows} rows"
        beside = " and ".join(rule for rule in ("reserve", "cells") if getattr(rules, rule))
        shape += f" with its {beside}" if beside else ""
        raise InvalidError(
            _REASON,
            f'{shape} has {rules.slot_count} slots, not {len(slots)}. Write "" for an empty slot.',
        )
    for index, slot in enumerate(rules.level.layout.slots):
        for cover in slot.covered_by:
            if slots[cover] and not slots[index]:
                raise InvalidError(
                    _REASON, f"Slot {index} is empty, yet the card in slot {cover} covers it."
                )


def _check_counters(rules: Rules, pass_number: int, move_count: int) -> None:
    if not 0 <= move_count <= MAX_MOVES:
        raise InvalidError(_REASON, f"move_count is from 0 to {MAX_MOVES}, not {move_count}.")
    # With no limit on passes, this bound is one that play from an accepted position never crosses.
    last = rules.passes or MAX_MOVES + move_count
    if not 1 <= pass_number <= last:
        raise InvalidError(_REASON, f"pass_number is from 1 to {last} here, not {pass_number}.")
    scoring = rules.level.scoring
    most_redeals = (rules.passes or pass_number + MAX_MOVES - move_count) - 1
    if scoring.start - scoring.cost(MAX_MOVES, most_redeals) < _LOWEST_SCORE:
        raise InvalidError(
            _REASON,
            f"From pass_number {pass_number}, this scoring's costs could take the score "
            f"below {_LOWEST_SCORE}.",
        )


def _check_copies(rules: Rules, cards: bytes, how: str = "") -> None:
    for card, copies in Counter(cards).items():
        if copies > rules.decks:
            decks = "one deck" if rules.decks == 1 else "two decks"
            raise InvalidError(_REASON, f"{NAMES[card]} appears {copies} times in {decks}{how}.")


def _unequal(absent: dict[int, int]) -> str | None:
    for low in range(1, 7):
        high = KING - low
        if absent[low] != absent[high]:
            return (
                f"{absent[low]} of rank {RANKS[low - 1]} are absent, "
                f"but {absent[high]} of its partner {RANKS[high - 1]}"
            )
    return None


def _unpaired(absent: dict[int, int]) -> str | None:
    carry = 0
    for rank in range(1, KING + 1):
        carry = (absent[rank] - carry) % 2
        if carry > absent.get(rank + 1, 0):
            return f"an absent card of rank {RANKS[rank - 1]} has no absent neighbour left"
    return None
