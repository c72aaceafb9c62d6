"""Deals that are won by following the hints, which see only what the player sees."""

from random import Random

from kingtut.rules.deals import lay_out
from kingtut.rules.rule_set import Rules
from kingtut.solver.advice.following import moves_to_win_by_hints
from kingtut.solver.budget import Budget
from kingtut.solver.dealing.picking import Difficulty, no_deal, winnable_decks


def fair_deck(
    rules: Rules,
    difficulty: Difficulty | None = None,
    budget: Budget | None = None,
    *,
    chance: Random | None = None,
) -> bytes:
    """A secret deck that the hints win. Raises NO_WINNABLE_DEAL once `budget` (30 s) is spent."""
    budget = budget or Budget(30)
    for deck in winnable_decks(rules, difficulty, budget, chance):
        if moves_to_win_by_hints(lay_out(rules, deck), budget) is not None:
            return deck
    raise no_deal("fair", difficulty)
