"""The database of a running table. It waits out a full or read-only disk, and watches its own files."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from companion.store.checking import checked
from companion.store.database import Database, NotStored
from companion.store.progress import Progress, note_progress
from companion.store.schema import Damaged, TooNew

# Gives a connection, and why it can only be read, if that is so.
Opener = Callable[[], tuple[sqlite3.Connection, NotStored | None]]


class _FileState(NamedTuple):
    inode: int = 0
    size: int = 0
    blocks: int = 0  # which Windows does not count
    modified: int = 0


class LiveDatabase(Database):
    """SQLite goes on committing to files that were deleted or cut short, so each commit looks at them."""

    def __init__(self, path: Path, opener: Opener) -> None:
        connection, waiting = opener()
        super().__init__(connection)
        self._path, self._opener, self.waiting = path, opener, waiting
        self._files = self._look()
        self._lost: Damaged | None = None  # once set, only a restart helps

    def require_whole(self) -> None:
        with self.lock:
            if not self.waiting and not self._lost and self._look() != self._files:
                self._verify()
            if self._lost:
                raise NotStored(self._lost)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        with self.lock:
            if self.waiting:
                self._try_the_disk_again()
            self.require_whole()
            try:
                with super().transaction():
                    yield
            finally:
                self._note_own_writes()
            self.require_whole()
            note_progress(self._path.parent, self)

    def _try_the_disk_again(self) -> None:
        self._connection.close()
        self._connection, self.waiting = self._opener()
        self._files = self._look()
        if self.waiting:
            raise self.waiting

    def _note_own_writes(self) -> None:
        """A commit only ever makes its files grow. Any other change is left for `require_whole` to find."""
        files = self._look()
        if all(
            now.inode == was.inode and now.size >= was.size and now.blocks >= was.blocks
            for now, was in zip(files, self._files, strict=True)
        ):
            self._files = files

    def _verify(self) -> None:
        files = self._look()
        try:
            if [now.inode for now in files] != [was.inode for was in self._files]:
                raise Damaged("its file was deleted or replaced")
            if checked(self._path, thorough=True, in_use=True) != Progress.of(self):
                raise Damaged("its file was overwritten")
        except (Damaged, TooNew) as damage:
            self._lost = Damaged(str(damage))
        self._files = files

    def _look(self) -> list[_FileState]:
        return [_state_of(self._path), _state_of(Path(f"{self._path}-wal"))]


def _state_of(path: Path) -> _FileState:
    with suppress(OSError):
        stat = path.stat()
        return _FileState(stat.st_ino, stat.st_size, getattr(stat, "st_blocks", 0), stat.st_mtime_ns)
    return _FileState()
