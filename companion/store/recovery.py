"""Opening the store. A damaged one is set aside, never overwritten, and the last good copy takes over."""

import errno
import itertools
import os
import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from pathlib import Path

from filelock import FileLock, Timeout

from companion.files import put_in_place
from companion.store import schema, seals
from companion.store.checking import checked, reading, seems_in_use
from companion.store.database import Database, NotStored, connect, telling_damage_apart
from companion.store.live_database import LiveDatabase
from companion.store.log import Log
from companion.store.progress import LAST_SEQ, Progress, note_progress, noted_progress
from companion.store.schema import Damaged, TooNew
from companion.store.store import COPY, LIVE, Store
from companion.store.upgrade import upgrade

CHECKED_AT_START = 4_000_000  # bytes; a larger store gets its full check in the background, when it is copied
FOUND_DAMAGED = "found-damaged"  # left by that check, so that the next start checks through too
LONGEST_NOTICE = 1500  # characters
NOTICE = "notice"  # the setting that tells the host of a recovery or a restore, until they dismiss it
_NO_ROOM_FOR_A_LOCK = (errno.EROFS, errno.ENOSPC)  # the table still opens there, to be read


class CannotOpen(Exception):
    """One sentence on why the data folder cannot be used."""


@contextmanager
def sole_use(folder: Path) -> Iterator[None]:
    """Makes the data folder, and keeps a second table out of it."""
    with ExitStack() as stack:
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            stack.enter_context(FileLock(folder / "table.lock", timeout=0, mode=0o600))
        except Timeout:
            raise CannotOpen(f"Another table is already using the data folder {folder}.") from None
        except OSError as error:
            if error.errno not in _NO_ROOM_FOR_A_LOCK or not folder.is_dir():
                raise CannotOpen(f"The data folder {folder} cannot be used: {error.strerror}.") from None
        for left_by_a_cut in folder.glob("scratch-*"):
            shutil.rmtree(left_by_a_cut, ignore_errors=True)
        yield


def open_store(folder: Path) -> Store:
    """For a table. On a full or read-only disk it can be read, and each write tries the disk again."""
    try:
        return Store(folder, LiveDatabase(folder / LIVE, partial(_open_or_wait, folder)))
    except TooNew as error:
        raise CannotOpen(f"The store in {folder} {error}: upgrade Tavern Companion.") from None
    except Damaged as error:
        raise CannotOpen(f"The store in {folder} cannot be read: {error}.") from None
    except NotStored as fault:
        cause = getattr(fault.__cause__, "strerror", None) or fault.__cause__
        raise CannotOpen(f"The data folder {folder} cannot be used: {cause}.") from None


def open_to_read(folder: Path) -> Store:
    """Checks a store through and opens it, also beside a running table. Changes nothing."""
    live = folder / LIVE
    if not live.is_file():
        raise CannotOpen(f"There is no store in {folder}.")
    try:
        checked(live, thorough=True, in_use=seems_in_use(live))
        db = Database(_in_todays_format(reading(live, seems_in_use(live))))
    except (Damaged, TooNew, NotStored) as error:
        raise CannotOpen(f"The store in {folder} cannot be read: {error.__cause__ or error}.") from None
    return Store(folder, db)


def progress_of_copy(folder: Path, thorough: bool) -> Progress | None:
    """How far the good copy has got, or None if there is none."""
    try:
        return checked(folder / COPY, thorough)
    except (Damaged, TooNew):
        return None


def _open_or_wait(folder: Path) -> tuple[sqlite3.Connection, NotStored | None]:
    try:
        try:
            return _open_for_play(folder), None
        except OSError as error:
            raise NotStored(error) from error
    except NotStored as fault:
        is_whole = _damage_in(folder) is None
        if not is_whole:
            if not progress_of_copy(folder, thorough=True):
                raise
            fault.why += ", and the store is damaged, so its last good copy is shown, which may be behind"
        return _in_todays_format(reading(folder / (LIVE if is_whole else COPY))), fault


def _in_todays_format(connection: sqlite3.Connection) -> sqlite3.Connection:
    """A file of an earlier format that must not be changed is upgraded in memory."""
    if schema.version_of(connection) == schema.VERSION:
        return connection
    memory = connect(Path(LIVE), "mode=memory")
    with closing(connection), telling_damage_apart():
        connection.backup(memory)
    upgrade(memory, schema.version_of(memory))
    return memory


