"""The solver: proofs, hints, reviews and deals worth playing. Only the names here are public."""

import sys

from kingtut.solver.advice.hints import Hint, HintReason, hint
from kingtut.solver.advice.rating import CountedRating, Rating, rate_moves
from kingtut.solver.advice.reviews import Review, review
from kingtut.solver.budget import Budget
from kingtut.solver.dealing.daily import cached_daily_deck, daily_deck
from kingtut.solver.dealing.fair import fair_deck
from kingtut.solver.dealing.picking import Difficulty, winnable_deck
from kingtut.solver.dealing.rating import DealRating, rate_deal
from kingtut.solver.dealing.seeded import seeded_deck
from kingtut.solver.outcome import Goal, Solution, Verdict
from kingtut.solver.solving import COMPILED, solve

__all__ = [
    "COMPILED",
    "Budget",
    "CountedRating",
    "DealRating",
    "Difficulty",
    "Goal",
    "Hint",
    "HintReason",
    "Rating",
    "Review",
    "Solution",
    "Verdict",
    "cached_daily_deck",
    "daily_deck",
    "fair_deck",
    "hint",
    "rate_deal",
    "rate_moves",
    "review",
    "seeded_deck",
    "solve",
    "winnable_deck",
]

# A pickle names the module of each class, and those from release 1.0 name these.
for _module in ("analysis", "hints", "picking"):
    sys.modules[f"{__name__}.{_module}"] = sys.modules[__name__]
