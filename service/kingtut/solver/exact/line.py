"""From the steps that led to a node, back to the moves that a player makes."""

from kingtut.rules.moves import DRAW, REDEAL, Move, removal
from kingtut.rules.places import STOCK, WASTE
from kingtut.solver.bits import masks
from kingtut.solver.bits.masks import Mask
from kingtut.solver.exact import records
from kingtut.solver.exact.nodes import Nodes
from kingtut.solver.exact.tableau import Tableau


def moves_to(tableau: Tableau, nodes: Nodes, index: int) -> tuple[Move, ...]:
    path = []
    while index:
        path.append(index)
        index = nodes.at(index).parent
    moves: list[Move] = []
    for index in reversed(path):
        _add_step(moves, tableau, nodes.at(nodes.at(index).parent), nodes.at(index))
    return tuple(moves)


def _add_step(
    moves: list[Move], tableau: Tableau, before: records.Node, after: records.Node
) -> None:
    cursor = before.cursor
    for _ in range(after.walked):
        if cursor < before.talon_size:
            moves.append(DRAW)
            cursor = min(cursor + tableau.game.draw_count, before.talon_size)
        else:
            moves.append(REDEAL)
            cursor = 0

    gone = before.slots & ~after.slots
    places = _slots(gone & ~tableau.kings)
    waste_kings = cursor - after.cursor
    stock_kings = before.talon_size - after.talon_size - waste_kings
    if after.tops & records.WASTE_TOP:
        places.append(WASTE)
        waste_kings -= 1
    if after.tops & records.STOCK_TOP:
        places.append(STOCK)
        stock_kings -= 1
    if places:
        moves.append(removal(*places))

    if not tableau.game.auto_kings:
        kings = gone & tableau.kings
        while kings:
            king = masks.lowest(tableau.uncovered(kings, kings))
            kings &= ~masks.bit(king)
            moves.append(removal(king))
        for _ in range(waste_kings):
            moves.append(removal(WASTE))
        for _ in range(stock_kings):
            moves.append(removal(STOCK))


def _slots(mask: Mask) -> list[int]:
    slots = []
    while mask:
        slots.append(masks.lowest(mask))
        mask = masks.without_lowest(mask)
    return slots
