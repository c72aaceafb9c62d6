"""The general search: exact, for every rule, because it makes its moves on the compiled table.

Start reading at `run`, then `explorer`. setup.py joins the modules into `run`. Every shortcut says
under "Holds for" which games it is exact in.
"""
