"""Compiles each module that has a .pxd file. With no C compiler, they run interpreted.

With BOUNDS_CHECKS=1 in the environment, a bad index stops the program. See `make test-bounds`.
"""

import os
import re
from pathlib import Path

from Cython.Build import cythonize
from Cython.Compiler import Options
from setuptools import Extension, setup

SOURCE = Path("service")
JOINED = Path("build/joined")
# The rest of each one's folder is compiled into these modules.
JOINED_MODULES = [
    Path("kingtut/solver/exact/run"),
    Path("kingtut/solver/general/run"),
    Path("kingtut/solver/careful/player"),
]
# The .pxd files of these hold all of their C, to be inlined.
HEADERS_ONLY = {
    "native",
    "hashes",
    "masks",
    "sequences",
    "tallies",
    "capacity",
    "records",
    "states",
    "traits",
}

CHECKED = os.environ.get("BOUNDS_CHECKS") == "1"
# Cython's own checks cover only Python's sequences. The sanitizers cover C arrays and pointers.
SANITIZERS = ["-fsanitize=address,bounds,shift", "-fno-sanitize-recover=all"]
FLAGS = ["-O1", "-g1", *SANITIZERS] if CHECKED else ["-O3", "-g0"]
# Cython only warns of an index such as -1, which compiled code would read out of bounds.
Options.warning_errors = CHECKED

DIRECTIVES = {
    "language_level": 3,
    "annotation_typing": False,  # The annotations are for mypy; C types are in the .pxd files.
    "infer_types": True,
    "auto_pickle": False,
    "binding": False,
    "cdivision": True,
    "boundscheck": CHECKED,
    "wraparound": False,
    "initializedcheck": False,
}


def join(modules: list[Path], suffix: str) -> str:
    """One source for these modules, so that the C compiler can inline the calls between them."""
    names = "|".join(".".join(module.parts) for module in modules)
    texts = []
    for module in modules:
        text = (SOURCE / module).with_suffix(suffix).read_text("utf-8")
        text = re.sub(rf"^from ({names}) c?import .*\n", "", text, flags=re.MULTILINE)
        # Two modules may each have a private constant of the same name.
        texts.append(re.sub(r"\b_[A-Z][A-Z_]+\b", rf"\g<0>_{module.name}", text))
    return "\n".join(texts)


def extension(root: Path, module: Path) -> Extension:
    return Extension(
        ".".join(module.parts),
        [(root / module).with_suffix(".py").as_posix()],
        extra_compile_args=[] if os.name == "nt" else FLAGS,
        extra_link_args=SANITIZERS if CHECKED else [],
    )


headers = [path for path in sorted(SOURCE.rglob("*.pxd")) if path.stem not in HEADERS_ONLY]
modules = [path.relative_to(SOURCE).with_suffix("") for path in headers]
folders = [joined.parent for joined in JOINED_MODULES]
others = [module for module in modules if module.parent not in folders]

for joined in JOINED_MODULES:
    (JOINED / joined.parent).mkdir(parents=True, exist_ok=True)
    for package in joined.parents[:-1]:
        (JOINED / package / "__init__.py").touch()  # Or Cython would read the .pxd file in SOURCE.
    parts = [module for module in modules if module.parent == joined.parent]
    for suffix in (".py", ".pxd"):
        (JOINED / joined).with_suffix(suffix).write_text(join(parts, suffix), "utf-8")

extensions = cythonize(  # type: ignore[no-untyped-call]
    [extension(JOINED, module) for module in JOINED_MODULES]
    + [extension(SOURCE, module) for module in others],
    compiler_directives=DIRECTIVES,
    include_path=[str(JOINED), str(SOURCE)],
    build_dir="build",
    cache=os.environ.get("CYTHON_CACHE_DIR"),
    quiet=True,
)
for each in extensions:
    each.optional = not CHECKED  # Set here, because cythonize drops it.

setup(ext_modules=extensions, options={"build_ext": {"parallel": str(os.cpu_count() or 1)}})
