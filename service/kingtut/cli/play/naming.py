"""From the cards that a player types, as in `6h 7c`, `6 7` or `k`, to the moves that they mean."""

import re
from itertools import permutations, product

from kingtut.cli.play.view import View, places_of
from kingtut.rules.cards import CODES, parse_cards, spoken
from kingtut.rules.errors import InvalidError, Reason, quoted
from kingtut.rules.moves import Move, removal
from kingtut.rules.places import STOCK, WASTE

_PILES = {"WASTE": WASTE, "STOCK": STOCK}
_NAME = re.compile(r"(WASTE|STOCK)|(10|[A2-9TJQK])([CDHS♣♦♥♠](?!TOCK))?")
_FILLER = re.compile(r"\bAND\b|[\s,;+&\[\]\ufe0e\ufe0f\ufeff]")


def removals_named(view: View, text: str) -> list[Move]:
    """The legal removals that `text` could mean.

    If there is none, the result is the nearest illegal one, for the dealer to say what is wrong.
    """
    names = _names(text)
    if not 1 <= len(names) <= 2:
        raise InvalidError(Reason.INVALID_MOVE, "Name two cards that pair, or one king.")
    candidates = [_places_named(view, name) for name in names]
    meant = set(product(*candidates))
    legal = [move for move in view.legal_moves if meant & set(permutations(places_of(move)))]
    if legal:
        return legal
    playable = [[place for place in places if view.is_playable(place)] for places in candidates]
    for places, free in zip(candidates, playable, strict=True):
        if not free:
            card = spoken(CODES[view.face_up[places[-1]]])
            raise InvalidError(Reason.CARD_COVERED, f"The {card} is covered.")
    for choice in product(*playable):
        if len(set(choice)) == len(choice):
            return [removal(*sorted(choice))]
    raise InvalidError(Reason.INVALID_MOVE, "Only one such card is playable.")


def _names(text: str) -> list[str]:
    """Each is a pile, a card or a rank alone."""
    if "\0" in text:
        raise InvalidError(Reason.INVALID_MOVE, "That is not plain text. Save the moves as UTF-8.")
    names = []
    for word in _FILLER.sub(" ", text.upper()).split():
        if _NAME.sub("", word):
            raise InvalidError(
                Reason.INVALID_MOVE,
                f"{quoted(word.lower())} is neither a card nor a command. Type help to see them.",
            )
        names += [
            pile or rank.replace("10", "T") + suit for pile, rank, suit in _NAME.findall(word)
        ]
    return names


def _places_named(view: View, name: str) -> list[int]:
    face_up = view.face_up
    if name in _PILES:
        places, fault = [_PILES[name]], f"The {name.lower()} has no card to play."
    elif len(name) == 1:
        places = [place for place, card in face_up.items() if card[0] == name]
        fault = f"No {spoken(CODES[name + 'C']).split()[0]} is playable."
    else:
        (code,) = parse_cards(name)
        places = [place for place, card in face_up.items() if CODES[card] == code]
        is_buried = any(CODES[card] == code for card in view.waste)
        where = "under the waste's top card" if is_buried else "not on the table"
        fault = f"The {spoken(code)} is {where}."
    if not face_up.keys() & places:
        raise InvalidError(Reason.NO_CARD, fault)
    return places
