"""Trying plans out: the careful player finishes the game after each, on the same shuffles."""

import math

from kingtut.rules.partly_known import PartlyKnown
from kingtut.solver.advice.laps import Plan, stop_at
from kingtut.solver.budget import Budget
from kingtut.solver.careful.player import CarefulPlayer
from kingtut.solver.careful.weights import weights_for

# The games of a round double from one, since under some rules one game is already much work.
_MOST_GAMES_A_ROUND = 32
# A plan drops out once it is this many standard deviations behind the leader, or has given the
# same result in this many games.
_SURE_LEAD = 2.5
_GAMES_TO_LOOK_ALIKE = 128
_FALLIBILITY = 2


class Trial:
    """One plan's games so far. Bit `n` of `won` is set if it won the `n`th shuffle."""

    def __init__(self, known: PartlyKnown, plan: Plan) -> None:
        at_stop = known._replace(position=stop_at(known.position, plan.cursor))
        # With nothing to shuffle, only slips can make one game differ from the next.
        fallibility = _FALLIBILITY if known.is_complete else 0
        self._player = CarefulPlayer(at_stop, weights_for(at_stop.position.rules), fallibility)
        self._move, self.worth = plan.move, self._player.worth_of(plan.move)
        self.games = self.won = 0

    def play(self, games: int, budget: Budget) -> None:
        steps = self._player.steps
        self.won |= self._player.try_out(self._move, games) << self.games
        self.games += games
        budget.charge(self._player.steps - steps + games)

    def against(self, leader: "Trial") -> tuple[int, int]:
        """Of the games that both played, how many only this won, and how many only the leader."""
        led = leader.won & (1 << self.games) - 1
        return (self.won & ~led).bit_count(), (led & ~self.won).bit_count()

    def lead_over(self, leader: "Trial") -> float:
        """From -1 to 1. A plan that was never tried is as far behind as can be."""
        ahead, behind = self.against(leader)
        return (ahead - behind) / self.games if self.games else -1

    def is_settled(self, leader: "Trial") -> bool:
        ahead, behind = self.against(leader)
        if not ahead + behind:
            return self.games >= _GAMES_TO_LOOK_ALIKE
        return behind - ahead > _SURE_LEAD * math.sqrt(ahead + behind)


def try_out(trials: list[Trial], budget: Budget) -> list[float]:
    """For each plan, its share of wins less that of the best. `budget` must limit the nodes."""
    # Among hundreds of plans even one game each is too much, so the most promising go first.
    for trial in sorted(trials, key=lambda trial: -trial.worth):
        if not budget.is_spent:
            trial.play(1, budget)
    leader, running = trials[0], [trial for trial in trials if trial.games]
    while running:
        leader = max(running, key=lambda trial: trial.won.bit_count())
        running = [trial for trial in running if trial is leader or not trial.is_settled(leader)]
        if len(running) == 1 or budget.is_spent:
            break
        games = min(leader.games + 1, _MOST_GAMES_A_ROUND)
        for trial in running:
            trial.play(games, budget)
    return [trial.lead_over(leader) for trial in trials]
