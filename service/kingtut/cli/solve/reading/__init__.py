"""Reading games from a file, by the grammar in docs/solve.md.

Start at `files`. It hands JSON to `json_games`, and takes the rest through three steps: `lines`
finds the labels and cards of each line, `grouping` finds the lines of each game, and `assembly`
makes a position of them. Whatever could be read in two ways is refused.
"""
