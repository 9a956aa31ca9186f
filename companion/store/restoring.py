"""Restoring a backup, all or not at all. The slow half is done first, while play goes on."""

from contextlib import suppress
from dataclasses import dataclass

from companion.files import put_in_place
from companion.games.core.names import is_placeholder, listed, name_key
from companion.store import seals
from companion.store.backup import Backup
from companion.store.database import NotStored
from companion.store.people import Person
from companion.store.recovery import NOTICE
from companion.store.schema import Damaged
from companion.store.spare_copy import copy_store
from companion.store.store import LIVE, NIGHTS_ENDED, Store

BEFORE_RESTORE = "tavern.before-restore.db"
_TABLES = (
    "nights",
    "log",
    "people",
    "people_changes",
    "tallies",
    "payments",
    "plans",
    "unit_merges",
    "readings",
)
# Every other setting belongs to this box and where it stands, as its phones do.
_SETTINGS = f"key GLOB 'setup.*' OR key = '{NIGHTS_ENDED}'"


@dataclass(frozen=True)
class ReadyBackup:
    """A backup beside which lie this box's pictures, and its store as it was after so many `commits`."""

    backup: Backup
    commits: int


def make_ready(store: Store, backup: Backup) -> ReadyBackup:
    """On any thread. It only reads the store."""
    commits = store.db.commits
    _copy_what_is_replaced(store, backup)
    backup.store.pictures.fill_up_from(store.pictures)
    return ReadyBackup(backup, commits)


def restore(store: Store, ready: ReadyBackup) -> str:
    """On the writer's thread. Returns what was done, in words for the host."""
    backup = ready.backup
    with store.db.transaction():
        pass  # opens a store that was waiting for the disk, and refuses one whose file is gone
    if store.db.commits != ready.commits + 1:
        _copy_what_is_replaced(store, backup)
    store.db.run("ATTACH ? AS backup", str(backup.store.folder / LIVE))
    try:
        with store.db.transaction():
            words = _replace_tables(store, backup)
    finally:
        store.db.run("DETACH backup")
    with suppress(OSError):  # the game never fails for want of a picture
        store.pictures.take_over(backup.store.pictures)
    return words


def _copy_what_is_replaced(store: Store, backup: Backup) -> None:
    """It is not checked, and damage is no obstacle: that may be the reason for the restore."""
    fresh = backup.store.folder / "before-restore.new"
    try:
        with suppress(Damaged):
            copy_store(store, fresh)
            put_in_place(fresh, backup.store.folder / BEFORE_RESTORE)
    except OSError as error:
        raise NotStored(error) from error


def _replace_tables(store: Store, backup: Backup) -> str:
    db = store.db
    phones = db.run("SELECT id, person FROM phones WHERE person IS NOT NULL")
    owners = {phone: _in_the_backup(store, backup.store, person) for phone, person in phones}
    for table in _TABLES:
        db.run(f"DELETE FROM main.{table}")
        db.run(f"INSERT INTO main.{table} SELECT * FROM backup.{table}")
        seals.take_from_backup(db, table)
    db.run(f"DELETE FROM main.settings WHERE {_SETTINGS}")
    db.run(f"INSERT INTO main.settings SELECT * FROM backup.settings WHERE {_SETTINGS}")
    for phone, owner in owners.items():
        person = owner if owner.id else store.people.named(owner.name) or store.people.add(owner.name)
        db.run("UPDATE main.phones SET person = ? WHERE id = ?", person.id, phone)
    seq, head = backup.store.log.position()
    store.log.move_to(max(seq, store.log.position()[0]) + 1, head)
    db.put_setting(NOTICE, words := _summary(backup))
    try:
        with suppress(FileNotFoundError):
            (backup.store.folder / BEFORE_RESTORE).replace(store.folder / BEFORE_RESTORE)
    except OSError as error:
        raise NotStored(error) from error
    return words


def _in_the_backup(store: Store, backup: Store, person: str) -> Person:
    """Who this person is there. The id is empty if the backup does not know them.

    An id comes from the first name that its person had, so in another box's backup it may be someone else's.
    """
    here = store.people.get(person)
    there = backup.people.get(person) if backup.people.exists(person) else None
    if there and (start := _first_game(store, person)) and start == _first_game(backup, person):
        return Person(person, there.name)
    has_first_name = there and name_key(there.name) == person and not is_placeholder(there.name)
    return backup.people.named(here.name) or (there if there and has_first_name else Person("", here.name))


def _first_game(store: Store, person: str) -> object:
    """The checksum of the move that started it, which takes in the time and so tells two boxes apart."""
    return store.db.one("SELECT crc FROM log JOIN people ON seq = first_game WHERE id = ?", person)


def _summary(backup: Backup) -> str:
    store = backup.store
    payments = store.db.one("SELECT count(*) FROM payments")[0]
    counts = {"night": len(store.nights()), "payment": payments, "picture": backup.pictures}
    parts = [f"{count:,} {thing}" if count == 1 else f"{count:,} {thing}s" for thing, count in counts.items()]
    return (
        f"The backup is restored: {listed(parts)}, with its people, tab, usual wagers and house rules. "
        "This box kept its own phones, lock, camera settings and Wi-Fi."
    )
