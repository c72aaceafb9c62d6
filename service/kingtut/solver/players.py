"""Simple players, who choose from what is on the table and never look ahead."""

from enum import IntEnum

from kingtut.solver.core import native
from kingtut.solver.table import Table


class Player(IntEnum):
    RANDOM = 0
    """Makes any legal move, each as likely as the next."""
    HASTY = 1
    """Makes any removal, but overlooks them all one time in sixteen. It grades deals."""
    TIPS = 2
    """Never passes a removal by: kings first, then pyramid pairs, then what uncovers the most."""


# Compiled code reads these without the GIL, which it cannot do with an enum.
_RANDOM = Player.RANDOM.value
_TIPS = Player.TIPS.value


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
    while not table.is_won():
        pairs, taken = table.find_pairs(), table.taken_count
        if pairs and not (table.can_turn() and _passes_by(table, player, pairs)):
            table.take(_best_by_tips(table, pairs) if player == _TIPS else table.roll(pairs))
        elif table.can_turn() and idle_redeals < 2:
            idle_redeals += not table.following[table.waste_top]
            table.turn()
        else:
            return False  # Out of passes, or a whole pass offered nothing.
        if pairs or table.taken_count > taken:
            idle_redeals = 0
    return True


def _passes_by(table: Table, player: int, pairs: int) -> bool:
    return player != _TIPS and table.roll(pairs + 1 if player == _RANDOM else 16) == 0


def _best_by_tips(table: Table, pairs: int) -> int:
    best, most = 0, -1
    for pair in range(pairs):
        first, second = table.first[pair], table.second[pair]
        worth = 1000 if first == second else _worth(table, first) + _worth(table, second)
        worth = 64 * worth + table.roll(64)  # Of equals, any.
        if worth > most:
            best, most = pair, worth
    return best


def _worth(table: Table, card: int) -> int:
    if card > table.slot_count:
        return 0
    worth = 100
    for slot in range(1, card):
        left = table.cover[slot]
        if left <= card <= left + 1:
            worth += 1 if table.present[left] and table.present[left + 1] else 10
    return worth
