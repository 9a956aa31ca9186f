"""Evidence pictures, and the score that the reader has kept on this table."""

import hashlib
import re
from collections.abc import Container
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from companion.store.database import Database

MOST_VERDICTS = 2_000
MOST_BYTES = 100_000_000
PICTURE_NAME = re.compile(r"\d{12,19}-[0-9a-f]{8}(-plain)?\.jpg")
_COUNTS = "seq IN (SELECT max(seq) FROM readings WHERE NOT undone GROUP BY challenge)"


def plain_name(name: str) -> str:
    """The same crop with no marks on it."""
    return name.replace(".jpg", "-plain.jpg")


class Pictures:
    """Files under a cap, the oldest going first. The game never fails for want of one."""

    def __init__(
        self, folder: Path, most_verdicts: int = MOST_VERDICTS, most_bytes: int = MOST_BYTES
    ) -> None:
        self.folder = folder
        self._most_files, self._most_bytes = 2 * most_verdicts, most_bytes
        self._sizes: dict[str, int] | None = None  # by name, oldest first; listed when first needed
        self._bytes = 0

    def save(self, seq: int, marked: bytes, plain: bytes | None) -> str | None:
        """Keeps both pictures of move `seq`. Returns the marked one's name, or None if it was not kept."""
        name = f"{seq:012}-{hashlib.sha256(marked).hexdigest()[:8]}.jpg"
        return name if self.put(name, marked) and self.put(plain_name(name), plain or marked) else None

    def put(self, name: str, data: bytes) -> bool:
        sizes = self._listed()
        self._bytes -= sizes.pop(name, 0)
        while sizes and not self._has_room(len(data)):
            self.remove(next(iter(sizes)))
        try:
            self.folder.mkdir(exist_ok=True)
            (self.folder / name).write_bytes(data)
        except OSError:
            self.remove(name)
            return False
        sizes[name] = len(data)
        self._bytes += len(data)
        return True

    def path(self, name: str) -> Path | None:
        return self.folder / name if PICTURE_NAME.fullmatch(name) and (self.folder / name).is_file() else None

    def all(self) -> list[Path]:
        """Oldest first."""
        names = (path.name for path in self.folder.glob("*.jpg"))
        return [self.folder / name for name in sorted(filter(PICTURE_NAME.fullmatch, names))]

    def remove(self, name: str) -> None:
        size = self._listed().pop(name, 0)
        self._bytes -= size
        with suppress(OSError):
            (self.folder / name).unlink()

    def remove_those_of(self, moves: Container[int]) -> None:
        """Every picture that was saved for one of these seqs, whatever became of its move."""
        for path in self.all():
            if int(path.name.partition("-")[0]) in moves:
                self.remove(path.name)

    def make_room(self, attempt: int) -> bool:
        """Give up the oldest on a full disk, twice as many at each attempt. False once none is left."""
        oldest = list(islice(self._listed(), 20 * 2**attempt))
        for name in oldest:
            self.remove(name)
        return bool(oldest)

    def fill_up_from(self, other: "Pictures") -> None:
        """Link in the newest of another folder's pictures, for as long as none has to go for them."""
        sizes = self._listed()
        for path in reversed(other.all()):
            with suppress(OSError):  # it has been given up since it was listed
                if path.name not in sizes and self._has_room(size := path.stat().st_size):
                    (self.folder / path.name).hardlink_to(path)
                    sizes[path.name] = size
                    self._bytes += size
        self._sizes = dict(sorted(sizes.items()))

    def take_over(self, other: "Pictures") -> None:
        """Put another folder in this one's place at once. This one is left beside where that was."""
        sizes = other._listed()
        with suppress(FileNotFoundError):
            self.folder.rename(other.folder.with_name("replaced"))
        other.folder.rename(self.folder)
        self._sizes, self._bytes = sizes, other._bytes

    def _has_room(self, size: int) -> bool:
        return len(self._listed()) < self._most_files and self._bytes + size <= self._most_bytes

    def _listed(self) -> dict[str, int]:
        if self._sizes is None:
            self._sizes = {path.name: path.stat().st_size for path in self.all()}
            self._bytes = sum(self._sizes.values())
        return self._sizes


@dataclass(frozen=True)
class Seen:
    """One reading. Faces are digits, higher first, and empty where the reader had no guess."""

    faces: str
    settled: str
    sure: bool
    picture: str | None


class Readings:
    """For each verdict: what the reader saw, whether it was sure, and what the table settled on.

    Of one challenge's verdicts, the last that was not undone counts.
    """

    def __init__(self, db: Database) -> None:
        self._db = db

    def record(self, challenge: int, night: int, seen: Seen) -> None:
        """For the move that was just appended, within its transaction."""
        self._db.run(
            "INSERT INTO readings SELECT seq, ?, ?, ?, ?, ?, ?, 0 FROM position",
            *(challenge, night, seen.sure, seen.faces, seen.settled, seen.picture),
        )

    def take_back(self, seq: int) -> None:
        """Within the transaction that undoes this move."""
        self._db.run("UPDATE readings SET undone = 1 WHERE seq = ?", seq)

    def of(self, challenge: int) -> Seen | None:
        """The verdict that counts, or else the last that was undone: dice keyed in its place overrule it."""
        sql = "SELECT seen, settled, sure, picture FROM readings WHERE challenge = ?"
        row = self._db.one(f"{sql} ORDER BY undone, seq DESC", challenge)
        return Seen(*row) if row else None

    def score(self) -> dict[str, int]:
        row = self._db.one(
            "SELECT total(sure AND seen = settled), total(sure AND seen != settled), total(NOT sure) "
            f"FROM readings WHERE {_COUNTS}"
        )
        return dict(zip(("stood", "corrected", "asked"), map(int, row), strict=True))

    def corrections(self) -> list[Seen]:
        """Verdicts and best guesses that people overruled."""
        overruled = f"{_COUNTS} AND seen != settled AND picture IS NOT NULL"
        rows = self._db.run(f"SELECT seen, settled, sure, picture FROM readings WHERE {overruled}")
        return [Seen(*row) for row in rows]
