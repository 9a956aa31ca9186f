"""How far a store has got. It is noted in a file beside the store, so that a loss is noticed and named."""

import os
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from companion.games.core.names import listed
from companion.store import schema, seals
from companion.store.database import Database, NotStored
from companion.store.log import Log
from companion.store.schema import Damaged

LAST_SEQ = "last-seq"
_NOTE_BYTES = 512  # one sector, which is written whole or not at all
_CHANGED_OUTSIDE_PLAY = ("nights", "people", "unit_merges", "phones", "settings")


@dataclass(frozen=True)
class Progress:
    """The last seq that was given out, and each table's count of changes."""

    seq: int
    changes: dict[str, int] = field(default_factory=dict)

    @classmethod
    def of(cls, db: Database) -> "Progress":
        is_sealed = db.one("PRAGMA user_version")[0] >= schema.FIRST_SEALED
        return cls(Log(db).position()[0], seals.changes(db) if is_sealed else {})

    def is_behind(self, other: "Progress") -> bool:
        return self.seq < other.seq or any(self._lacks(other, table) for table in self.changes)

    def missing(self, reached: "Progress") -> list[str]:
        """Sentences for the host, on what was stored once and is not here."""
        moves, payments = reached.seq - self.seq, self._lacks(reached, "payments")
        others = [seals.TABLES[table] for table in _CHANGED_OUTSIDE_PLAY if self._lacks(reached, table)]
        sentences = []
        if moves > 0:
            are = "move is" if moves == 1 else "moves are"
            sentences.append(
                f"The last {moves} {are} missing: check the board and the tab against the table."
            )
        if payments:
            are = "payment that was" if payments == 1 else "payments that were"
            sentences.append(
                f"The tab lacks the last {payments} {are} marked or taken back: ask who has paid."
            )
        if others:
            sentences.append(f"Check {listed(others)}, where the latest changes are missing.")
        return sentences

    def _lacks(self, other: "Progress", table: str) -> int:
        return max(other.changes.get(table, 0) - self.changes.get(table, 0), 0)


def note_progress(folder: Path, db: Database) -> None:
    """After each commit. It is not synced, so it can be behind the store but never ahead of it."""
    with suppress(OSError, Damaged, NotStored):  # the commit stands, whatever becomes of its note
        now = Progress.of(db)
        text = " ".join([f"{now.seq:020d}", *(f"{table}={count}" for table, count in now.changes.items())])
        descriptor = os.open(folder / LAST_SEQ, os.O_WRONLY | os.O_CREAT, 0o600)
        try:
            os.write(descriptor, text.ljust(_NOTE_BYTES).encode())
        finally:
            os.close(descriptor)


def noted_progress(folder: Path) -> Progress | None:
    """None if there is no note, or it is garbled."""
    try:
        seq, *counts = (folder / LAST_SEQ).read_bytes()[:_NOTE_BYTES].decode().split()
        noted = Progress(int(seq), {table: int(n) for table, n in (each.split("=") for each in counts)})
    except (OSError, ValueError):
        return None
    return noted if max([noted.seq, *noted.changes.values()]) < 2**60 else None
