"""Why a move is refused. The order of the checks keeps a refusal from telling a hidden card."""

from kingtut.rules.cards import CODES, rank_of, spoken
from kingtut.rules.challenge import Loss
from kingtut.rules.errors import IllegalMoveError, InvalidError, Reason
from kingtut.rules.level import Pairing
from kingtut.rules.moves import DRAW, MAX_CARDS_IN_REMOVAL, Move
from kingtut.rules.places import PILES, STOCK, WASTE, Place
from kingtut.rules.position import MAX_MOVES, Position
from kingtut.rules.rule_set import Rules
from kingtut.rules.sight import FACE_DOWN, face_down_slots, table_of

_ENDINGS = {
    None: "The game is already won.",
    Loss.OUT_OF_MOVES: "The game is lost: no moves are left.",
    Loss.TARGET_MISSED: "The game is lost: the cards were cleared before the challenge was met.",
}


def unknown_cards_refused() -> InvalidError:
    return InvalidError(
        Reason.INVALID_POSITION,
        'Name every card here. Only Hint and RateMoves take "??" for an unknown card '
        "(in the library, `hint` and `rate_moves` of a position from `partly_known`).",
    )


def check_all_known(position: object) -> None:
    """Refuse a `PartlyKnown`, which a caller may well pass on from `hint`."""
    if not isinstance(position, Position):
        raise unknown_cards_refused()


def check(position: Position, move: Move) -> None:
    """Raise unless `move` is legal."""
    check_all_known(position)
    if position.is_over:
        raise game_over(position)
    if move is not DRAW:  # The commonest move is known to be well formed.
        _check_form(move, position.rules)
    if position.move_count >= MAX_MOVES:
        raise IllegalMoveError(Reason.MOVE_LIMIT_REACHED, f"A game ends after {MAX_MOVES:,} moves.")
    if move.kind == "draw":
        if not position.stock_count:
            raise _illegal(Reason.STOCK_EMPTY, "The stock is empty, so there is nothing to draw.")
    elif move.kind == "redeal":
        _check_redeal(position)
    else:
        try:
            if move.kind == "remove":
                _check_pair(position, _take(position, move))
            else:
                _check_store(position, move)
        except IllegalMoveError as error:
            error.metadata = {**_facts(position, move), **error.metadata}
            raise


def game_over(position: Position) -> IllegalMoveError:
    return _illegal(Reason.GAME_OVER, _ENDINGS[position.loss])


def kind_needed() -> InvalidError:
    return _malformed("A move needs one kind: draw, redeal, remove or store.")


def wrong_card_count(kind: str, count: int) -> InvalidError:
    takes = "A store takes one card" if kind == "store" else "A removal takes one or two cards"
    return _malformed(f"{takes}, not {count}.")


def _malformed(message: str) -> InvalidError:
    return InvalidError(Reason.INVALID_MOVE, message)


def _illegal(reason: Reason, message: str) -> IllegalMoveError:
    """A refusal whose message is in a player's words."""
    return IllegalMoveError(reason, message, player_message=message)


def _check_form(move: Move, rules: Rules) -> None:
    kind, count = move.kind, move.card_count
    if kind not in ("remove", "store"):
        if count or kind not in ("draw", "redeal"):
            raise kind_needed()
        return
    if not 1 <= count <= (MAX_CARDS_IN_REMOVAL if kind == "remove" else 1):
        raise wrong_card_count(kind, count)
    _check_numbers("slot", move.slots, rules.slot_count)
    if move.waste and rules.waste_piles > 1:
        raise _malformed("This game has several waste piles, so name one in `piles`, not `waste`.")
    if move.piles:
        if rules.waste_piles == 1:
            raise _malformed("This game has one waste, so name it with `waste`, not `piles`.")
        _check_numbers("pile", move.piles, rules.waste_piles)


def _check_numbers(thing: str, numbers: tuple[int, ...], count: int) -> None:
    for number in numbers:
        if not 0 <= number < count:
            raise _malformed(f"There is no {thing} {number}: the {thing}s are 0 to {count - 1}.")
    if len(numbers) == 2 and numbers[0] == numbers[1]:
        raise _malformed(f"{thing.title()} {numbers[0]} is named twice.")


