"""Keeps a checked copy of the store, in the background."""

import sqlite3
import threading
from contextlib import closing, suppress
from pathlib import Path

from companion.cues import Report
from companion.files import put_in_place
from companion.store.database import connect
from companion.store.recovery import FOUND_DAMAGED, checked_seq
from companion.store.schema import Damaged
from companion.store.store import COPY, LIVE, Store

SHORTEST_WAIT = 5.0
SECONDS_PER_MEGABYTE = 20.0  # holds the wear on a memory card to 50 kB a second, however large the store
LONGEST_WAIT = 1800.0


def copy_store(folder: Path, to: Path) -> None:
    """A consistent, checked copy, made while play goes on. Raises Damaged, sqlite3.Error or OSError."""
    to.unlink(missing_ok=True)
    with closing(connect(folder / LIVE, "mode=ro")) as source, closing(connect(to, "mode=rwc")) as target:
        target.execute("PRAGMA journal_mode = OFF")
        source.backup(target)
        target.execute("PRAGMA journal_mode = DELETE")
    checked_seq(to, thorough=True)


class SpareCopier:
    def __init__(self, store: Store, report: Report) -> None:
        self._store = store
        self._report = report
        self._copied_at = -1
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, name="keeper", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def close(self) -> None:
        self._closing.set()
        if self._thread.is_alive():
            self._thread.join()
            if self._wait() <= 10 * SECONDS_PER_MEGABYTE:  # a large copy would hold up the shutdown
                self.copy()

    def copy(self) -> None:
        commits, folder = self._store.db.commits, self._store.folder
        if commits == self._copied_at:
            return
        fresh = folder / "tavern.copy.new"
        try:
            copy_store(folder, fresh)
            put_in_place(fresh, folder / COPY)
        except (Damaged, sqlite3.Error, OSError) as error:
            self._failed(error, fresh)
        else:
            self._copied_at = commits
            self._report("copy", None)

    def _failed(self, error: Exception, fresh: Path) -> None:
        damaged = isinstance(error, Damaged) or type(error) is sqlite3.DatabaseError
        with suppress(OSError):
            fresh.unlink(missing_ok=True)
            if damaged:
                (self._store.folder / FOUND_DAMAGED).touch()
        if damaged:
            self._report(
                "copy", "The store is damaged: note the tab, then restart to open the last good copy."
            )
        else:
            self._report("copy", f"The spare copy of the store cannot be kept up: {error}.")

    def _wait(self) -> float:
        with suppress(OSError):
            megabytes = (self._store.folder / LIVE).stat().st_size / 1e6
            return min(max(SHORTEST_WAIT, megabytes * SECONDS_PER_MEGABYTE), LONGEST_WAIT)
        return SHORTEST_WAIT

    def _run(self) -> None:
        wait = SHORTEST_WAIT
        while not self._closing.wait(wait):
            self.copy()
            wait = self._wait()
