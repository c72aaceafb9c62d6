"""The fast search, for games with one waste, no reserve or cells, and the usual scoring.

Start reading at `run`, then `explorer`. Each module's C types are in the .pxd file beside it,
and setup.py joins the compiled modules into `run`.

The *tableau* is the layout with its cards, and its *census* counts the cards that are still there.
The *talon* is the waste and the stock as one sequence, with a *cursor* between them. A *couple* is
two ranks that total 13. Every pruning rule says under "Holds for" which games it is exact in.

It discards a position on the general search's four grounds (`transpositions`; `supply` and
`matching`; `bounds`; `relaxation`), and when the talon must shed more pairs of its own than can fit
without crossing (`nesting`, `brackets`). `explorer` takes at once the kings that no line gains by
keeping and the pairs that have no other way to go, and treats talon cards that have no partner left
as alike.
"""
