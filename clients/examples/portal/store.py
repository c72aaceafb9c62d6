"""Games and leaderboards in SQLite."""

import json
from pathlib import Path
from typing import NamedTuple

from portal.database import Database
from portal.game_server import Json

_TABLES = """
CREATE TABLE IF NOT EXISTS games (
    id TEXT NOT NULL UNIQUE,
    mode TEXT NOT NULL,                   -- 'daily', 'ranked', 'tournament' or 'campaign'
    day TEXT NOT NULL,                    -- The round's name, or a level's deal.
    player TEXT NOT NULL,
    token TEXT NOT NULL,
    turn INTEGER NOT NULL DEFAULT 0,      -- The moves and extensions made through the portal.
    last_move TEXT NOT NULL DEFAULT '',   -- Kept with its reply, in case that is lost.
    last_reply TEXT NOT NULL DEFAULT '',
    score INTEGER,                        -- Both NULL until a win goes on a leaderboard.
    move_count INTEGER,
    PRIMARY KEY (mode, day, player)
);
CREATE TABLE IF NOT EXISTS moves (
    id TEXT NOT NULL REFERENCES games (id),
    turn INTEGER NOT NULL,
    move TEXT NOT NULL,
    seconds REAL NOT NULL,                -- Since the start of the round, if there is one.
    PRIMARY KEY (id, turn)
);
CREATE TABLE IF NOT EXISTS tournaments (
    name TEXT PRIMARY KEY,
    token TEXT NOT NULL,                  -- Never played: each player gets a copy.
    par INTEGER                           -- NULL until it is asked for, after the close.
);
CREATE TABLE IF NOT EXISTS debriefs (
    subject TEXT PRIMARY KEY,             -- A game's handle, or a tournament's name for onlookers.
    sentences TEXT NOT NULL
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

    @property
    def handle(self) -> str:
        """What the browser gets in place of the token, if the portal keeps that."""
        return f"{self.id}.{self.turn}"

    @property
    def latest(self) -> Json:
        """The game after the last turn taken through the portal; empty if there was none."""
        return json.loads(self.last_reply)["game"] if self.last_reply else {}

    @property
    def status(self) -> str:
        if self.score is not None:
            return "STATUS_WON"
        return str(self.latest.get("status", "STATUS_PLAYING"))

    @property
    def is_over(self) -> bool:
        """A stuck game is over too, since one that the portal keeps has no undo."""
        return self.status != "STATUS_PLAYING"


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
        self.database = Database(path)
        self.database.create(_TABLES)

    def game_of(self, mode: str, day: str, player: str) -> Game | None:
        sql = "SELECT * FROM games WHERE mode = ? AND day = ? AND player = ?"
        return next(map(Game._make, self.database.run(sql, (mode, day, player))), None)

    def game_with_handle(self, handle: str, player: str) -> Game | None:
        game_id = handle.partition(".")[0]
        sql = "SELECT * FROM games WHERE id = ? AND player = ?"
        return next(map(Game._make, self.database.run(sql, (game_id, player))), None)

    def add(self, game: Game) -> Game:
        """The player's game of that round: this one, unless another came first."""
        sql = """INSERT INTO games (id, mode, day, player, token)
                 VALUES (:id, :mode, :day, :player, :token)
                 ON CONFLICT DO UPDATE SET id = id RETURNING *"""
        return Game._make(self.database.run(sql, game._asdict())[0])

    def forget(self, game: Game) -> None:
        with self.database.transaction():
            self.database.run("DELETE FROM moves WHERE id = ?", (game.id,))
            self.database.run("DELETE FROM games WHERE id = ?", (game.id,))

    def record_win(self, game_id: str, score: int, move_count: int) -> bool:
        """False if the game already has another result. The first stands."""
        sql = """UPDATE games SET score = :score, move_count = :moves
                 WHERE id = :id AND (score IS NULL OR (score, move_count) = (:score, :moves))
                 RETURNING id"""
        return bool(self.database.run(sql, {"id": game_id, "score": score, "moves": move_count}))

    def advance(self, game: Game, seconds: float = 0) -> bool:
        """Compare and swap: store the game only if the stored one is exactly one turn behind."""
        swap = """UPDATE games SET token = :token, turn = :turn, last_move = :last_move,
                      last_reply = :last_reply, score = :score, move_count = :move_count
                  WHERE id = :id AND turn = :turn - 1 RETURNING id"""
        with self.database.transaction():
            if not self.database.run(swap, game._asdict()):
                return False
            move = (game.id, game.turn, game.last_move, seconds)
            self.database.run("INSERT INTO moves VALUES (?, ?, ?, ?)", move)
        return True

    def moves_of(self, game: Game) -> list[Json]:
        rows = self.database.run("SELECT move FROM moves WHERE id = ? ORDER BY turn", (game.id,))
        return [json.loads(move) for (move,) in rows]

    def leaderboard(self, mode: str, day: str) -> list[Entry]:
        best_first = "seconds" if mode == "tournament" else "score DESC"
        sql = f"""SELECT player, score, move_count, seconds
                  FROM games LEFT JOIN moves USING (id, turn)
                  WHERE mode = ? AND day = ? AND score IS NOT NULL
                  ORDER BY {best_first}, move_count, player LIMIT 100"""
        return list(map(Entry._make, self.database.run(sql, (mode, day))))

    def tournament(self, name: str) -> Tournament | None:
        rows = self.database.run("SELECT * FROM tournaments WHERE name = ?", (name,))
        return next(map(Tournament._make, rows), None)

    def keep(self, tournament: Tournament) -> Tournament:
        """The tournament as stored. Its first deal stands, and so does its first par."""
        sql = """INSERT INTO tournaments VALUES (:name, :token, :par)
                 ON CONFLICT DO UPDATE SET par = coalesce(par, :par) RETURNING *"""
        return Tournament._make(self.database.run(sql, tournament._asdict())[0])

    def debrief(self, subject: str) -> list[str] | None:
        rows = self.database.run("SELECT sentences FROM debriefs WHERE subject = ?", (subject,))
        return json.loads(rows[0][0]) if rows else None

    def keep_debrief(self, subject: str, sentences: list[str]) -> None:
        sql = "INSERT INTO debriefs VALUES (?, ?) ON CONFLICT DO NOTHING"
        self.database.run(sql, (subject, json.dumps(sentences)))
