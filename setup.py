"""Compiles each module that has a .pxd file. With no C compiler, they run interpreted."""

import os
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

SOURCE = Path("service")
TWINS = {"native", "records"}  # Their .pxd files hold all of their C, to be inlined.

DIRECTIVES = {
    "language_level": 3,
    "annotation_typing": False,  # The annotations are for mypy; C types are in the .pxd files.
    "infer_types": True,
    "auto_pickle": False,
    "cdivision": True,
    "boundscheck": False,
    "wraparound": False,
    "initializedcheck": False,
}

extensions = cythonize(  # type: ignore[no-untyped-call]
    [
        Extension(
            ".".join(path.relative_to(SOURCE).with_suffix("").parts),
            [path.with_suffix(".py").as_posix()],
            extra_compile_args=[] if os.name == "nt" else ["-O2", "-g0"],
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
    extension.optional = True  # Set here, because cythonize drops it.

setup(ext_modules=extensions)
