"""The general search: exact, for every rule, because it makes its moves on the compiled table.

Start reading at `run`, then `explorer`. setup.py joins the modules into `run`. Every shortcut says
under "Holds for" which games it is exact in. A position is discarded when:

- another with the same cards is no worse off (`nodes`);
- the required cards cannot all find partners that they could meet (`judge`);
- a count of its cards and draws shows too many moves, or too few points (`judge`);
- it is lost, or scores too little, even if the cards outside the layout may be played in any order
  (`relaxation`).

`shortcuts` takes at once the kings that no line gains by keeping, and keeps a reserve card while
another of its rank can be played.
"""
