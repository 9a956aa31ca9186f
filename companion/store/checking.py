"""Reads a store's file without changing it, and says whether it is whole."""

import os
import sqlite3
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path

from companion.games.core.names import name_key
from companion.store import schema, seals
from companion.store.database import Database, connect, telling_damage_apart
from companion.store.log import Log
from companion.store.progress import Progress
from companion.store.schema import Damaged

_EVERYONE_NAMED = """
    SELECT person FROM tallies UNION SELECT payer FROM payments UNION SELECT payee FROM payments
    UNION SELECT same_as FROM people UNION SELECT person FROM phones WHERE person IS NOT NULL
"""
_WITHOUT_LOCKS = {"nt": "win32-none", "posix": "unix-none"}[os.name]  # SQLite's names for one thing
_FILE_VERSIONS = slice(18, 20)  # of SQLite's header. A garbled one would pass for a read-only disk.


def reading(path: Path, in_use: bool = False) -> sqlite3.Connection:
    """A read-only connection. Raises Damaged, TooNew or NotStored.

    Unless a table has the file `in_use`, it makes no file and takes no lock, so it works on a full or
    read-only disk. Closing such a connection would drop the locks of any other in this process.
    """
    if not _size(path):
        raise Damaged("it is empty" if path.exists() else "it is missing")
    if not in_use and not _has_a_header_for_writing(path):
        raise Damaged("its header is garbled")
    alone = f"mode=ro&vfs={_WITHOUT_LOCKS}" if _size(Path(f"{path}-wal")) else "immutable=1"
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


def checked(path: Path, thorough: bool, in_use: bool = False) -> Progress:
    """How far a file that is fit to play on has got. Raises Damaged, TooNew or NotStored.

    The round in play, the totals, the payments and the people are always checked. `thorough` adds every page
    and every move.
    """
    with closing(reading(path, in_use)) as connection, telling_damage_apart():
        db = Database(connection)
        db.run("BEGIN")  # all is read as it was at one moment
        if not schema.has_our_tables(connection):
            raise Damaged("its tables are not those of a store")
        version = schema.version_of(connection)
        if thorough:
            _check_through(db, version)
        if (head := Log(db).position()[1]) is not None:
            Log(db).round_up_to(head)
        if version >= schema.FIRST_SEALED:
            seals.check(db, thorough)
        return Progress.of(db)


def _check_through(db: Database, version: int) -> None:
    if db.one("PRAGMA integrity_check(1)")[0] != "ok":
        raise Damaged("its pages do not fit together")
    Log(db).check_every_row()
    if db.one("SELECT 1 FROM settings WHERE NOT json_valid(value)"):
        raise Damaged("its settings are garbled")
    money: Counter[tuple[int, str, str]] = Counter()
    sums = "SELECT book, kind, label, sum(amount) FROM tallies WHERE unit != '' GROUP BY 1, 2, 3"
    for book, kind, label, amount in db.run(sums):
        money[book, kind, name_key(str(label))] += amount or 0
    if any(money.values()):
        raise Damaged("its winnings and losses do not cancel")
    if version > 1 and db.one(f"{_EVERYONE_NAMED} EXCEPT SELECT id FROM people"):
        raise Damaged("it holds something of a person who is missing")


def _has_a_header_for_writing(path: Path) -> bool:
    with suppress(OSError), path.open("rb") as file:
        return file.read(_FILE_VERSIONS.stop)[_FILE_VERSIONS] in (b"\1\1", b"\2\2")
    return True  # SQLite will say why it cannot be read


def _size(path: Path) -> int:
    return path.stat().st_size if path.is_file() else 0
