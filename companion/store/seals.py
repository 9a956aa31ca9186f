"""Seals: a running checksum of each table, since SQLite checks the shape of its pages and not what they say.

Triggers keep a table's seal in the transaction that changes it. A row goes out of the seal as it is then
read, so writing over a damaged row leaves the seal broken, and damage can never be made to look whole.
A seal is the sum of its rows' checksums and of its own count of changes, which is thus checked too.
"""

from companion.store.database import Database
from companion.store.schema import Damaged

# What the host is told that each table holds.
TABLES = {
    "position": "its place in the game",
    "log": "the moves",
    "readings": "the reader's score",
    "nights": "the list of nights",
    "tallies": "the totals",
    "plans": "the plans for settling up",
    "payments": "the payments",
    "people": "people's names and merges",
    "people_changes": "what Undo would put back",
    "unit_merges": "the merges of units",
    "phones": "the phones",
    "settings": "the settings",
}
_GROW_WITH_EVERY_MOVE = ("log", "readings")
_SIGNS = {"INSERT": {"NEW": "+"}, "DELETE": {"OLD": "-"}, "UPDATE": {"NEW": "+", "OLD": "-"}}


def keep_up(db: Database) -> None:
    """From now on, each write on this connection changes its table's seal."""
    db.run("PRAGMA temp_store = MEMORY")
    db.run("PRAGMA recursive_triggers = ON")  # or the row that a REPLACE deletes would go unseen
    for table in TABLES:
        for write, signs in _SIGNS.items():
            change = " ".join(f"{sign} {_checksum(db, table, row)}" for row, sign in signs.items())
            db.run(
                f"CREATE TEMP TRIGGER seal_{table}_{write} AFTER {write} ON main.{table} BEGIN "
                f"UPDATE seals SET seal = seal + 1 {change}, changes = changes + 1 "
                f"WHERE name = '{table}'; END"
            )


def seal_as_it_is(db: Database) -> None:
    """For a store that was just made, or checked and upgraded. Within a transaction."""
    for table in TABLES:
        db.run("INSERT OR REPLACE INTO seals VALUES (?, ?, 0)", table, _sum(db, table))


def take_from_backup(db: Database, table: str) -> None:
    """For a table that was replaced by the attached backup's, which mends any damage in it."""
    theirs = "SELECT seal - changes FROM backup.seals WHERE name = ?1"
    db.run(f"UPDATE main.seals SET seal = changes + ({theirs}) WHERE name = ?1", table)


def check(db: Database, thorough: bool) -> None:
    """Raises Damaged. Unless `thorough`, it leaves out the tables that take long to read."""
    seals = dict(db.run("SELECT name, seal - changes FROM seals"))
    for table, words in TABLES.items():
        if not thorough and table in _GROW_WITH_EVERY_MOVE:
            continue
        # A seal is read from the rows, so only SQLite can tell whether the table's indexes agree with them.
        if seals.get(table) != _sum(db, table) or db.one(f"PRAGMA integrity_check({table})")[0] != "ok":
            raise Damaged(f"something is garbled in {words}")


def changes(db: Database) -> dict[str, int]:
    """By table, how many rows were ever written, changed or deleted."""
    return dict(db.run("SELECT name, CAST(changes AS INTEGER) FROM seals"))


def step_to(db: Database, table: str, count: int) -> None:
    """Raises a table's count of changes, so that a loss is told of only once. Within a transaction."""
    sql = "UPDATE seals SET seal = seal - changes + ?2, changes = ?2 WHERE name = ?1 AND changes < ?2"
    db.run(sql, table, count)


def _sum(db: Database, table: str) -> int:
    total: int = db.one(f"SELECT coalesce(sum({_checksum(db, table, table)}), 0) FROM main.{table}")[0]
    return total


def _checksum(db: Database, table: str, row: str) -> str:
    """The SQL for one row's checksum. Text goes as bytes, as it may be garbled. Moves hold their own."""
    if table == "log":
        return f"{row}.crc"
    columns = db.run("SELECT name FROM pragma_table_info(?, 'main')", table)
    return f"checksum({', '.join(f'CAST({row}.{name} AS BLOB)' for (name,) in columns)})"
