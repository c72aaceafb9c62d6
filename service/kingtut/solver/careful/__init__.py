"""The careful player, who weighs each move by learned weights and sees only what a person sees.

Hints try their guesses on it, and with slips it measures the ease of a deal. It is compiled as one
module, `player`. `scripts/learn_weights.py` writes `weights.json`.
"""
