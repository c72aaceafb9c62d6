"""Whether the cards that a win must remove can all find partners, in any order and at any time."""

from kingtut.solver.exact import native, records
from kingtut.solver.exact.game import Game


class Matching:
    def __init__(self, game: Game) -> None:
        self.game = game

    def allows(self, outline: records.Outline, talon: int) -> bool:
        """False if this outline and this tally of the talon cannot be won.

        Holds for: all rules.
        """
        if self.game.neighbors:
            return self._allows_neighbors(outline, talon)
        if native.excess(outline.needs, talon):
            return False
        # Talon cards pair with each other only as the tops of the waste and the stock.
        if self.game.stock_playable or not (self.game.clears_talon or self.game.target_rank):
            return True
        stranded = native.excess(talon, outline.offers)
        if self.game.clears_talon:
            return not stranded
        return native.count(stranded, self.game.target_rank) <= self.game.spare

    def _allows_neighbors(self, outline: records.Outline, talon: int) -> bool:
        if self.game.clears_talon:
            if not _pair_off(talon + outline.tally):
                return False
            if not self.game.stock_playable and not _can_serve(talon, outline.tally):
                return False
        return _can_serve(outline.needs, talon)

    def allows_last_pass(self, outline: records.Outline, waste: int, stock: int) -> bool:
        """False if this waste cannot be cleared, given that no two of its cards can meet.

        Holds for: the last pass, where a win clears the talon.
        """
        if self.game.neighbors:
            return _can_serve(waste, outline.tally + stock)
        return not native.excess(waste, outline.offers + native.mirrored(stock))


def _can_serve(demand: int, supply: int) -> bool:
    """Whether each card of `demand` can have a neighbor in `supply` to itself.

    Going up the ranks, the lowest neighbor is always the one to take: later cards need it least.
    """
    lower, equal = 0, native.count(supply, 1)
    for rank in range(1, native.KING + 1):
        higher = native.count(supply, rank + 1)
        equal -= max(0, native.count(demand, rank) - lower)
        if equal + higher < 0:
            return False
        lower, equal = max(0, equal), higher + min(0, equal)
    return True


def _pair_off(tally: int) -> bool:
    """Whether the cards divide into neighbors. An odd one out must take one of the next rank."""
    odd_one = 0
    for rank in range(1, native.KING + 1):
        if native.count(tally, rank) < odd_one:
            return False
        odd_one = (native.count(tally, rank) - odd_one) % 2
    return not odd_one
