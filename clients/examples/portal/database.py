"""SQLite, as the threads and workers of a web server need it."""

import sqlite3
import threading
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

PATIENCE_SECONDS = 20


class Database:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._this_thread = threading.local()

    def create(self, tables: str) -> None:
        # This connection is not kept, since a web server may fork after it.
        with closing(self._connect()) as connection:
            # With a write-ahead log, readers and the writer never wait for each other. The file
            # remembers the mode, so a worker that is refused leaves it to the one that came first.
            with suppress(sqlite3.OperationalError):
                connection.execute("PRAGMA journal_mode = WAL")
            connection.executescript(tables)

    def run(self, sql: str, values: tuple[object, ...] | Mapping[str, object] = ()) -> list[Any]:
        return self._connection.execute(sql, values).fetchall()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Everything inside is stored, or nothing. One inside another is part of the outer one."""
        if self._connection.in_transaction:
            yield
            return
        with self._connection:
            self.run("BEGIN IMMEDIATE")
            yield

    @property
    def _connection(self) -> sqlite3.Connection:
        if not hasattr(self._this_thread, "connection"):
            self._this_thread.connection = self._connect()
        connection: sqlite3.Connection = self._this_thread.connection
        return connection

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(self._path, timeout=PATIENCE_SECONDS, isolation_level=None)
        # A write does not wait for the disk. A power cut may lose the last few, but breaks nothing.
        connection.execute("PRAGMA synchronous = NORMAL")
        return connection
