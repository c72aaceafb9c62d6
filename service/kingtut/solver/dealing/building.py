"""Winnable deals built with no search: play a game on blank cards, then give the cards ranks.

It is frozen, since daily deals depend on it: a seed and an attempt always give the same deck.
"""

import hashlib
from collections.abc import Iterable, Sequence
from typing import TypeVar

from kingtut.rules.cards import FULL_DECK, rank_of
from kingtut.rules.deals import lay_out
from kingtut.rules.level import Level
from kingtut.rules.moves import Move
from kingtut.rules.play import play
from kingtut.rules.rule_set import Rules
from kingtut.solver.dealing.blank_game import FULL_DRIVE, NOISE_BYTES, BlankGame
from kingtut.solver.known_rules import ONE_TALON, TABLES_AND_SCORING, KnownRules

KNOWN_RULES = KnownRules(
    "The builder of winnable deals",
    ONE_TALON + TABLES_AND_SCORING,
)

ATTEMPTS = 20_000
"""Rules for which this many attempts build no deal are taken to have none."""

_ATTEMPTS_AT_EACH_DRIVE = 16

_Item = TypeVar("_Item")


def shuffled(items: Sequence[_Item], seed: bytes, counter: int) -> list[_Item]:
    """The items sorted by eight pseudorandom bytes each."""
    stream = _stream(seed, counter, 8 * len(items))
    order = sorted(range(len(items)), key=lambda index: stream[8 * index : 8 * index + 8])
    return [items[index] for index in order]


def _stream(seed: bytes, counter: int, size: int) -> bytes:
    return hashlib.shake_256(seed + counter.to_bytes(4, "big")).digest(size)


def verified(rules: Rules, deck: bytes, moves: Iterable[Move]) -> bytes:
    """`deck`, once the rules engine has replayed its win, which may come before the last move."""
    position = lay_out(rules, deck)
    for move in moves:
        if position.is_over:
            break
        position = play(position, move)
    if not position.is_won:
        raise AssertionError(f"A deal for {rules} is not won by the moves that were found for it.")
    return deck


class Builder:
    """Builds deals for one set of rules."""

    def __init__(self, rules: Rules) -> None:
        KNOWN_RULES.check(rules)
        self._rules, self._game = rules, BlankGame(rules)

    def attempt(self, seed: bytes, number: int) -> bytes | None:
        """A deck that is proved winnable by replay, or None. Higher numbers try harder."""
        drive = min(number // _ATTEMPTS_AT_EACH_DRIVE, FULL_DRIVE)
        noise = _stream(seed + b"play", number, NOISE_BYTES)
        if not self._game.attempt(noise, drive):
            return None
        moves, pairs = self._game.history()
        ranks_seed = seed + b"ranks" + number.to_bytes(4, "big")
        deck = _fill_in(self._rules, self._game.kings(), pairs, ranks_seed)
        return verified(self._rules, deck, moves)


def _fill_in(rules: Rules, kings: list[int], pairs: list[tuple[int, int]], seed: bytes) -> bytes:
    """A deck with kings in the places `kings`, and cards that pair in each of `pairs`."""
    level = rules.level
    # Neighbours that are paired at random may leave cards over, and then another shuffle is tried.
    couples, counter = None, 0
    while couples is None:
        cards = shuffled(FULL_DECK * rules.decks, seed, counter)
        lone = [card for card in cards if level.loners >> rank_of(card) & 1]
        others = [card for card in cards if card not in lone]
        couples = _take_couples(level, others, len(pairs))
        counter += 1
    card_at = dict(zip(kings, lone, strict=True))
    for index, places in enumerate(shuffled(pairs, seed + b"order", 0)):
        card_at.update(zip(shuffled(places, seed + b"sides", index), couples[index], strict=True))
    return bytes(card_at.get(place) or others.pop() for place in range(level.card_count))


def _take_couples(level: Level, cards: list[int], pairs: int) -> list[tuple[int, int]] | None:
    """Take `pairs` pairs out of `cards`, with the target's cards among them. None if stranded."""
    couples = []
    wanted = 0 if level.loners >> level.target_rank & 1 else level.target_count
    for pairs_left in range(pairs, 0, -1):
        targets = [card for card in cards if rank_of(card) == level.target_rank]
        first = targets[0] if wanted > 0 else cards[0]
        cards.remove(first)
        # With too few pairs left, both cards must be of the target's rank.
        choices = targets[1:] if wanted > pairs_left else cards
        partners = level.partners[rank_of(first)]
        second = next((card for card in choices if partners >> rank_of(card) & 1), None)
        if second is None:
            return None
        cards.remove(second)
        couples.append((first, second))
        wanted -= (first in targets) + (second in targets)
    return couples
