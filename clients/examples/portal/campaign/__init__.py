"""A campaign: levels from one file, a map, stars, and coins for hints and for more moves."""
