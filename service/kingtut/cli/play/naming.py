"""From the cards that a player types, as in `6h 7c`, `6 7` or `k`, to the moves that they mean."""

import re
from itertools import permutations, product

from kingtut.cli.play.view import View
from kingtut.cli.wording import slots_of_kind, top_name
from kingtut.rules.cards import CODES, NAMES, parse_cards, spoken
from kingtut.rules.errors import InvalidError, Reason, quoted
from kingtut.rules.layout import SlotKind
from kingtut.rules.moves import Move, removal, storing
from kingtut.rules.places import PILES, STOCK, WASTE, Place

_NAME = re.compile(
    r"""(?P<place> WASTE | STOCK | RESERVE | CELL | PILE\d{0,9} | P\d{1,9} )
      | (?P<rank> 10 | [A2-9TJQK] ) (?P<suit> [CDHS♣♦♥♠] (?!TOCK|ELL) )?""",
    re.VERBOSE,
)
_FILLER = re.compile(r"\bAND\b|[\s,;+&\[\]\ufe0e\ufe0f\ufeff]")
_SPACE_BEFORE_PILE_NUMBER = re.compile(r"(?<=PILE)\s+(?=\d(?![\w♣♦♥♠]))")


def removals_named(view: View, text: str) -> list[Move]:
    """The legal removals that `text` could mean.

    If there is none, the result is the nearest illegal one, for the dealer to say what is wrong.
    """
    names = _names(text)
    if not 1 <= len(names) <= 2:
        raise InvalidError(Reason.INVALID_MOVE, "Name two cards that pair, or one king.")
    candidates = [_places_named(view, name) for name in names]
    meant = set(product(*candidates))
    removals = (move for move in view.legal_moves if move.kind == "remove")
    if legal := [move for move in removals if meant & set(permutations(move.places))]:
        return legal
    for choice in product(*(_playable(view, places) for places in candidates)):
        if len(set(choice)) == len(choice):
            return [removal(*sorted(choice))]
    raise InvalidError(Reason.INVALID_MOVE, "Only one such card is playable.")


def stores_named(view: View, text: str) -> list[Move]:
    """The stores that `text` could mean, which is every store if it names no card."""
    cells, names = view.rules.level.cells, _names(text)
    if not cells:
        raise InvalidError(Reason.NO_FREE_CELL, "This game has no cell to store a card in.")
    if all(view.pyramid[cell] for cell in cells):
        raise InvalidError(Reason.NO_FREE_CELL, "No cell is empty.")
    if not names:
        return [move for move in view.legal_moves if move.kind == "store"]
    if len(names) > 1:
        raise InvalidError(Reason.INVALID_MOVE, "Name one card to store.")
    places = _playable(view, _places_named(view, names[0]))
    if stores := [storing(place) for place in places if place not in cells]:
        return stores
    raise InvalidError(Reason.INVALID_MOVE, "That card is in a cell already.")


def _playable(view: View, places: list[Place]) -> list[Place]:
    if playable := [place for place in places if view.is_playable(place)]:
        return playable
    card = spoken(CODES[view.face_up[places[-1]]])
    raise InvalidError(Reason.CARD_COVERED, f"The {card} is covered.")


def _names(text: str) -> list[str]:
    """Each is a place, a card or a rank alone."""
    if "\0" in text:
        raise InvalidError(Reason.INVALID_MOVE, "That is not plain text. Save the moves as UTF-8.")
    names = []
    for word in _FILLER.sub(" ", _SPACE_BEFORE_PILE_NUMBER.sub("", text.upper())).split():
        if _NAME.sub("", word):
            raise InvalidError(
                Reason.INVALID_MOVE,
                f"{quoted(word.lower())} is neither a card nor a command. Type help to see them.",
            )
        names += [
            place or rank.replace("10", "T") + suit for place, rank, suit in _NAME.findall(word)
        ]
    return names


def _places_named(view: View, name: str) -> list[Place]:
    """The places of the face-up cards that a name could mean. There is at least one."""
    face_up = view.face_up
    if name in ("WASTE", "STOCK", "RESERVE", "CELL") or name.startswith("P"):
        places, fault = _places_called(view, name)
    elif len(name) == 1:
        places = [place for place, card in face_up.items() if card[0] == name]
        fault = f"No {spoken(CODES[name + 'C']).split()[0]} is playable."
    else:
        (code,) = parse_cards(name)
        places = [place for place, card in face_up.items() if CODES[card] == code]
        fault = f"The {spoken(code)} is {_hiding_place(view, NAMES[code])}."
    if found := [place for place in places if place in face_up]:
        return found
    raise InvalidError(Reason.NO_CARD, fault)


def _places_called(view: View, name: str) -> tuple[list[Place], str]:
    """The places that go by a word such as "WASTE", and what to say if they show no card."""
    if name.startswith("P") and (number := name.removeprefix("PILE").removeprefix("P")):
        if not view.piles:
            return [], "This game has one waste, and no piles."
        if not 1 <= int(number) <= len(view.piles):
            return [], f"There is no pile {number}: the piles are 1 to {len(view.piles)}."
        return [PILES[int(number) - 1]], f"Pile {number} is empty."
    if name in SlotKind.__members__:
        slots = slots_of_kind(view.rules.level, SlotKind[name])
        if not slots:
            return [], f"This game has no {name.lower()}."
        if name == "CELL":
            return slots, "No cell holds a card. To put one there, type store and the card."
        return slots, "The reserve has no card to play."
    if name == "STOCK":
        return [STOCK], "The stock has no card to play."
    return list(view.drawn), "The waste has no card to play."


def _hiding_place(view: View, card: str) -> str:
    for place, cards in view.drawn.items():
        if card in cards:
            owner = "the waste" if place == WASTE else top_name(place)
            return f"under {owner}'s top card"
    return "not on the table"
