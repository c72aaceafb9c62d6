"""Moves the stored tokens to the game server's first key, so that the others can be retired."""

from collections import Counter

import click

from portal.database import Database
from portal.game_server import GameServer
from portal.refusal import Refusal


def command(server: GameServer, database: Database) -> click.Command:
    @click.command("reseal")
    def run() -> None:
        """Reseal every stored token under the game server's first key."""
        try:
            tally = _reseal(server, database)
        except Refusal as refusal:
            raise click.ClickException(f"{refusal} Keep the old key until this passes.") from None
        click.echo(f"Resealed: {tally['resealed']}. Opened by no key: {tally['unopened']}.")

    return run


def _reseal(server: GameServer, database: Database) -> Counter[str]:
    tally: Counter[str] = Counter()
    for table in ("games", "tournaments"):
        for row, old in database.run(f"SELECT rowid, token FROM {table}"):
            new = _under_first_key(server, old)
            tally["resealed" if new else "unopened"] += 1
            # If the player has moved meanwhile, that has resealed the game, and must stand.
            swap = f"UPDATE {table} SET token = ? WHERE rowid = ? AND token = ?"
            database.run(swap, (new or old, row, old))
    return tally


def _under_first_key(server: GameServer, token: str) -> str | None:
    """None if no key opens it. Any other failure must stop the work, or a game would be lost."""
    try:
        return str(server.call("GetGame", {"state": {"sealed": token}})["game"]["state"]["sealed"])
    except Refusal as refusal:
        if refusal.reason != "INVALID_STATE":
            raise
        return None
