"""Simple players, who choose from what is on the table and never look ahead.

All but the random one store a card only when the stock is empty and nothing can be removed.
"""

from enum import IntEnum

from kingtut.solver import native
from kingtut.solver.bits import masks
from kingtut.solver.table import states
from kingtut.solver.table.table import Table


class Player(IntEnum):
    RANDOM = 0
    """Makes any legal move, each as likely as the next."""
    HASTY = 1
    """Makes any removal, but overlooks them all one time in sixteen. It grades deals."""
    TIPS = 2
    """Makes a removal whenever it can: kings, then layout pairs, then what uncovers the most."""


# Compiled code reads these without the GIL, which it cannot do with an enum.
_RANDOM = Player.RANDOM.value
_TIPS = Player.TIPS.value

_HASTY_OVERLOOKS_ONE_IN = 16

# What the tips make of a removal. Each worth outweighs all of those below it.
_TARGET_WORTH = 10_000
_KING_WORTH = 1000
_LAYOUT_CARD_WORTH = 100
_EXPOSING_WORTH = 10
_UNCOVERING_WORTH = 1
_TIE_BREAKS = 64


def count_wins(table: Table, player: int, games: int) -> int:
    """Play the deal `games` times from its start. A fresh table always gives the same count."""
    wins = 0
    thread = native.release_gil()
    for _ in range(games):
        wins += _play(table, player)
    native.acquire_gil(thread)
    return wins


def _play(table: Table, player: int) -> bool:
    table.restart()
    idle_redeals = 0
    while not table.is_over():
        choices, cards = _find_choices(table, player), table.state.card_count
        if choices and not (table.can_turn() and _turns_anyway(table, player, choices)):
            listed = _choose(table, player, choices)
            table.take(table.first[listed], table.second[listed])
        elif table.can_turn() and idle_redeals < 2:
            idle_redeals += not table.can_draw()
            table.turn()
        else:
            return False  # The passes are used up, or a whole pass offered no removal.
        if choices or table.state.card_count < cards:
            idle_redeals = 0
    return table.is_won()


def _find_choices(table: Table, player: int) -> int:
    """How many of the table's listed moves the player chooses among."""
    moves = table.find_moves(False)
    may_store = player == _RANDOM or not (table.removal_count or table.can_draw())
    return moves if may_store else table.removal_count


def _turns_anyway(table: Table, player: int, choices: int) -> bool:
    if player == _TIPS:
        return False
    return table.roll(choices + 1 if player == _RANDOM else _HASTY_OVERLOOKS_ONE_IN) == 0


def _choose(table: Table, player: int, choices: int) -> int:
    if player == _TIPS:
        return _best_by_tips(table, choices)
    chosen = table.roll(choices)
    if player != _RANDOM and table.target_rank:
        # Even a hasty player takes the cards that the challenge asks for.
        for step in range(choices):
            listed = (chosen + step) % choices
            if _takes_target(table, listed):
                return listed
    return chosen


def _takes_target(table: Table, listed: int) -> bool:
    first, second, wanted = table.first[listed], table.second[listed], table.target_rank
    if table.target_cards_to_go() <= 0 or second == states.INTO_CELL:
        return False
    return table.rank_at(first) == wanted or table.rank_at(second) == wanted


def _best_by_tips(table: Table, choices: int) -> int:
    best, most = 0, -1
    for listed in range(choices):
        first, second = table.first[listed], table.second[listed]
        worth = _KING_WORTH if first == second else _worth(table, first) + _worth(table, second)
        if _takes_target(table, listed):
            worth += _TARGET_WORTH
        worth = _TIE_BREAKS * worth + table.roll(_TIE_BREAKS)
        if worth > most:
            best, most = listed, worth
    return best


def _worth(table: Table, place: int) -> int:
    if place >= table.geometry.slot_count:
        return 0
    worth, beneath = _LAYOUT_CARD_WORTH, table.geometry.beneath[place]
    while beneath:
        covers = table.geometry.covers[masks.lowest(beneath)] & table.state.slots
        worth += _UNCOVERING_WORTH if masks.without_lowest(covers) else _EXPOSING_WORTH
        beneath = masks.without_lowest(beneath)
    return worth
