"""`kingtut solve`: a verdict on each deal of a file or a range, and the moves that win it."""

from kingtut.cli.solve.command import add_arguments, run

__all__ = ["add_arguments", "run"]
