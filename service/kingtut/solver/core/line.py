"""From the steps that led to a node, back to the moves that a player makes."""

from kingtut.rules.moves import DRAW, REDEAL, Move
from kingtut.rules.position import STOCK, WASTE, removal
from kingtut.solver.core import native, records
from kingtut.solver.core.game import Game
from kingtut.solver.core.nodes import Nodes
from kingtut.solver.core.pyramid import Pyramid


def moves_to(game: Game, pyramid: Pyramid, nodes: Nodes, index: int) -> tuple[Move, ...]:
    path = []
    while index:
        path.append(index)
        index = nodes.at(index).parent
    moves: list[Move] = []
    for index in reversed(path):
        _add_step(moves, game, pyramid, nodes.at(nodes.at(index).parent), nodes.at(index))
    return tuple(moves)


def _add_step(
    moves: list[Move], game: Game, pyramid: Pyramid, before: records.Node, after: records.Node
) -> None:
    cursor = before.cursor
    for _ in range(after.walked):
        moves.append(DRAW if cursor < before.size else REDEAL)
        cursor = min(cursor + game.draw_count, before.size) if cursor < before.size else 0

    gone = pyramid.at(before.outline).slots ^ pyramid.at(after.outline).slots
    places = _slots(gone & ~pyramid.kings)
    if after.took_waste:
        places.append(WASTE)
    if after.took_stock:
        places.append(STOCK)
    if places:
        moves.append(removal(*places))

    if not game.auto_kings:
        from_waste = cursor - after.cursor
        from_stock = before.size - after.size - from_waste
        for slot in reversed(_slots(gone & pyramid.kings)):
            moves.append(removal(slot))
        for _ in range(from_waste - after.took_waste):
            moves.append(removal(WASTE))
        for _ in range(from_stock - after.took_stock):
            moves.append(removal(STOCK))


def _slots(mask: int) -> list[int]:
    slots = []
    while mask:
        slots.append(native.lowest(mask))
        mask &= mask - 1
    return slots
