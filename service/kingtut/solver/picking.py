"""Random deals that are proved winnable, and their difficulty."""

from enum import IntEnum

from kingtut.rules.deals import lay_out, secret_deck
from kingtut.rules.errors import KingTutError
from kingtut.rules.variants import Rules
from kingtut.solver.budget import Budget
from kingtut.solver.outcome import Goal, Verdict
from kingtut.solver.players import Player, count_wins
from kingtut.solver.search import COMPILED, solve
from kingtut.solver.table import Table

GRADING_GAMES = 200

_MAX_CANDIDATES = 20_000
# A fresh shuffle is cheaper than the proof of a stubborn one.
_NODES_A_CANDIDATE = 100_000 if COMPILED else 5_000
# The games between two looks at the budget. It divides the next number and GRADING_GAMES.
_BATCH = 25 if COMPILED else 1
_GAMES_TO_LOOK_EASY = 25


class Difficulty(IntEnum):
    EASY = 1
    MEDIUM = 2
    HARD = 3


def winnable_deck(
    rules: Rules, difficulty: Difficulty | None = None, budget: Budget | None = None
) -> bytes:
    """A secret shuffle that can be won. Raises NO_WINNABLE_DEAL once `budget` (10 s) is spent."""
    budget = budget or Budget(10)
    shuffles = 0
    while shuffles < _MAX_CANDIDATES and not budget.is_spent:
        shuffles += 1
        deck = secret_deck(rules.decks)
        if _qualifies(rules, deck, difficulty, budget):
            return deck
    wanted = f"winnable deal graded {difficulty.name.lower()}" if difficulty else "winnable deal"
    advice = "another difficulty or other" if difficulty else "easier"
    raise KingTutError(
        "NO_WINNABLE_DEAL",
        f"No {wanted} turned up in {shuffles:,} shuffles under these rules. "
        f"Try {advice} house rules, such as more passes.",
    )


def grade(rules: Rules, wins: int) -> Difficulty:
    """The grade of a winnable deal that the hasty player won `wins` times in GRADING_GAMES."""
    # Two decks give twice the chances to go wrong: hardly any deal would reach one win in ten.
    if wins * rules.decks >= GRADING_GAMES // 10:
        return Difficulty.EASY
    return Difficulty.MEDIUM if wins else Difficulty.HARD


def _qualifies(rules: Rules, deck: bytes, difficulty: Difficulty | None, budget: Budget) -> bool:
    if difficulty:
        if not _earns(rules, deck, difficulty, budget):
            return False
        if difficulty != Difficulty.HARD:
            return True  # The player's own win is the proof.
    solution = solve(lay_out(rules, deck), Goal.WIN, budget.share(nodes=_NODES_A_CANDIDATE))
    return solution.verdict is Verdict.WINNABLE


def _earns(rules: Rules, deck: bytes, difficulty: Difficulty, budget: Budget) -> bool:
    table, wins = Table(rules, deck), 0
    for played in range(0, GRADING_GAMES, _BATCH):
        unpromising = difficulty == Difficulty.EASY and played >= _GAMES_TO_LOOK_EASY and not wins
        if unpromising or grade(rules, wins) < difficulty or budget.is_spent:
            return False
        wins += count_wins(table, Player.HASTY, _BATCH)
    return grade(rules, wins) == difficulty
