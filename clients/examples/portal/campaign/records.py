"""What the campaign stores. None of it is sealed, so it outlasts every rotation of keys."""

import json
from typing import NamedTuple

from portal.database import Database
from portal.game_server import Json

_TABLES = """
CREATE TABLE IF NOT EXISTS levels (
    place INTEGER PRIMARY KEY,            -- Orders the levels of a chapter.
    deal TEXT NOT NULL UNIQUE,
    seed TEXT NOT NULL,
    par INTEGER
);
CREATE TABLE IF NOT EXISTS stars (
    player TEXT NOT NULL,
    seed TEXT NOT NULL,
    stars INTEGER NOT NULL,               -- The most that any attempt has earned.
    PRIMARY KEY (player, seed)
);
CREATE TABLE IF NOT EXISTS ledger (
    player TEXT NOT NULL,
    item TEXT NOT NULL,                   -- Such as 'hint at HANDLE'. None is entered twice.
    coins INTEGER NOT NULL,               -- Below zero for a purchase.
    reply TEXT NOT NULL,                  -- What was bought, if it may be asked for again.
    PRIMARY KEY (player, item)
);
"""


class Level(NamedTuple):
    deal: str
    seed: str
    par: int | None


class Records:
    def __init__(self, database: Database) -> None:
        self._database = database
        database.create(_TABLES)

    def levels(self) -> dict[str, Level]:
        """The rated levels by their deals, in the order in which they were added."""
        rows = self._database.run("SELECT deal, seed, par FROM levels ORDER BY place")
        return {level.deal: level for level in map(Level._make, rows)}

    def add_levels(self, levels: list[Level]) -> None:
        """A level's first place and par stand, though a later release might rate it otherwise."""
        sql = "INSERT INTO levels (deal, seed, par) VALUES (?, ?, ?) ON CONFLICT DO NOTHING"
        with self._database.transaction():
            for level in levels:
                self._database.run(sql, level)

    def stars_of(self, player: str) -> dict[str, int]:
        return dict(self._database.run("SELECT seed, stars FROM stars WHERE player = ?", (player,)))

    def raise_stars(self, player: str, seed: str, stars: int) -> None:
        sql = """INSERT INTO stars VALUES (?, ?, ?)
                 ON CONFLICT DO UPDATE SET stars = max(stars, excluded.stars)"""
        self._database.run(sql, (player, seed, stars))

    def balance(self, player: str) -> int:
        sql = "SELECT total(coins) FROM ledger WHERE player = ?"
        return int(self._database.run(sql, (player,))[0][0])

    def enter(self, player: str, item: str, coins: int, reply: Json | None = None) -> None:
        """Add a line to the player's ledger, unless it has one for that item."""
        sql = "INSERT INTO ledger VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING"
        self._database.run(sql, (player, item, coins, json.dumps(reply)))

    def bought(self, player: str, item: str) -> Json | None:
        sql = "SELECT reply FROM ledger WHERE player = ? AND item = ?"
        rows = self._database.run(sql, (player, item))
        return json.loads(rows[0][0]) if rows else None
