"""The stored format. A change to it adds a step to MIGRATIONS, and to `upgrade` what SQL cannot do.

A new table is named in `seals.TABLES` too, and in `restoring` if a backup replaces it.
"""

import sqlite3
from contextlib import closing
from functools import cache

APPLICATION_ID = 0x54415652  # "TAVR"
# Without its spacing, which after an ALTER is up to the version of SQLite.
_SHAPE = "SELECT type, name, replace(replace(sql, ' ', ''), char(10), '') FROM sqlite_master"

MIGRATIONS = (
    """
    CREATE TABLE position (seq INTEGER NOT NULL, head INTEGER) STRICT;
    INSERT INTO position VALUES (0, NULL);
    CREATE TABLE nights (id INTEGER PRIMARY KEY AUTOINCREMENT, date TEXT) STRICT;
    CREATE TABLE log (
        seq INTEGER PRIMARY KEY,
        night INTEGER NOT NULL,
        game INTEGER NOT NULL,
        parent INTEGER,
        undoes INTEGER,
        command_id TEXT,
        version INTEGER NOT NULL,
        body TEXT NOT NULL,
        crc INTEGER NOT NULL
    ) STRICT;
    CREATE INDEX log_by_night ON log (night);
    CREATE UNIQUE INDEX log_by_command_id ON log (command_id) WHERE command_id IS NOT NULL;
    CREATE TABLE tallies (
        book INTEGER NOT NULL,
        kind TEXT NOT NULL,
        person TEXT NOT NULL,
        unit TEXT NOT NULL,
        name TEXT NOT NULL,
        label TEXT NOT NULL,
        amount INTEGER NOT NULL,
        PRIMARY KEY (book, kind, person, unit)
    ) STRICT, WITHOUT ROWID;
    CREATE TABLE payments (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        seq INTEGER NOT NULL,
        date TEXT,
        payer TEXT NOT NULL,
        payee TEXT NOT NULL,
        unit TEXT NOT NULL,
        amount INTEGER NOT NULL,
        who TEXT NOT NULL
    ) STRICT;
    CREATE TABLE readings (
        challenge INTEGER PRIMARY KEY,
        night INTEGER NOT NULL,
        sure INTEGER NOT NULL,
        seen TEXT NOT NULL,
        settled TEXT NOT NULL,
        picture TEXT
    ) STRICT;
    CREATE INDEX readings_by_night ON readings (night);
    CREATE TABLE phones (id TEXT PRIMARY KEY, number INTEGER NOT NULL, role TEXT NOT NULL, seat TEXT) STRICT;
    CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;
    """,
    """
    CREATE TABLE people (
        id TEXT PRIMARY KEY,
        name TEXT NOT NULL,
        key TEXT UNIQUE,
        same_as TEXT NOT NULL,
        first_night INTEGER,
        first_game INTEGER
    ) STRICT;
    CREATE INDEX people_by_same_as ON people (same_as);
    CREATE TABLE people_changes (
        seq INTEGER NOT NULL,
        person TEXT NOT NULL,
        before TEXT NOT NULL,
        after TEXT NOT NULL
    ) STRICT;
    CREATE INDEX people_changes_by_seq ON people_changes (seq);
    CREATE TEMP TABLE old_tallies AS SELECT * FROM tallies;
    DROP TABLE tallies;
    CREATE TABLE tallies (
        book INTEGER NOT NULL,
        kind TEXT NOT NULL,
        person TEXT NOT NULL,
        unit TEXT NOT NULL,
        label TEXT NOT NULL,
        amount INTEGER NOT NULL,
        PRIMARY KEY (book, kind, person, unit)
    ) STRICT, WITHOUT ROWID;
    CREATE TEMP TABLE old_readings AS SELECT * FROM readings;
    DROP TABLE readings;
    CREATE TABLE readings (
        seq INTEGER PRIMARY KEY,
        challenge INTEGER NOT NULL,
        night INTEGER NOT NULL,
        sure INTEGER NOT NULL,
        seen TEXT NOT NULL,
        settled TEXT NOT NULL,
        picture TEXT,
        undone INTEGER NOT NULL
    ) STRICT;
    CREATE INDEX readings_by_challenge ON readings (challenge);
    CREATE TEMP TABLE old_phones AS SELECT * FROM phones;
    DROP TABLE phones;
    CREATE TABLE phones (
        id TEXT PRIMARY KEY,
        number INTEGER NOT NULL,
        role TEXT NOT NULL,
        person TEXT,
        scorekeeper INTEGER NOT NULL
    ) STRICT;
    """,
    """
    ALTER TABLE people ADD COLUMN merged_into TEXT;
    UPDATE people SET merged_into = same_as;
    CREATE TABLE unit_merges (key TEXT PRIMARY KEY, name TEXT NOT NULL, counts_as TEXT NOT NULL) STRICT;
    CREATE TABLE plans (unit TEXT PRIMARY KEY, since INTEGER NOT NULL, dues TEXT NOT NULL) STRICT;
    CREATE TABLE seals (
        name TEXT PRIMARY KEY,
        seal INTEGER NOT NULL,
        changes INTEGER NOT NULL
    ) STRICT, WITHOUT ROWID;
    """,
)
VERSION = len(MIGRATIONS)
FIRST_SEALED = 3


class Damaged(Exception):
    """Stored data that cannot be trusted."""


class TooNew(Exception):
    """Stored data from a later release, which must be left alone."""


def version_of(connection: sqlite3.Connection) -> int:
    """The format of a store. Raises Damaged or TooNew."""
    if connection.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
        raise Damaged("it is not a Tavern Companion store")
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    if version > VERSION:
        raise TooNew(f"is from a newer release (format {version}; this one reads up to {VERSION})")
    if version < 1:
        raise Damaged("it names no format")
    return version


def has_our_tables(connection: sqlite3.Connection, and_no_more: bool = False) -> bool:
    """Whether it has the tables of its format. With `and_no_more`, no trigger or view besides."""
    found, ours = set(connection.execute(_SHAPE)), _shape_of(version_of(connection))
    return found == ours if and_no_more else found >= ours


@cache
def _shape_of(version: int) -> set[tuple[str, ...]]:
    with closing(sqlite3.connect(":memory:")) as ours:
        ours.executescript("".join(MIGRATIONS[:version]))
        return set(ours.execute(_SHAPE))
