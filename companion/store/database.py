"""One SQLite connection, whose transactions are on the disk before they return."""

import errno
import json
import sqlite3
import threading
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from companion.store.schema import Damaged

# A plain SQLITE_ERROR from our own statements means that a table is missing or garbled.
_DAMAGE = (
    "SQLITE_CORRUPT",
    "SQLITE_NOTADB",
    "SQLITE_ERROR",
    "SQLITE_IOERR_READ",
    "SQLITE_IOERR_SHORT_READ",
    "SQLITE_IOERR_CORRUPTFS",
)


class NotStored(Exception):
    """A change could not be written, and nothing has changed."""

    def __init__(self, cause: Exception) -> None:
        name, number = getattr(cause, "sqlite_errorname", ""), getattr(cause, "errno", None)
        # A full disk first shows itself when the index of the write-ahead log cannot grow.
        self.disk_full = name in ("SQLITE_FULL", "SQLITE_IOERR_SHMSIZE") or number == errno.ENOSPC
        if isinstance(cause, Damaged):
            why = f"the store is damaged ({cause}). Note the scores, then restart the box"
        elif self.disk_full:
            why = "the box's disk is full"
        elif "READONLY" in name or number in (errno.EROFS, errno.EACCES):
            why = "the box's disk is read-only"
        else:
            why = f"the box's disk failed ({cause})"
        self.why = why
        super().__init__(f"That was not stored, and nothing has changed: {why}.")


@contextmanager
def telling_damage_apart() -> Iterator[None]:
    """Turns SQLite's errors into Damaged where the data is at fault, and NotStored where the disk is."""
    try:
        yield
    except UnicodeDecodeError:
        raise Damaged("it holds garbled text") from None
    except sqlite3.Error as error:
        name = getattr(error, "sqlite_errorname", "")
        if name.startswith(_DAMAGE) or str(error).startswith("Could not decode"):
            raise Damaged(str(error)[:80]) from error
        raise NotStored(error) from error


def connect(path: Path, options: str = "mode=rw") -> sqlite3.Connection:
    """A connection whose SQL has the `checksum` function that `seals` uses."""
    uri = f"{path.absolute().as_uri()}?{options}"
    connection = sqlite3.connect(uri, uri=True, isolation_level=None, check_same_thread=False)
    connection.create_function("checksum", -1, lambda *row: zlib.crc32(repr(row).encode()))
    return connection


class Database:
    """Any thread may read. Its methods raise Damaged or NotStored, and never SQLite's own errors."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self.lock = threading.RLock()  # hold it to read several things as they were at one moment
        self.commits = 0
        self.waiting: NotStored | None = None  # why the store could not yet be opened for writing

    def run(self, sql: str, *values: object) -> list[Any]:
        with self.lock, telling_damage_apart():
            return self._connection.execute(sql, values).fetchall()

    def one(self, sql: str, *values: object) -> Any:
        """The first row, or None."""
        return next(iter(self.run(sql, *values)), None)

    def require_whole(self) -> None:
        """Raises NotStored if a restart would not find what is committed. See `LiveDatabase`."""

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Raises NotStored, whatever kept it from being written."""
        with self.lock:
            try:
                self.run("BEGIN IMMEDIATE")
                yield
                self.run("COMMIT")
                self.commits += 1
            except Damaged as damage:
                raise NotStored(damage) from damage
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
        with self.lock:
            self._connection.close()
