"""The search itself: typed Python that Cython compiles to run without the GIL.

Each module's C types are in the .pxd file beside it. Start reading at `explorer`.
"""
