"""Advice for a player: hints, ratings of moves and reviews."""

from kingtut.solver.known_rules import ONE_TALON, TABLES_AND_SCORING, KnownRules

# Hints and reviews reason about the rules themselves, as in "a lap costs nothing".
KNOWN_RULES = KnownRules(
    "A hint or a review",
    ONE_TALON + TABLES_AND_SCORING,
)
