"""One SQLite connection, whose transactions are on the disk before they return."""

import json
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any


class NotStored(Exception):
    """The disk refused, and nothing has changed."""

    def __init__(self, cause: Exception) -> None:
        name = getattr(cause, "sqlite_errorname", "")
        self.disk_full = name == "SQLITE_FULL" or getattr(cause, "errno", None) == 28
        why = "is full" if self.disk_full else "is read-only" if "READONLY" in name else f"failed ({cause})"
        super().__init__(f"That was not stored, and nothing has changed: the box's disk {why}.")


def connect(path: Path, options: str = "mode=rw") -> sqlite3.Connection:
    uri = f"{path.absolute().as_uri()}?{options}"
    return sqlite3.connect(uri, uri=True, isolation_level=None, check_same_thread=False)


class Database:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self._lock = threading.RLock()
        self.commits = 0

    def run(self, sql: str, *values: object) -> list[Any]:
        with self._lock:
            return self._connection.execute(sql, values).fetchall()

    def one(self, sql: str, *values: object) -> Any:
        """The first row, or None."""
        return next(iter(self.run(sql, *values)), None)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        with self._lock:
            try:
                self.run("BEGIN IMMEDIATE")
                yield
                self.run("COMMIT")
                self.commits += 1
            except sqlite3.Error as error:
                raise NotStored(error) from error
            finally:
                with suppress(sqlite3.Error):
                    self._connection.rollback()

    def setting(self, key: str, default: Any = None) -> Any:
        row = self.one("SELECT value FROM settings WHERE key = ?", key)
        return json.loads(row[0]) if row else default

    def put_setting(self, key: str, value: object) -> None:
        """Within a transaction."""
        self.run("INSERT OR REPLACE INTO settings VALUES (?, ?)", key, json.dumps(value))

    def save_setting(self, key: str, value: object) -> None:
        with self.transaction():
            self.put_setting(key, value)

    def close(self) -> None:
        with self._lock:
            self._connection.close()
