"""The solver: proofs, hints, reviews and deals worth playing. Only the names here are public."""

from kingtut.solver.analysis import Rating, Review, rate_moves, review
from kingtut.solver.budget import Budget
from kingtut.solver.daily import cached_daily_deck, daily_deck
from kingtut.solver.hints import Hint, HintReason, hint
from kingtut.solver.outcome import Goal, Solution, Verdict
from kingtut.solver.picking import Difficulty, winnable_deck
from kingtut.solver.search import COMPILED, solve

__all__ = [
    "COMPILED",
    "Budget",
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
    "hint",
    "rate_moves",
    "review",
    "solve",
    "winnable_deck",
]
