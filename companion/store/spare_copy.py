"""Keeps a checked copy of the store, in the background."""

import threading
from contextlib import closing, suppress
from pathlib import Path

from companion.cues import Report
from companion.files import put_in_place
from companion.store.checking import checked, reading
from companion.store.database import NotStored, connect, telling_damage_apart
from companion.store.progress import Progress
from companion.store.recovery import FOUND_DAMAGED, progress_of_copy
from companion.store.schema import Damaged, TooNew
from companion.store.store import COPY, LIVE, Store

SHORTEST_WAIT = 5.0
SECONDS_PER_MEGABYTE = 20.0  # holds the wear on a memory card to 50 kB a second, however large the store
LONGEST_WAIT = 1800.0


def copy_store(store: Store, to: Path) -> None:
    """A consistent copy, made while play goes on. Raises Damaged, NotStored or OSError."""
    to.unlink(missing_ok=True)
    with (
        telling_damage_apart(),
        closing(reading(store.folder / LIVE, in_use=True)) as source,
        closing(connect(to, "mode=rwc")) as target,
    ):
        target.execute("PRAGMA journal_mode = OFF")
        source.backup(target)
        target.execute("PRAGMA journal_mode = DELETE")


def checked_copy(store: Store, to: Path) -> None:
    """A copy of which every move has been checked. Damage is noted for the next start, which mends it."""
    try:
        least = progress_of_copy(store.folder, thorough=False)
        copy_store(store, to)
        if checked(to, thorough=True).is_behind(least or Progress(0)):
            raise Damaged("it is older than its own copy")
    except (Damaged, TooNew) as damage:
        with suppress(OSError):
            (store.folder / FOUND_DAMAGED).touch()
        raise Damaged(str(damage)) from None


class SpareCopier:
    """Renews the good copy after play, on a thread of its own, and reports when it cannot."""

    def __init__(self, store: Store, report: Report) -> None:
        self._store = store
        self._report = report
        self._copied_at = -1
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, name="spare copier", daemon=True)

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
        if commits == self._copied_at or self._store.db.waiting:
            return
        fresh, fault = folder / "tavern.copy.new", None
        try:
            checked_copy(self._store, fresh)
            put_in_place(fresh, folder / COPY)
            self._copied_at = commits
        except Damaged:
            fault = "The store is damaged: note the tab, then restart to open the last good copy."
        except (NotStored, OSError) as error:
            fault = f"The spare copy of the store cannot be kept up: {error.__cause__ or error}."
        with suppress(OSError):
            fresh.unlink(missing_ok=True)
        self._report("copy", fault)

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
