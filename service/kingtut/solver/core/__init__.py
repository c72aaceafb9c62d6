"""The search itself: typed Python that Cython compiles to run without the GIL.

Each module's C types are in the .pxd file beside it. C arrays have fixed lengths, so the lists
that fill them are sized, in literals, for the largest game. Start reading at `explorer`.
"""
