"""Whether the cards that a win must remove can all find partners, in any order and at any time."""

from kingtut.solver.bits import tallies
from kingtut.solver.bits.tallies import Tally
from kingtut.solver.exact import records
from kingtut.solver.exact.game import Game


class Supply:
    def __init__(self, game: Game) -> None:
        self.game = game

    def allows(self, census: records.Census, talon: Tally) -> bool:
        """False if this census and this tally of the talon cannot be won.

        Holds for: all rules.
        """
        if self.game.neighbors:
            return self._allows_neighbors(census, talon)
        if tallies.excess(census.needs, talon):
            return False
        # Talon cards pair with each other only as the tops of the waste and the stock.
        if self.game.stock_playable or not (self.game.clears_talon or self.game.target_rank):
            return True
        stranded = tallies.excess(talon, census.offers)
        if self.game.clears_talon:
            return not stranded
        return tallies.count(stranded, self.game.target_rank) <= self.game.spare

    def _allows_neighbors(self, census: records.Census, talon: Tally) -> bool:
        if self.game.clears_talon:
            if not tallies.pair_off_as_neighbors(talon + census.tally):
                return False
            if not self.game.stock_playable and not tallies.have_neighbors_in(talon, census.tally):
                return False
        return tallies.have_neighbors_in(census.needs, talon)

    def allows_last_pass(self, census: records.Census, waste: Tally, stock: Tally) -> bool:
        """False if this waste cannot be cleared, given that no two of its cards can meet.

        Holds for: the last pass, where a win clears the talon.
        """
        if self.game.neighbors:
            return tallies.have_neighbors_in(waste, census.tally + stock)
        return not tallies.excess(waste, census.offers + tallies.mirrored(stock))
