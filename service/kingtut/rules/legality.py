"""Why a move is refused. The order of the checks keeps a refusal from telling a hidden card."""

from kingtut.rules.cards import spoken
from kingtut.rules.errors import IllegalMoveError, InvalidError
from kingtut.rules.layout import shape_of
from kingtut.rules.moves import Move
from kingtut.rules.position import LONERS, MAX_MOVES, PARTNERS, Position
from kingtut.rules.variants import Pairing


def check(position: Position, move: Move) -> None:
    """Raise unless `move` is legal."""
    if position.is_won:
        raise IllegalMoveError("GAME_OVER", "The game is already won.")
    _check_form(move, len(position.slots))
    if position.move_count >= MAX_MOVES:
        raise IllegalMoveError("MOVE_LIMIT_REACHED", f"A game ends after {MAX_MOVES:,} moves.")
    if move.kind == "remove":
        _check_pair(position, _take(position, move))
    elif move.kind == "redeal":
        _check_redeal(position)
    elif position.cursor == len(position.talon):
        raise IllegalMoveError("STOCK_EMPTY", "The stock is empty, so there is nothing to draw.")


def _check_form(move: Move, slot_count: int) -> None:
    kind, slots, waste, stock = move
    count = len(slots) + waste + stock
    if kind != "remove":
        if count or kind not in ("draw", "redeal"):
            raise InvalidError("INVALID_MOVE", "A move needs one kind: draw, redeal or remove.")
        return
    if not 1 <= count <= 2:
        raise InvalidError("INVALID_MOVE", f"A removal takes one or two cards, not {count}.")
    for slot in slots:
        if not 0 <= slot < slot_count:
            raise InvalidError(
                "INVALID_MOVE", f"There is no slot {slot}: the slots are 0 to {slot_count - 1}."
            )
    if len(slots) == 2 and slots[0] == slots[1]:
        raise InvalidError("INVALID_MOVE", f"Slot {slots[0]} is named twice.")


def _check_redeal(position: Position) -> None:
    if position.cursor < len(position.talon):
        raise IllegalMoveError("STOCK_NOT_EMPTY", "Draw the whole stock before you redeal.")
    if not position.talon:
        raise IllegalMoveError("NO_CARD", "The waste is empty, so there is nothing to redeal.")
    if not position.has_spare_pass:
        raise IllegalMoveError("NO_PASSES_LEFT", "That was the last pass through the stock.")


def _take(position: Position, move: Move) -> list[int]:
    """The cards that a removal names, once each is known to be playable."""
    rules, slots, talon, cursor, _, _ = position
    if move.stock and not rules.stock_playable:
        raise IllegalMoveError("STOCK_NOT_PLAYABLE", "The stock's top card is not playable here.")
    cards = [slots[slot] for slot in move.slots]
    if 0 in cards:
        raise IllegalMoveError("NO_CARD", f"Slot {move.slots[cards.index(0)]} is empty.")
    if move.waste:
        if not cursor:
            raise IllegalMoveError("NO_CARD", "The waste is empty.")
        cards.append(talon[cursor - 1])
    if move.stock:
        if cursor == len(talon):
            raise IllegalMoveError("NO_CARD", "The stock is empty.")
        cards.append(talon[cursor])
    shape = shape_of(slots)
    if not (rules.cover_pairs and tuple(sorted(move.slots)) in shape.half_covered):
        for slot in move.slots:
            if slot not in shape.exposed:
                card = "face-down card" if rules.face_down else spoken(slots[slot])
                raise IllegalMoveError("CARD_COVERED", f"The {card} in slot {slot} is covered.")
    return cards


def _check_pair(position: Position, cards: list[int]) -> None:
    pairing = position.rules.pairing
    first, last = cards[0], cards[-1]
    if len(cards) == 1:
        if not LONERS[pairing] >> (first >> 2) & 1:
            raise IllegalMoveError("NOT_A_PAIR", f"The {spoken(first)} cannot go alone.")
    elif not PARTNERS[pairing][first >> 2] >> (last >> 2) & 1:
        fault = (
            f"total {(first >> 2) + (last >> 2)}, not 13"
            if pairing is Pairing.SUM_13
            else "are neither equal nor one apart"
        )
        raise IllegalMoveError("NOT_A_PAIR", f"The {spoken(first)} and the {spoken(last)} {fault}.")
