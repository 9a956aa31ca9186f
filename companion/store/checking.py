"""Reads a store's file without changing it, and says whether it is whole."""

import sqlite3
from collections import Counter
from contextlib import closing
from pathlib import Path

from companion.games.core.names import name_key
from companion.store import schema
from companion.store.database import Database, connect, telling_damage_apart
from companion.store.log import Log
from companion.store.schema import Damaged


def reading(path: Path, in_use: bool = False) -> sqlite3.Connection:
    """A read-only connection. Raises Damaged, TooNew or NotStored.

    Unless a table has the file `in_use`, it makes no file and takes no lock, so it works on a full or
    read-only disk. Closing such a connection would drop the locks of any other in this process.
    """
    if not _size(path):
        raise Damaged("it is empty" if path.exists() else "it is missing")
    alone = "mode=ro&vfs=unix-none" if _size(Path(f"{path}-wal")) else "immutable=1"
    with telling_damage_apart():
        connection = connect(path, "mode=ro" if in_use else alone)
        try:
            if not in_use:
                connection.execute("PRAGMA locking_mode = EXCLUSIVE")  # keeps the log's index in memory
            schema.version_of(connection)
        except Exception:
            connection.close()
            raise
    return connection


def seems_in_use(path: Path) -> bool:
    """A table that has the file open keeps the index of its write-ahead log beside it."""
    return _size(Path(f"{path}-shm")) > 0


def checked_seq(path: Path, thorough: bool, in_use: bool = False) -> int:
    """The last seq in a file that is fit to play on. Raises Damaged, TooNew or NotStored.

    The round in play is always checked. `thorough` adds every page, every move's checksum and the totals.
    """
    with closing(reading(path, in_use)) as connection:
        db = Database(connection)
        if thorough:
            _check_through(db)
        seq, head = Log(db).position()
        if head is not None:
            Log(db).round_up_to(head)
        return seq


def _check_through(db: Database) -> None:
    if db.one("PRAGMA integrity_check(1)")[0] != "ok":
        raise Damaged("its pages do not fit together")
    Log(db).check_every_row()
    if db.one("SELECT 1 FROM settings WHERE NOT json_valid(value)"):
        raise Damaged("its settings are garbled")
    money: Counter[tuple[int, str, str]] = Counter()
    sums = "SELECT book, kind, unit, sum(amount) FROM tallies WHERE kind IN ('owed', 'paid') GROUP BY 1, 2, 3"
    for book, kind, unit, amount in db.run(sums):
        money[book, kind, name_key(unit)] += amount
    if any(money.values()):
        raise Damaged("its winnings and losses do not cancel")


def _size(path: Path) -> int:
    return path.stat().st_size if path.is_file() else 0
