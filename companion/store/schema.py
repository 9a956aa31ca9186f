"""The stored format. A change to it raises VERSION and adds the step from the one before to MIGRATIONS."""

import sqlite3

APPLICATION_ID = 0x54415652  # "TAVR"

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
)
VERSION = len(MIGRATIONS)


class Damaged(Exception):
    """Stored data that cannot be trusted."""


class TooNew(Exception):
    """Stored data from a later release, which must be left alone."""


def version_of(connection: sqlite3.Connection) -> int:
    if connection.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
        raise Damaged("it is not a Tavern Companion store")
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    if version > VERSION:
        raise TooNew(f"is from a newer release (format {version}; this one reads up to {VERSION})")
    return version


def migrate(connection: sqlite3.Connection, from_version: int) -> None:
    for version, step in enumerate(MIGRATIONS[from_version:], start=from_version + 1):
        stamp = f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {version};"
        connection.executescript(f"BEGIN; {step} {stamp} COMMIT;")
