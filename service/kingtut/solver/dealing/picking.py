"""Random deals that are proved winnable, and their difficulty."""

from collections.abc import Iterator
from enum import IntEnum
from random import Random, SystemRandom

from kingtut.rules.deals import dealt, lay_out, secret_deck
from kingtut.rules.errors import KingTutError, Reason
from kingtut.rules.rule_set import Rules
from kingtut.solver.budget import Budget
from kingtut.solver.dealing import building
from kingtut.solver.outcome import Goal, Verdict
from kingtut.solver.playout.players import Player, count_wins
from kingtut.solver.solving import COMPILED, solve
from kingtut.solver.table.table import Table

GRADING_GAMES = 200

# Once shuffles have taken any of these, deals are built instead.
_MOST_SHUFFLES = 500
_SHUFFLING_NODES = 1_000_000
_SHUFFLING_SHARE = 0.25
# A fresh shuffle is cheaper than the proof of a stubborn one.
_NODES_A_SHUFFLE = 100_000 if COMPILED else 5_000
# The games between two looks at the budget. It divides the next number and GRADING_GAMES.
_BATCH = 25 if COMPILED else 1
_GAMES_TO_LOOK_EASY = 25


class Difficulty(IntEnum):
    EASY = 1
    MEDIUM = 2
    HARD = 3


def winnable_deck(
    rules: Rules,
    difficulty: Difficulty | None = None,
    budget: Budget | None = None,
    *,
    chance: Random | None = None,
) -> bytes:
    """A secret deck that can be won. Raises NO_WINNABLE_DEAL once `budget` (10 s) is spent.

    A seeded `chance`, in place of the operating system's generator, gives the same deck each time.
    """
    for deck in winnable_decks(rules, difficulty, budget or Budget(10), chance):
        return deck
    raise no_deal("winnable", difficulty)


def winnable_decks(
    rules: Rules, difficulty: Difficulty | None, budget: Budget, chance: Random | None = None
) -> Iterator[bytes]:
    """Secret decks that can be won, until the budget is spent or no more turn up."""
    chance = chance or SystemRandom()
    # Seeded chance is meant to repeat, so then the clock has no say in when shuffling ends.
    share = _SHUFFLING_SHARE if isinstance(chance, SystemRandom) else 1.0
    # Shuffles come first, since they give every winnable deal much the same chance. Building
    # favours the deals that have many wins, which are the easier ones.
    while not budget.is_spent:
        shuffling = budget.share(share, nodes=_SHUFFLING_NODES)
        deck = _shuffle_until_fit(rules, difficulty, shuffling, chance)
        if not deck:
            break
        yield deck
    while deck := _build_until_fit(rules, difficulty, budget, chance):
        yield deck


def no_deal(kind: str, difficulty: Difficulty | None) -> KingTutError:
    wanted = f"{kind} deal graded {difficulty.name.lower()}" if difficulty else f"{kind} deal"
    advice = "another difficulty or other" if difficulty else "easier"
    return KingTutError(
        Reason.NO_WINNABLE_DEAL,
        f"No {wanted} turned up under these rules. "
        f"Try {advice} house rules, such as more passes or more moves.",
    )


def grade(rules: Rules, wins: int) -> Difficulty:
    """The grade of a winnable deal that the hasty player won `wins` times in GRADING_GAMES."""
    # Two decks give twice the chances to go wrong: hardly any deal would reach one win in ten.
    if wins * rules.decks >= GRADING_GAMES // 10:
        return Difficulty.EASY
    return Difficulty.MEDIUM if wins else Difficulty.HARD


def _shuffle_until_fit(
    rules: Rules, difficulty: Difficulty | None, budget: Budget, chance: Random
) -> bytes | None:
    for _ in range(_MOST_SHUFFLES):
        if budget.is_spent:
            break
        deck = secret_deck(rules.decks, chance)
        if difficulty and not _earns(rules, deck, difficulty, budget):
            continue
        if difficulty in (Difficulty.EASY, Difficulty.MEDIUM):
            return deck  # The hasty player's own win is the proof.
        solution = solve(lay_out(rules, deck), Goal.WIN, budget.share(nodes=_NODES_A_SHUFFLE))
        if solution.verdict is Verdict.WINNABLE:
            return deck
    return None


def _build_until_fit(
    rules: Rules, difficulty: Difficulty | None, budget: Budget, chance: Random
) -> bytes | None:
    builder, seed = building.Builder(rules), chance.randbytes(32)
    for number in range(building.ATTEMPTS):
        if budget.is_spent:
            break
        deck = builder.attempt(seed, number)
        if deck and (not difficulty or _earns(rules, deck, difficulty, budget)):
            return deck
    return None


def _earns(rules: Rules, deck: bytes, difficulty: Difficulty, budget: Budget) -> bool:
    """Whether a deal has this grade, if it can be won. It gives up early on an unlikely one."""
    table, wins = Table(dealt(rules, deck)), 0
    for played in range(0, GRADING_GAMES, _BATCH):
        too_hard = difficulty == Difficulty.EASY and played >= _GAMES_TO_LOOK_EASY and not wins
        too_easy = grade(rules, wins) < difficulty
        if too_hard or too_easy or budget.is_spent:
            return False
        # Its slips let the hasty player stumble on wins that a strictly greedy one never finds.
        wins += count_wins(table, Player.HASTY, _BATCH)
    return grade(rules, wins) == difficulty
