"""The progress bar of the commands that work through a range of deals."""

import sys
from collections.abc import Iterable, Iterator
from typing import TypeVar

from rich.console import Console
from rich.progress import Progress

_Result = TypeVar("_Result")


def with_progress(results: Iterable[_Result], label: str, numbers: range) -> Iterator[_Result]:
    """The result of each deal, counted on standard error if that is a terminal."""
    errors = Console(stderr=True, soft_wrap=True)
    # Rich prints redirected output above the bar, on standard error. A file or a pipe must keep it.
    is_on_screen = bool(sys.stdout and sys.stdout.isatty())
    with Progress(
        console=errors, transient=True, redirect_stdout=is_on_screen, disable=not errors.is_terminal
    ) as progress:
        yield from progress.track(results, numbers.stop - numbers.start, description=label)
