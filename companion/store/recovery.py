"""Opening the store. A damaged one is set aside, never overwritten, and the last good copy takes over."""

import fcntl
import itertools
import os
import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from companion.files import put_in_place
from companion.store import schema
from companion.store.database import Database, NotStored, connect
from companion.store.log import Log
from companion.store.schema import Damaged, TooNew
from companion.store.store import COPY, LIVE, Store

CHECKED_AT_START = 4_000_000  # bytes; a larger store gets its full check in the background, when it is copied
FOUND_DAMAGED = "found-damaged"  # left by that check, for the next start
LAST_SEQ = "last-seq"
NOTICE = "notice"  # the setting that tells the host what is missing, until they dismiss it


class CannotOpen(Exception):
    """One sentence on why the data folder cannot be used."""


@contextmanager
def sole_use(folder: Path) -> Iterator[None]:
    """Makes the data folder, and keeps a second table out of it."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        descriptor = os.open(folder, os.O_RDONLY)
    except OSError as error:
        raise CannotOpen(f"The data folder {folder} cannot be used: {error.strerror}.") from None
    with ExitStack() as stack:
        stack.callback(os.close, descriptor)
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise CannotOpen(f"Another table is already using the data folder {folder}.") from None
        for left_by_a_cut in folder.glob("scratch-*"):
            shutil.rmtree(left_by_a_cut, ignore_errors=True)
        yield


def open_store(folder: Path) -> Store:
    try:
        if os.access(folder, os.W_OK):
            return _open_for_play(folder)
        return open_to_read(folder)
    except TooNew as error:
        raise CannotOpen(f"The store in {folder} {error}: upgrade Tavern Companion.") from None
    except (OSError, sqlite3.Error, NotStored) as error:
        cause = getattr(error, "strerror", None) or error.__cause__ or error
        raise CannotOpen(f"The data folder {folder} cannot be used: {cause}.") from None


def open_to_read(folder: Path) -> Store:
    """Beside a running table, or on a read-only disk. Changes nothing."""
    if not (folder / LIVE).is_file():
        raise CannotOpen(f"There is no store in {folder}, and none can be made there now.")
    try:
        db = Database(_reading(folder / LIVE))
        Log(db).position()
    except (Damaged, TooNew, sqlite3.Error) as error:
        raise CannotOpen(f"The store in {folder} cannot be read: {error}.") from None
    return Store(folder, db)


def checked_seq(path: Path, thorough: bool) -> int:
    """The last seq in a file that is fit to play on. Raises Damaged."""
    if not path.is_file() or path.stat().st_size == 0:
        raise Damaged("it is empty" if path.exists() else "it is missing")
    try:
        with closing(_reading(path)) as connection:
            if thorough and connection.execute("PRAGMA integrity_check(1)").fetchone()[0] != "ok":
                raise Damaged("its pages do not fit together")
            log = Log(Database(connection))
            seq, head = log.position()
            if head is not None:
                log.round_up_to(head)
            return seq
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        raise Damaged(str(error)) from None


def note_seq(folder: Path, seq: int) -> None:
    """Kept beside the store, unsynced and after each commit, so that a loss can be noticed and counted."""
    with suppress(OSError):
        descriptor = os.open(folder / LAST_SEQ, os.O_WRONLY | os.O_CREAT, 0o600)
        try:
            os.write(descriptor, b"%020d" % seq)
        finally:
            os.close(descriptor)


def _reading(path: Path) -> sqlite3.Connection:
    # Read-only, so that closing never folds the write-ahead log into a damaged file.
    unwritable = not os.access(path.parent, os.W_OK) and not path.with_name(f"{path.name}-shm").exists()
    connection = connect(path, "immutable=1" if unwritable else "mode=ro")
    try:
        schema.version_of(connection)
    except Exception:
        connection.close()
        raise
    return connection


def _open_for_play(folder: Path) -> Store:
    live, notice = folder / LIVE, ""
    if not any((folder / name).exists() for name in (LIVE, COPY, LAST_SEQ)):
        _create(live)
    try:
        _require_whole(folder)
    except Damaged as damage:
        notice = _recover(folder, damage)
    connection = connect(live)
    connection.execute("PRAGMA journal_mode = WAL")
    connection.execute("PRAGMA synchronous = FULL")  # in WAL mode anything less loses commits to a power cut
    schema.migrate(connection, schema.version_of(connection))
    store = Store(folder, Database(connection))
    _own_up(store, notice)
    return store


def _require_whole(folder: Path) -> None:
    live = folder / LIVE
    if (folder / FOUND_DAMAGED).exists():
        raise Damaged("it failed its check")
    seq = checked_seq(live, thorough=live.is_file() and live.stat().st_size <= CHECKED_AT_START)
    if seq < _seq_of_copy(folder, thorough=False):
        raise Damaged("it is older than its own copy")


def _seq_of_copy(folder: Path, thorough: bool) -> int:
    try:
        return checked_seq(folder / COPY, thorough)
    except (Damaged, TooNew):
        return -1


def _create(live: Path) -> None:
    fresh = live.with_suffix(".new")
    fresh.unlink(missing_ok=True)
    with closing(connect(fresh, "mode=rwc")) as connection:
        connection.execute("PRAGMA journal_mode = OFF")
        schema.migrate(connection, 0)
        connection.execute("PRAGMA journal_mode = WAL")
    put_in_place(fresh, live)


def _recover(folder: Path, damage: Damaged) -> str:
    aside = next(path for n in itertools.count(1) if not (path := folder / f"damaged-{n}").exists())
    aside.mkdir()
    copy_is_good = _seq_of_copy(folder, thorough=True) >= 0
    for name in (f"{LIVE}-wal", f"{LIVE}-shm", LIVE, FOUND_DAMAGED, *[COPY] * (not copy_is_good)):
        with suppress(FileNotFoundError):
            (folder / name).rename(aside / name)
    notice = f"The store was damaged ({damage}) and is set aside in {aside.name}. "
    if not copy_is_good:
        _create(folder / LIVE)
        return notice + "There was no good copy, so all earlier games and the tab are missing."
    put_in_place(shutil.copyfile(folder / COPY, folder / "tavern.new"), folder / LIVE)
    return notice + "The last good copy is open."


def _own_up(store: Store, notice: str) -> None:
    """Say what is missing, and step `seq` past every number that was given out."""
    seq, head = store.log.position()
    try:
        reached = int((store.folder / LAST_SEQ).read_bytes()[:20])
    except (OSError, ValueError):
        reached = None
    missing = 0 if reached is None or reached >= 2**62 else reached - seq
    if missing > 0:
        moves = "move is" if missing == 1 else "moves are"
        notice += f" The last {missing} {moves} missing: check the board and the tab against the table."
    elif notice and reached is None:
        notice += " Whatever was played since is missing."
    if notice:
        with store.db.transaction():
            store.db.put_setting(NOTICE, notice.strip())
            # A power cut may leave the note behind the store. With no note, only the date is large enough.
            store.log.move_to(seq + max(missing, 0) + (int(time.time()) if reached is None else 1000), head)
        note_seq(store.folder, store.log.position()[0])
