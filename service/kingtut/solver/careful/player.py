"""Whole games by the careful player."""

import math

from kingtut.rules.moves import Move
from kingtut.rules.partly_known import PartlyKnown
from kingtut.solver import capacity, native
from kingtut.solver.bits import masks
from kingtut.solver.bits.masks import Mask
from kingtut.solver.careful import traits
from kingtut.solver.careful.appraiser import Appraiser
from kingtut.solver.careful.trail import Trail
from kingtut.solver.table.table import Table

_TURN = -1
# After this many redeals in a row, the player takes whatever there is. After one more, it gives up.
_PATIENCE = 2
_WORTHLESS = -(2**30)
_TRIES_A_DEAL = 4
# Slips follow Gumbel's distribution. So of two moves, one that is worth this much more than the
# other is chosen e times as often.
_SLIP_SCALE = 256
_SLIPS = [
    round(-_SLIP_SCALE * math.log(-math.log((nth + 0.5) / traits.SLIPS)))
    for nth in range(traits.SLIPS)
]


class CarefulPlayer:
    """It makes the move that is worth most, but misjudges each by `fallibility` times a slip.

    The same calls on a fresh player always give the same games. `steps` counts its work.
    """

    def __init__(self, known: PartlyKnown, weights: list[int], fallibility: int) -> None:
        self._table = Table(known.position)
        self._appraiser = Appraiser(self._table, known, weights)
        self._appraiser.read_ranks()
        self._trail: Trail | None = None
        self._fallibility, self._slips, self.steps = fallibility, _SLIPS, 0
        if not native.COMPILED:
            self._unseen, self._worths = native.array(capacity.CARDS), native.array(capacity.MOVES)
            self._slopes = native.array(traits.WEIGHTS)
            self._counted = native.array(traits.WEIGHTS)
        slot_count, self._unseen_count = len(known.position.slots), len(known.unseen)
        for nth, place in enumerate(known.unseen):
            self._unseen[nth] = place + 1 - (self._table.cell_count if place >= slot_count else 0)

    def count_wins(self, games: int, undos: int) -> int:
        """Play the cards as they lie. At a dead end it goes back some way, up to `undos` times."""
        self._trail, wins = self._trail or Trail(self._table), 0
        thread = native.release_gil()
        for _ in range(games):
            self._table.restart()
            self._trail.clear()
            for _attempt in range(1 + undos):
                if self._play(False):
                    wins += 1
                    break
                self._trail.undo()
        native.acquire_gil(thread)
        return wins

    def try_out(self, move: Move, games: int) -> Mask:
        """Play up to 64 games that begin with `move`, and return the mask of those that are won.

        Each has its own shuffle of the unseen cards, which does not depend on the move.
        """
        first, second = self._places_of(move)
        won = masks.EMPTY
        thread = native.release_gil()
        for game in range(games):
            self._shuffle()
            self._table.restart()
            if first == _TURN:
                self._table.turn()
            else:
                self._table.take(first, second)
            won |= masks.bit_if(game, self._play(False))
        native.acquire_gil(thread)
        return won

    def worth_of(self, move: Move) -> int:
        first, second = self._places_of(move)
        self._appraiser.look()
        return 0 if first == _TURN else self._appraiser.worth(first, second)

    def slopes(self, shuffles: int) -> list[int]:
        """For each weight, an estimate of how fast wins rise with it, in an arbitrary unit.

        The player must be fallible, and at a deal. Each shuffle of the whole deck is played a few
        times. A game's traits count for their weights if it went better than the others, and
        against them if it went worse. This is the REINFORCE algorithm.
        """
        self._unseen_count = self._table.last_card
        for nth in range(self._unseen_count):
            self._unseen[nth] = nth + 1
        for _ in range(shuffles):
            self._shuffle()
            wins = 0
            for _try in range(_TRIES_A_DEAL):
                self._table.restart()
                is_won = self._play(True)
                wins += is_won
                for index in range(traits.WEIGHTS):
                    count = self._appraiser.scales.counts[index]
                    self._slopes[index] += _TRIES_A_DEAL * is_won * count
                    self._counted[index] += count
                    self._appraiser.scales.counts[index] = 0
            for index in range(traits.WEIGHTS):
                self._slopes[index] -= wins * self._counted[index]
                self._counted[index] = 0
        return self._slopes

    def _places_of(self, move: Move) -> tuple[int, int]:
        self._table.restart()
        for listed in range(self._table.find_moves(False) if move.card_count else 0):
            first, second = self._table.first[listed], self._table.second[listed]
            if self._table.move_for(first, second) == move:
                return first, second
        return _TURN, _TURN

    def _shuffle(self) -> None:
        for nth in range(1, self._unseen_count):
            card, other = self._unseen[nth], self._unseen[self._table.roll(nth + 1)]
            rank = self._table.rank[card]
            self._table.rank[card] = self._table.rank[other]
            self._table.rank[other] = rank
        self._table.read_ranks()
        self._appraiser.read_ranks()

    def _play(self, is_learning: bool) -> bool:
        idle_redeals = 0
        while not self._table.is_over():
            self.steps += 1
            kings = self._table.state.exposed & self._table.kings
            if kings and not self._table.move_limit:
                self._table.take(masks.lowest(kings), masks.lowest(kings))
                continue
            choices = self._appraise()
            may_turn = self._table.can_turn() and idle_redeals < _PATIENCE + (not choices)
            if not (choices or may_turn):
                return False
            chosen = self._choose(choices, may_turn) if choices else _TURN
            if is_learning and choices:
                # What sets the choice apart is how it differs from another by the same player.
                self._count_traits(chosen, 1)
                self._count_traits(self._choose(choices, may_turn), -1)
            if chosen == _TURN:
                idle_redeals += not self._table.can_draw()
                self._table.turn()
            else:
                idle_redeals = 0
                if self._trail is not None:
                    self._trail.note()
                self._table.take(self._table.first[chosen], self._table.second[chosen])
        return self._table.is_won()

    def _appraise(self) -> int:
        """Weigh the moves to choose among, and count them. Stores wait until the stock is empty."""
        choices = self._table.find_moves(False)
        if self._table.removal_count or self._table.can_draw():
            choices = self._table.removal_count
        if choices:
            self._appraiser.look()
        for listed in range(choices):
            self._worths[listed] = self._worth(listed)
        self.steps += choices * self._appraiser.steps_a_move
        return choices

    def _worth(self, listed: int) -> int:
        return self._appraiser.worth(self._table.first[listed], self._table.second[listed])

    def _choose(self, choices: int, may_turn: bool) -> int:
        best, most = _TURN, self._slip() if may_turn else _WORTHLESS
        for listed in range(choices):
            worth = self._worths[listed] + self._slip()
            if worth > most:
                best, most = listed, worth
        return best

    def _slip(self) -> int:
        if not self._fallibility:
            return 0
        return self._fallibility * self._slips[self._table.roll(traits.SLIPS)]

    def _count_traits(self, listed: int, sign: int) -> None:
        if listed != _TURN:
            self._appraiser.scales.sign = sign
            self._worth(listed)
            self._appraiser.scales.sign = 0