def _open_for_play(folder: Path) -> sqlite3.Connection:
    live, notice = folder / LIVE, ""
    if not all(os.access(path, os.W_OK) for path in (folder, *folder.glob(f"{LIVE}*"))):
        raise OSError(errno.EROFS, "it is read-only")
    if not any((folder / name).exists() for name in (LIVE, COPY, LAST_SEQ)):
        put_in_place(_new_file(folder, None), live)
    if damage := _damage_in(folder):
        notice = _recover(folder, damage)
    (folder / FOUND_DAMAGED).unlink(missing_ok=True)
    with telling_damage_apart(), ExitStack() as on_failure:
        if (version := _format_of(live)) < schema.VERSION:
            _keep_as_it_was(live, folder / f"tavern.format-{version}.db", anew=not damage)
        connection = on_failure.enter_context(closing(connect(live)))
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("PRAGMA synchronous = FULL")  # in WAL mode less loses commits to a power cut
        upgrade(connection, schema.version_of(connection))
        seals.keep_up(Database(connection))
        _own_up(folder, Database(connection), notice)
        on_failure.pop_all()
    return connection


def _damage_in(folder: Path) -> Damaged | None:
    live = folder / LIVE
    try:
        thorough = (
            _format_of(live) < schema.VERSION
            or live.stat().st_size <= CHECKED_AT_START
            or (folder / FOUND_DAMAGED).exists()
        )
        if checked(live, thorough).is_behind(progress_of_copy(folder, thorough=False) or Progress(0)):
            return Damaged("it is older than its own copy")
    except Damaged as damage:
        return damage
    return None


def _format_of(path: Path) -> int:
    with closing(reading(path)) as connection:
        return schema.version_of(connection)


def _keep_as_it_was(live: Path, kept: Path, anew: bool) -> None:
    """Before an upgrade: the file that the earlier release can still open."""
    if anew or not kept.exists():
        with closing(connect(live)) as connection:
            connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        put_in_place(_new_file(live.parent, live), kept)


def _new_file(folder: Path, source: Path | None) -> Path:
    """A copy of `source`, or with None an empty store. Nothing is left of one that finds no room."""
    fresh = folder / "tavern.new"
    fresh.unlink(missing_ok=True)
    with telling_damage_apart(), ExitStack() as on_failure:
        on_failure.callback(fresh.unlink, missing_ok=True)
        if source:
            shutil.copyfile(source, fresh)
        else:
            with closing(connect(fresh, "mode=rwc")) as connection:
                connection.execute("PRAGMA journal_mode = OFF")
                upgrade(connection, 0)
                connection.execute("PRAGMA journal_mode = WAL")
        on_failure.pop_all()
    return fresh


def _recover(folder: Path, damage: Damaged) -> str:
    """What takes over is written first, so that nothing is moved on a disk with no room for it."""
    copy_is_good = progress_of_copy(folder, thorough=True) is not None
    fresh = _new_file(folder, folder / COPY if copy_is_good else None)
    aside = next(path for n in itertools.count(1) if not (path := folder / f"damaged-{n}").exists())
    aside.mkdir()
    for name in (f"{LIVE}-wal", f"{LIVE}-shm", LIVE, *([] if copy_is_good else [COPY])):
        with suppress(FileNotFoundError):
            (folder / name).rename(aside / name)
    put_in_place(fresh, folder / LIVE)
    notice = f"The store was damaged ({damage}) and is set aside in {aside.name}. "
    if copy_is_good:
        return notice + "The last good copy is open."
    return notice + "There was no good copy, so all earlier games and the tab are missing."


def _own_up(folder: Path, db: Database, recovery: str) -> None:
    """Tells the host what is missing, and steps `seq` past every number that was given out."""
    here, reached = Progress.of(db), noted_progress(folder)
    unknown = ["Whatever was played, paid or changed since is missing."] if recovery else []
    missing = here.missing(reached) if reached else unknown
    if not (recovery or missing):
        return
    # A power cut may leave the note behind the store. With no note, only the date is large enough.
    seq = max(here.seq, reached.seq) + 1000 if reached else here.seq + int(time.time())
    with db.transaction():
        earlier = db.setting(NOTICE)
        notice = " ".join([recovery, *missing, f"Before that: {earlier}" if earlier else ""])
        db.put_setting(NOTICE, notice.strip()[:LONGEST_NOTICE])
        Log(db).move_to(seq, Log(db).position()[1])
        for table, count in reached.changes.items() if reached else ():
            seals.step_to(db, table, count)
    note_progress(folder, db)
