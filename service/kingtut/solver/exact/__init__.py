"""The fast search, for games with one waste, no reserve or cells, and the usual scoring.

Start reading at `run`, then `explorer`. Each module's C types are in the .pxd file beside it,
and setup.py joins the compiled modules into `run`.

The *tableau* is the layout with its cards, and its *census* counts the cards that are still there.
The *talon* is the waste and the stock as one sequence, with a *cursor* between them. A *couple* is
two ranks that total 13. Every pruning rule says under "Holds for" which games it is exact in.
"""
