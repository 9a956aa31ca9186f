"""Brings a store of an earlier format up to today's in one transaction, so a power cut leaves either."""

import sqlite3
from contextlib import suppress

from companion.store import schema
from companion.store.database import Database, telling_damage_apart
from companion.store.format_1 import give_people_identities

_AFTER_THE_SQL = {2: give_people_identities}


def upgrade(connection: sqlite3.Connection, from_version: int) -> None:
    """With 0 it makes a new store. Raises Damaged or NotStored, and then nothing has changed."""
    for version in range(from_version + 1, schema.VERSION + 1):
        stamp = f"PRAGMA application_id = {schema.APPLICATION_ID}; PRAGMA user_version = {version};"
        try:
            with telling_damage_apart():
                connection.execute("PRAGMA temp_store = MEMORY")
                connection.executescript(f"BEGIN IMMEDIATE; {schema.MIGRATIONS[version - 1]} {stamp}")
                if version in _AFTER_THE_SQL:
                    _AFTER_THE_SQL[version](Database(connection))
                connection.execute("COMMIT")
        finally:
            with suppress(sqlite3.Error):
                connection.rollback()