def _check_redeal(position: Position) -> None:
    if position.stock_count:
        raise IllegalMoveError(Reason.STOCK_NOT_EMPTY, "Draw the whole stock before you redeal.")
    if not position.cursor:
        raise _illegal(Reason.NO_CARD, "The waste is empty, so there is nothing to redeal.")
    if not position.has_spare_pass:
        raise IllegalMoveError(Reason.NO_PASSES_LEFT, "That was the last pass through the stock.")


def _check_store(position: Position, move: Move) -> None:
    if position.free_cell is None:
        fault = "Every cell holds a card." if position.rules.cells else "This game has no cells."
        raise _illegal(Reason.NO_FREE_CELL, fault)
    _take(position, move)
    if move.slots and move.slots[0] in position.rules.level.cells:
        raise _malformed(f"Slot {move.slots[0]} is a cell, and a card in a cell cannot be stored.")


def _take(position: Position, move: Move) -> list[int]:
    """The cards that a move names, once each is known to be playable."""
    rules, places = position.rules, move.places
    if move.stock and not rules.stock_playable:
        raise IllegalMoveError(
            Reason.STOCK_NOT_PLAYABLE, "The stock's top card is not playable here."
        )
    cards = [position.card_at(place) for place in places]
    if 0 in cards:
        raise _empty(places[cards.index(0)])
    outline = position.outline
    if not (rules.cover_pairs and tuple(sorted(move.slots)) in outline.cover_pairs):
        for slot in move.slots:
            if slot not in outline.exposed:
                raise _covered(position, slot)
    return cards


def _empty(place: Place) -> IllegalMoveError:
    if place in (WASTE, STOCK):
        return _illegal(Reason.NO_CARD, f"The {'waste' if place == WASTE else 'stock'} is empty.")
    thing, number = ("pile", PILES.index(place)) if place in PILES else ("slot", place)
    return IllegalMoveError(
        Reason.NO_CARD, f"{thing.title()} {number} is empty.", metadata={thing: str(number)}
    )


def _covered(position: Position, slot: int) -> IllegalMoveError:
    card = "face-down card" if slot in face_down_slots(position) else spoken(position.slots[slot])
    return IllegalMoveError(
        Reason.CARD_COVERED,
        f"The {card} in slot {slot} is covered.",
        metadata={"slot": str(slot)},
        player_message=f"The {card} is covered.",
    )


def _check_pair(position: Position, cards: list[int]) -> None:
    level = position.rules.level
    first, last = cards[0], cards[-1]
    if len(cards) == 1:
        if not level.loners >> rank_of(first) & 1:
            raise _illegal(Reason.NOT_A_PAIR, f"The {spoken(first)} cannot go alone.")
    elif not level.partners[rank_of(first)] >> rank_of(last) & 1:
        fault = (
            f"total {rank_of(first) + rank_of(last)}, not 13"
            if position.rules.pairing is Pairing.SUM_13
            else "are neither equal nor one apart"
        )
        raise _illegal(Reason.NOT_A_PAIR, f"The {spoken(first)} and the {spoken(last)} {fault}.")


def _facts(position: Position, move: Move) -> dict[str, str]:
    """The metadata of a refused move. It is read from the table as the player sees it."""
    table = table_of(position)
    cards = [table.pyramid[slot] for slot in move.slots]
    if move.waste:
        cards += table.waste[-1:]
    for pile in move.piles:
        cards += table.piles[pile][-1:]
    if move.stock and table.stock_count:
        cards.append(table.stock_top or FACE_DOWN)
    cards = [card for card in cards if card]
    facts = {"cards": ",".join(cards), "slots": ",".join(map(str, move.slots))}
    adds_up = move.kind == "remove" and position.rules.pairing is Pairing.SUM_13
    if adds_up and cards and FACE_DOWN not in cards:
        facts["total"] = str(sum(rank_of(CODES[card]) for card in cards))
    return {key: value for key, value in facts.items() if value}
