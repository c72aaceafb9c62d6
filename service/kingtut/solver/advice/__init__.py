"""Advice for a player: hints, ratings of moves and reviews."""
