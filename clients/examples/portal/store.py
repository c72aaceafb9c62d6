"""Games and leaderboards in SQLite. Each write is one statement, and so is atomic."""

import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple

_TABLE = """
CREATE TABLE IF NOT EXISTS games (
    id TEXT NOT NULL UNIQUE,
    mode TEXT NOT NULL,                   -- 'daily' or 'ranked'
    day TEXT NOT NULL,
    player TEXT NOT NULL,
    token TEXT NOT NULL,
    turn INTEGER NOT NULL DEFAULT 0,      -- Ranked: the moves made.
    last_move TEXT NOT NULL DEFAULT '',   -- Ranked: kept with its reply, in case that is lost.
    last_reply TEXT NOT NULL DEFAULT '',
    score INTEGER,                        -- Both NULL until the game is won.
    move_count INTEGER,
    PRIMARY KEY (mode, day, player)
)
"""


class Game(NamedTuple):
    id: str
    mode: str
    day: str
    player: str
    token: str
    turn: int = 0
    last_move: str = ""
    last_reply: str = ""
    score: int | None = None
    move_count: int | None = None


class Store:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._run(_TABLE)

    def game_of(self, mode: str, day: str, player: str) -> Game | None:
        sql = "SELECT * FROM games WHERE mode = ? AND day = ? AND player = ?"
        return next(map(Game._make, self._run(sql, (mode, day, player))), None)

    def ranked_game(self, game_id: str, player: str) -> Game | None:
        sql = "SELECT * FROM games WHERE mode = 'ranked' AND id = ? AND player = ?"
        return next(map(Game._make, self._run(sql, (game_id, player))), None)

    def add(self, game: Game) -> Game:
        """The player's game of that day: this one, unless another came first."""
        sql = """INSERT INTO games (id, mode, day, player, token)
                 VALUES (:id, :mode, :day, :player, :token)
                 ON CONFLICT DO UPDATE SET id = id RETURNING *"""
        return Game._make(self._run(sql, game._asdict())[0])

    def record_win(self, game_id: str, score: int, move_count: int) -> bool:
        """False if the game already has another result. The first stands."""
        sql = """UPDATE games SET score = :score, move_count = :moves
                 WHERE id = :id AND (score IS NULL OR (score, move_count) = (:score, :moves))
                 RETURNING id"""
        return bool(self._run(sql, {"id": game_id, "score": score, "moves": move_count}))

    def advance(self, game: Game) -> bool:
        """Compare and swap: store the game only if the stored one is exactly one turn behind."""
        sql = """UPDATE games SET token = :token, turn = :turn, last_move = :last_move,
                                  last_reply = :last_reply, score = :score, move_count = :move_count
                 WHERE id = :id AND turn = :turn - 1 RETURNING id"""
        return bool(self._run(sql, game._asdict()))

    def leaderboard(self, mode: str, day: str) -> list[tuple[str, int, int]]:
        sql = """SELECT player, score, move_count FROM games
                 WHERE mode = ? AND day = ? AND score IS NOT NULL
                 ORDER BY score DESC, move_count, player LIMIT 100"""
        return self._run(sql, (mode, day))

    def _run(self, sql: str, values: tuple[str, ...] | dict[str, Any] = ()) -> list[Any]:
        with closing(sqlite3.connect(self._path)) as connection, connection:
            return connection.execute(sql, values).fetchall()
