"""Backing up everything as one zip file, and restoring it all or not at all."""

import shutil
import sqlite3
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from companion.files import put_in_place
from companion.games import sitting
from companion.games.core.errors import Malformed
from companion.store import schema
from companion.store.database import Database, NotStored, connect
from companion.store.evidence import MOST_VERDICTS, PICTURE_NAME
from companion.store.log import in_force
from companion.store.recovery import NOTICE, checked_seq
from companion.store.schema import Damaged, TooNew
from companion.store.spare_copy import copy_store
from companion.store.store import LIVE, Store

LARGEST_BACKUP = 250_000_000  # bytes, zipped
LARGEST_UNPACKED = 1_000_000_000
LARGEST_PICTURE = 1_000_000
MOST_SQUEEZED = 200  # real stores shrink about tenfold
BEFORE_RESTORE = "tavern.before-restore.db"
_RESTORED = ("nights", "log", "tallies", "payments", "readings", "settings")  # phones belong to this box
_UNREADABLE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    NotImplementedError,
    RuntimeError,
    ValueError,
    OSError,
)


@dataclass(frozen=True)
class Backup:
    """One that has been checked through, and unpacked in a scratch folder."""

    store: Store
    pictures: list[Path]


def write_backup(store: Store, to: IO[bytes]) -> None:
    with tempfile.TemporaryDirectory(dir=store.folder, prefix="scratch-") as scratch:
        copy_store(store.folder, Path(scratch, LIVE))
        with zipfile.ZipFile(to, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
            archive.write(Path(scratch, LIVE), LIVE)
            for picture in filter(Path.exists, store.pictures.all()):
                archive.write(picture, f"evidence/{picture.name}", zipfile.ZIP_STORED)


@contextmanager
def read_backup(source: IO[bytes], beside: Path) -> Iterator[Backup]:
    """Raises Malformed, with the cause, for anything but a whole backup that this release can read."""
    with tempfile.TemporaryDirectory(dir=beside, prefix="scratch-") as scratch:
        folder = Path(scratch)
        with _refusing_damage():
            pictures = _unpack(source, folder)
            checked_seq(folder / LIVE, thorough=True)
        with closing(connect(folder / LIVE)) as connection:
            store = Store(folder, Database(connection))
            with _refusing_damage():
                schema.migrate(connection, schema.version_of(connection))
                _read_through(store)
            yield Backup(store, pictures)


def restore(store: Store, backup: Backup) -> None:
    """One transaction. What it replaces is kept beside the store."""
    try:
        copy_store(store.folder, backup.store.folder / BEFORE_RESTORE)
        put_in_place(backup.store.folder / BEFORE_RESTORE, store.folder / BEFORE_RESTORE)
    except (OSError, sqlite3.Error, Damaged) as error:
        raise NotStored(error) from error
    store.db.run("ATTACH ? AS backup", str(backup.store.folder / LIVE))
    try:
        _replace_tables(store, *backup.store.log.position())
    finally:
        store.db.run("DETACH backup")
    for picture in backup.pictures:
        store.pictures.put(picture.name, picture.read_bytes())


def _replace_tables(store: Store, seq: int, head: int | None) -> None:
    with store.db.transaction():
        for table in _RESTORED:
            store.db.run(f"DELETE FROM main.{table}")
            store.db.run(f"INSERT INTO main.{table} SELECT * FROM backup.{table}")
        store.db.run("DELETE FROM main.settings WHERE key = ?", NOTICE)
        store.log.move_to(max(seq, store.log.position()[0]) + 1, head)


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except TooNew as error:
        raise Malformed(f"That backup {error}: upgrade this box first.") from None
    except (Damaged, sqlite3.Error, *_UNREADABLE) as error:
        if isinstance(error, OSError) and NotStored(error).disk_full:
            raise NotStored(error) from error
        raise Malformed(f"That backup is damaged, or is no backup: {str(error).rstrip('.')}.") from None


def _unpack(source: IO[bytes], folder: Path) -> list[Path]:
    with zipfile.ZipFile(source) as archive:
        entries = archive.infolist()
        _require_within_limits(entries)
        for entry in entries:
            with archive.open(entry) as packed, (folder / Path(entry.filename).name).open("xb") as unpacked:
                shutil.copyfileobj(packed, unpacked)
    return sorted(folder.glob("*.jpg"))


def _require_within_limits(entries: list[zipfile.ZipInfo]) -> None:
    if len(entries) > 2 * MOST_VERDICTS + 1 or sum(entry.file_size for entry in entries) > LARGEST_UNPACKED:
        raise Damaged(f"it unpacks to more than {LARGEST_UNPACKED // 10**6} MB or holds too many files")
    for entry in entries:
        is_picture = PICTURE_NAME.fullmatch(entry.filename.removeprefix("evidence/"))
        if entry.filename != LIVE and not (is_picture and entry.file_size <= LARGEST_PICTURE):
            raise Damaged(f"it holds {entry.filename!a:.40}")
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise Damaged("it is packed in an unknown way")
        if entry.file_size > LARGEST_PICTURE + MOST_SQUEEZED * entry.compress_size:
            raise Damaged("it unpacks to far more than a store could")


def _read_through(store: Store) -> None:
    """Its tables must be ours, and every move must decode and replay."""
    with closing(sqlite3.connect(":memory:")) as ours:
        schema.migrate(ours, 0)
        shape = "SELECT type, name, sql FROM sqlite_master ORDER BY name"
        if store.db.run(shape) != ours.execute(shape).fetchall():
            raise Damaged("its tables are not those of a store")
    if store.db.one("SELECT 1 FROM settings WHERE NOT json_valid(value)"):
        raise Damaged("its settings are garbled")
    for night in store.nights():
        state = None
        for row in in_force(store.log.of_night(night.id)):
            try:
                state = sitting.apply(state, row.events)
            except (AttributeError, TypeError, LookupError, StopIteration):
                raise Damaged(f"move {row.seq} does not follow from the one before") from None
