"""Evidence pictures, and the score that the reader has kept on this table."""

import hashlib
import re
from collections import deque
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from companion.store.database import Database

MOST_VERDICTS = 2_000
MOST_BYTES = 100_000_000
PICTURE_NAME = re.compile(r"\d{12,19}-[0-9a-f]{8}(-plain)?\.jpg")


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
        self._kept: deque[tuple[str, int]] | None = None  # names and sizes, listed when first needed

    def save(self, seq: int, marked: bytes, plain: bytes | None) -> str | None:
        name = f"{seq:012}-{hashlib.sha256(marked).hexdigest()[:8]}.jpg"
        return name if self.put(name, marked) and self.put(plain_name(name), plain or marked) else None

    def put(self, name: str, data: bytes) -> bool:
        kept = self._listed()
        while kept and (
            len(kept) >= self._most_files or sum(size for _, size in kept) + len(data) > self._most_bytes
        ):
            self.remove(kept.popleft()[0])
        try:
            self.folder.mkdir(exist_ok=True)
            (self.folder / name).write_bytes(data)
        except OSError:
            self.remove(name)
            return False
        kept.append((name, len(data)))
        return True

    def path(self, name: str) -> Path | None:
        return self.folder / name if PICTURE_NAME.fullmatch(name) and (self.folder / name).is_file() else None

    def all(self) -> list[Path]:
        return sorted(path for path in self.folder.glob("*.jpg") if PICTURE_NAME.fullmatch(path.name))

    def remove(self, name: str) -> None:
        with suppress(OSError):
            (self.folder / name).unlink()

    def make_room(self) -> bool:
        """Give up the oldest few on a full disk. False once there are none left."""
        kept = self._listed()
        oldest = [kept.popleft()[0] for _ in range(min(len(kept), 20))]
        for name in oldest:
            self.remove(name)
        return bool(oldest)

    def _listed(self) -> deque[tuple[str, int]]:
        if self._kept is None:
            self._kept = deque((path.name, path.stat().st_size) for path in self.all())
        return self._kept


@dataclass(frozen=True)
class Seen:
    """Faces are digits, higher first, and empty where the reader had no guess."""

    faces: str
    settled: str
    sure: bool
    picture: str | None


class Readings:
    """For each challenge: what the reader saw, whether it was sure, and what the table settled on."""

    def __init__(self, db: Database) -> None:
        self._db = db

    def record(self, challenge: int, night: int, seen: Seen) -> None:
        """A second verdict on one challenge replaces the first."""
        self._db.run(
            "INSERT OR REPLACE INTO readings VALUES (?, ?, ?, ?, ?, ?)",
            *(challenge, night, seen.sure, seen.faces, seen.settled, seen.picture),
        )

    def of(self, challenge: int) -> Seen | None:
        row = self._db.one("SELECT seen, settled, sure, picture FROM readings WHERE challenge = ?", challenge)
        return Seen(*row) if row else None

    def score(self) -> dict[str, int]:
        row = self._db.one(
            "SELECT total(sure AND seen = settled), total(sure AND seen != settled), total(NOT sure) "
            "FROM readings"
        )
        return dict(zip(("stood", "corrected", "asked"), map(int, row), strict=True))

    def corrections(self) -> list[Seen]:
        """Verdicts and best guesses that people overruled."""
        rows = self._db.run(
            "SELECT seen, settled, sure, picture FROM readings WHERE seen != settled AND picture IS NOT NULL"
        )
        return [Seen(*row) for row in rows]
