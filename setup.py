"""Compiles each module that has a .pxd file. With no C compiler, they run interpreted.

With BOUNDS_CHECKS=1 in the environment, a bad index stops the program. See `make test-bounds`.
"""

import os
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

SOURCE = Path("service")
TWINS = {"capacity", "native", "records"}  # Their .pxd files hold all of their C, to be inlined.

CHECKED = os.environ.get("BOUNDS_CHECKS") == "1"
# Cython's own checks cover only Python's sequences. The sanitizers cover C arrays and pointers.
SANITIZERS = ["-fsanitize=address,bounds,shift", "-fno-sanitize-recover=all"]
FLAGS = ["-O1", *SANITIZERS] if CHECKED else ["-O3", "-g0"]

DIRECTIVES = {
    "language_level": 3,
    "annotation_typing": False,  # The annotations are for mypy; C types are in the .pxd files.
    "infer_types": True,
    "auto_pickle": False,
    "cdivision": True,
    "boundscheck": CHECKED,
    "wraparound": False,
    "initializedcheck": False,
}

extensions = cythonize(  # type: ignore[no-untyped-call]
    [
        Extension(
            ".".join(path.relative_to(SOURCE).with_suffix("").parts),
            [path.with_suffix(".py").as_posix()],
            extra_compile_args=[] if os.name == "nt" else FLAGS,
            extra_link_args=SANITIZERS if CHECKED else [],
        )
        for path in sorted(SOURCE.rglob("*.pxd"))
        if path.stem not in TWINS
    ],
    compiler_directives=DIRECTIVES,
    include_path=[str(SOURCE)],
    build_dir="build",
    quiet=True,
)
for extension in extensions:
    extension.optional = not CHECKED  # Set here, because cythonize drops it.

setup(ext_modules=extensions)
