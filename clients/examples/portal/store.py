"""Games and leaderboards in SQLite."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

_TABLES = """
CREATE TABLE IF NOT EXISTS games (
    id TEXT NOT NULL UNIQUE,
    mode TEXT NOT NULL,                   -- 'daily', 'ranked' or 'tournament'
    day TEXT NOT NULL,                    -- The round's name. A tournament's has the time too.
    player TEXT NOT NULL,
    token TEXT NOT NULL,
    turn INTEGER NOT NULL DEFAULT 0,      -- The moves made through the portal.
    last_move TEXT NOT NULL DEFAULT '',   -- Kept with its reply, in case that is lost.
    last_reply TEXT NOT NULL DEFAULT '',
    score INTEGER,                        -- Both NULL until the game is won.
    move_count INTEGER,
    PRIMARY KEY (mode, day, player)
);
CREATE TABLE IF NOT EXISTS moves (
    id TEXT NOT NULL REFERENCES games (id),
    turn INTEGER NOT NULL,
    move TEXT NOT NULL,
    seconds REAL NOT NULL,                -- Since the start of the round.
    PRIMARY KEY (id, turn)
);
CREATE TABLE IF NOT EXISTS tournaments (
    name TEXT PRIMARY KEY,
    token TEXT NOT NULL,                  -- Never played: each player gets a copy.
    par INTEGER                           -- NULL until it is asked for, after the close.
);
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


class Tournament(NamedTuple):
    name: str
    token: str
    par: int | None = None


class Entry(NamedTuple):
    player: str
    score: int
    move_count: int
    seconds: float | None


class Store:
    def __init__(self, path: Path) -> None:
        self._path = path
        with self._transaction() as database:
            database.executescript(_TABLES)

    def game_of(self, mode: str, day: str, player: str) -> Game | None:
        sql = "SELECT * FROM games WHERE mode = ? AND day = ? AND player = ?"
        return next(map(Game._make, self._run(sql, (mode, day, player))), None)

    def kept_game(self, game_id: str, player: str) -> Game | None:
        """A game whose token stays in the portal."""
        sql = "SELECT * FROM games WHERE mode != 'daily' AND id = ? AND player = ?"
        return next(map(Game._make, self._run(sql, (game_id, player))), None)

    def add(self, game: Game) -> Game:
        """The player's game of that round: this one, unless another came first."""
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

    def advance(self, game: Game, seconds: float) -> bool:
        """Compare and swap: store the game only if the stored one is exactly one turn behind."""
        swap = """UPDATE games SET token = :token, turn = :turn, last_move = :last_move,
                      last_reply = :last_reply, score = :score, move_count = :move_count
                  WHERE id = :id AND turn = :turn - 1"""
        with self._transaction() as database:
            if not database.execute(swap, game._asdict()).rowcount:
                return False
            move = (game.id, game.turn, game.last_move, seconds)
            database.execute("INSERT INTO moves VALUES (?, ?, ?, ?)", move)
        return True

    def moves_of(self, game: Game) -> list[dict[str, Any]]:
        rows = self._run("SELECT move FROM moves WHERE id = ? ORDER BY turn", (game.id,))
        return [json.loads(move) for (move,) in rows]

    def leaderboard(self, mode: str, day: str) -> list[Entry]:
        best_first = "seconds" if mode == "tournament" else "score DESC"
        sql = f"""SELECT player, score, move_count, seconds
                  FROM games LEFT JOIN moves USING (id, turn)
                  WHERE mode = ? AND day = ? AND score IS NOT NULL
                  ORDER BY {best_first}, move_count, player LIMIT 100"""
        return list(map(Entry._make, self._run(sql, (mode, day))))

    def tournament(self, name: str) -> Tournament | None:
        rows = self._run("SELECT * FROM tournaments WHERE name = ?", (name,))
        return next(map(Tournament._make, rows), None)

    def keep(self, tournament: Tournament) -> Tournament:
        """The tournament as stored. Its first deal stands, and so does its first par."""
        sql = """INSERT INTO tournaments VALUES (:name, :token, :par)
                 ON CONFLICT DO UPDATE SET par = coalesce(par, :par) RETURNING *"""
        return Tournament._make(self._run(sql, tournament._asdict())[0])

    def _run(self, sql: str, values: tuple[str, ...] | dict[str, Any]) -> list[Any]:
        with self._transaction() as database:
            return database.execute(sql, values).fetchall()

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with closing(sqlite3.connect(self._path)) as connection, connection:
            yield connection
