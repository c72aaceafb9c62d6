"""What a player knows of a position, and the positions that it might really be."""

import random
from collections.abc import Iterator
from typing import NamedTuple

from kingtut.rules.cards import RANK_OF
from kingtut.rules.position import Position
from kingtut.rules.sight import unseen_places


class Knowledge(NamedTuple):
    """A position with the order of its unseen cards forgotten, so no hint from it can cheat."""

    position: Position
    """The position with its unseen cards put in ascending order."""
    unseen: tuple[int, ...] = ()
    """Where those cards are, as indexes into the slots and then the talon."""

    @property
    def is_complete(self) -> bool:
        """Whether every rank is seen, or follows from those that are."""
        ranks = (self.position.slots + self.position.talon).translate(RANK_OF)
        return len({ranks[index] for index in self.unseen}) <= 1

    def possibilities(self) -> Iterator[Position]:
        """Endless shuffles of the unseen cards, always the same ones."""
        chance = random.Random(0)
        cards = _cards_at(self.position, self.unseen)
        while True:
            chance.shuffle(cards)
            yield _with_cards_at(self.position, self.unseen, cards)


def knowledge_of(position: Position) -> Knowledge:
    """What the player knows. That includes which cards are unseen: they are all the others."""
    places = unseen_places(position)
    return Knowledge(_with_cards_at(position, places, sorted(_cards_at(position, places))), places)


def _cards_at(position: Position, places: tuple[int, ...]) -> list[int]:
    cards = position.slots + position.talon
    return [cards[place] for place in places]


def _with_cards_at(position: Position, places: tuple[int, ...], cards: list[int]) -> Position:
    dealt, count = bytearray(position.slots + position.talon), len(position.slots)
    for place, card in zip(places, cards, strict=True):
        dealt[place] = card
    return position._replace(slots=bytes(dealt[:count]), talon=bytes(dealt[count:]))
