"""Brings a store of an earlier format up to today's in one transaction, so a power cut leaves either."""

import sqlite3
from contextlib import suppress

from companion.store import schema, seals
from companion.store.database import Database
from companion.store.format_1 import give_people_identities
from companion.store.format_2 import count_again

_AFTER_THE_SQL = {2: give_people_identities, 3: count_again}


def upgrade(connection: sqlite3.Connection, from_version: int) -> None:
    """With 0 it makes a new store. Raises Damaged or NotStored, and then nothing has changed."""
    if from_version == schema.VERSION:
        return
    db = Database(connection)
    try:
        db.run("PRAGMA temp_store = MEMORY")
        db.run("BEGIN IMMEDIATE")
        for version in range(from_version + 1, schema.VERSION + 1):
            for statement in schema.MIGRATIONS[version - 1].split(";"):
                db.run(statement)
            if version in _AFTER_THE_SQL:
                _AFTER_THE_SQL[version](db)
        seals.seal_as_it_is(db)
        db.run(f"PRAGMA application_id = {schema.APPLICATION_ID}")
        db.run(f"PRAGMA user_version = {schema.VERSION}")
        db.run("COMMIT")
    finally:
        with suppress(sqlite3.Error):
            connection.rollback()
