"""`kingtut play`: the game in a terminal, on the built-in engine or through a server."""

from kingtut.cli.play.command import add_arguments, run

__all__ = ["add_arguments", "run"]
