"""What a player knows of a position, and the positions that it might really be."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, permutations
from typing import NamedTuple, TypedDict

from kingtut.rules.cards import FULL_DECK, UNKNOWN, names, rank_of
from kingtut.rules.errors import InvalidError, Reason
from kingtut.rules.moves import Move
from kingtut.rules.places import STOCK, Place
from kingtut.rules.play import automatic_king, play
from kingtut.rules.position import Position
from kingtut.rules.rule_set import Rules
from kingtut.rules.setup import cards_nowhere, check_cards, read_position
from kingtut.rules.sight import FACE_DOWN, unseen_places


class PartlyKnown(NamedTuple):
    """A position with the order of its unseen cards forgotten, so no hint from it can cheat."""

    position: Position
    """The position with its unseen cards put in ascending order. That order is made up, so its
    `legal_moves`, and a `status` of STUCK, may not be those of the real game."""
    unseen: tuple[int, ...] = ()
    """Where those cards are, as indexes into the slots and then the talon."""

    @property
    def is_complete(self) -> bool:
        """Whether every rank is seen, or follows from those that are."""
        return len(_unseen_ranks(self)) <= 1

    @property
    def knows_stock(self) -> bool:
        """Whether the rank of every card in the stock is known."""
        return self.is_complete or max(self.unseen) < len(self.position.slots)

    @property
    def legal_moves(self) -> list[Move]:
        """The moves that are legal whatever the unseen cards are."""
        return [move for move in self.position.legal_moves if _is_sure(self, move)]

    def possibilities(self) -> Iterator[Position]:
        """Endless shuffles of the unseen cards, always the same ones."""
        chance = random.Random(0)
        cards = _cards_at(self.position, self.unseen)
        while True:
            chance.shuffle(cards)
            yield _with_cards_at(self.position, self.unseen, cards)


class Written(TypedDict):
    """The arguments of `partly_known`."""

    rules: Rules
    pyramid: list[str]
    stock: list[str]
    waste: list[str]
    piles: list[list[str]]
    removed: list[str]
    pass_number: int
    move_count: int


def partly_known(
    rules: Rules | str = "king-tut",
    *,
    pyramid: Iterable[str],
    stock: Iterable[str] = (),
    waste: Iterable[str] = (),
    piles: Iterable[Iterable[str]] = (),
    removed: Iterable[str] = (),
    pass_number: int = 1,
    move_count: int = 0,
) -> PartlyKnown:
    """A position as for `setup`, with "??" for each unknown card in the stock or a covered slot.

    `removed` lists every card that has left, so that the unknown cards are all the others.
    It may be left out when no card is unknown.
    """
    given = read_position(rules, pyramid, stock, waste, piles, pass_number, move_count)
    position = _with_cards_at(given, _unknown_places(given), cards_nowhere(given, removed))
    _check_places(given)
    check_cards(position)
    while (king := automatic_king(position)) is not None:
        position, given = position.without([king], moves=0), given.without([king], moves=0)
        _check_nothing_turns_up(given)
    return PartlyKnown(position, _unknown_places(given))


def written_out(known: PartlyKnown) -> Written:
    """The position as its player would write it, with "??" for each unseen card."""
    position, unseen = known
    cards, slot_count = position.slots + position.talon, len(position.slots)
    shown = [FACE_DOWN if index in unseen else name for index, name in enumerate(names(cards))]
    removed = Counter(FULL_DECK * position.rules.decks) - Counter(cards)
    return Written(
        rules=position.rules,
        pyramid=shown[:slot_count],
        stock=shown[slot_count + position.cursor :],
        waste=position.waste,
        piles=position.piles,
        removed=names(removed.elements()),
        pass_number=position.pass_number,
        move_count=position.move_count,
    )


def knowledge_of(position: Position) -> PartlyKnown:
    """What the player knows. That includes which cards are unseen: they are all the others."""
    places = unseen_places(position)
    in_order = sorted(_cards_at(position, places))
    return PartlyKnown(_with_cards_at(position, places, in_order), places)


def every_arrangement(known: PartlyKnown) -> Iterator[Position]:
    position, unseen = known
    for cards in permutations(_cards_at(position, unseen)):
        yield _with_cards_at(position, unseen, cards)


def wins_at_once(position: Position, move: Move) -> bool:
    """Whether a move wins by its own cards, without an automatic king that may be unseen."""
    after = play(position, move)
    own_cards = move.card_count if move.kind == "remove" else 0
    return after.is_won and after.discard_count == position.discard_count + own_cards


def unknown_under_cover(known: PartlyKnown) -> int | None:
    """The first slot whose unseen card might pair with the card that covers it."""
    position, unseen = known
    pairs = position.outline.cover_pairs if position.rules.cover_pairs else ()
    return next((slot for slot in chain.from_iterable(pairs) if slot in unseen), None)


def _check_places(given: Position) -> None:
    if UNKNOWN in given.talon[: given.cursor]:
        raise _invalid(
            'The cards that were drawn have been seen, so name each of them. "??" goes only in '
            "the stock and in covered slots."
        )
    place = _playable_unknown(given)
    if place == STOCK:
        raise _invalid('The stock\'s top card is playable in this game, so name it, not "??".')
    if place is not None:
        raise _invalid(f'Slot {place} is not covered, so name its card, not "??".')


def _check_nothing_turns_up(given: Position) -> None:
    if (place := _playable_unknown(given)) is not None:
        where = "on top of the stock" if place == STOCK else f"in slot {place}"
        raise _invalid(
            f'A king leaves by itself in this game, which turns up the "??" {where}. '
            "Give the position after the king has left, with that card named."
        )


def _invalid(message: str) -> InvalidError:
    return InvalidError(Reason.INVALID_POSITION, message)


def _playable_unknown(given: Position) -> Place | None:
    return next((place for place, card in given.playable().items() if card == UNKNOWN), None)


def _unknown_places(given: Position) -> tuple[int, ...]:
    return tuple(index for index, card in enumerate(given.slots + given.talon) if card == UNKNOWN)


def _is_sure(known: PartlyKnown, move: Move) -> bool:
    """Only `cover_pairs` lets a move take an unseen card, with the seen one that covers it."""
    covers = [slot for slot in move.slots if slot not in known.unseen]
    if len(covers) == len(move.slots):
        return True
    position = known.position
    partners = position.rules.level.partners[rank_of(position.slots[covers[0]])]
    return all(partners >> rank & 1 for rank in _unseen_ranks(known))


def _unseen_ranks(known: PartlyKnown) -> set[int]:
    return set(map(rank_of, _cards_at(known.position, known.unseen)))


def _cards_at(position: Position, places: tuple[int, ...]) -> list[int]:
    cards = position.slots + position.talon
    return [cards[place] for place in places]


def _with_cards_at(position: Position, places: tuple[int, ...], cards: Iterable[int]) -> Position:
    dealt, count = bytearray(position.slots + position.talon), len(position.slots)
    for place, card in zip(places, cards, strict=True):
        dealt[place] = card
    return position._replace(slots=bytes(dealt[:count]), talon=bytes(dealt[count:]))
