"""Deals that are proved winnable: random, graded and daily."""
