"""Whole games played quickly, for grading deals and measuring win rates."""
