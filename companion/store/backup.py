"""Writing a backup as one zip file, and unpacking and checking one. `restoring` puts it in place."""

import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import IO

from companion.games import sitting
from companion.games.core.errors import Malformed
from companion.store import schema
from companion.store.checking import checked
from companion.store.database import Database, NotStored, connect, telling_damage_apart
from companion.store.evidence import MOST_VERDICTS, PICTURE_NAME
from companion.store.log import in_force
from companion.store.schema import Damaged, TooNew
from companion.store.spare_copy import checked_copy
from companion.store.store import LIVE, Store
from companion.store.upgrade import upgrade

LARGEST_BACKUP = 250_000_000  # bytes, zipped
LARGEST_UNPACKED = 1_000_000_000
LARGEST_PICTURE = 1_000_000
MOST_PICTURES = 2 * MOST_VERDICTS
MOST_SQUEEZED = 200  # real stores shrink about tenfold
_BAD_ZIP = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, ValueError, OSError)


@dataclass(frozen=True)
class Backup:
    """One that has been checked through, and unpacked as a store in a scratch folder."""

    store: Store
    pictures: int


def write_backup(store: Store, to: IO[bytes]) -> None:
    """Raises Damaged rather than write one that would not restore."""
    with tempfile.TemporaryDirectory(dir=store.folder, prefix="scratch-") as scratch:
        checked_copy(store, Path(scratch, LIVE))
        with zipfile.ZipFile(to, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
            archive.write(Path(scratch, LIVE), LIVE)
            for picture in store.pictures.all():
                with suppress(FileNotFoundError):  # the oldest go while play goes on
                    archive.write(picture, f"evidence/{picture.name}", zipfile.ZIP_STORED)


@contextmanager
def read_backup(source: IO[bytes], beside: Path) -> Iterator[Backup]:
    """Raises Malformed, with the cause, for anything but a whole backup that this release can read."""
    try:
        scratch = tempfile.TemporaryDirectory(dir=beside, prefix="scratch-")
    except OSError as error:
        raise NotStored(error) from error
    with scratch:
        folder = Path(scratch.name)
        with _refusing_damage():
            pictures = _unpack(source, folder)
            checked(folder / LIVE, thorough=True)
        with closing(connect(folder / LIVE)) as connection:
            store = Store(folder, Database(connection))
            with _refusing_damage():
                if not schema.has_our_tables(connection, and_no_more=True):
                    raise Damaged("its tables are not those of a store")
                upgrade(connection, schema.version_of(connection))
                _replay(store)
            yield Backup(store, pictures)


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        with telling_damage_apart():
            yield
    except TooNew as error:
        raise Malformed(f"That backup {error}: upgrade this box first.") from None
    except NotStored as fault:
        if fault.disk_full:
            raise
        raise Malformed("That backup is damaged: its store cannot be read.") from None
    except Damaged as error:
        raise Malformed(f"That backup is damaged, or is no backup: {str(error).rstrip('.')}.") from None
    except (AttributeError, TypeError, LookupError, ValueError, StopIteration):
        raise Malformed("That backup is damaged: its moves do not follow from one another.") from None


def _unpack(source: IO[bytes], folder: Path) -> int:
    """Returns the number of pictures."""
    try:
        (folder / "evidence").mkdir()
        with zipfile.ZipFile(source) as archive:
            entries = _ours(archive.infolist())
            for name, entry in entries.items():
                path = folder / name if name == LIVE else folder / "evidence" / name
                with archive.open(entry) as packed, path.open("xb") as unpacked:
                    shutil.copyfileobj(packed, unpacked)
    except _BAD_ZIP as error:
        if NotStored(error).disk_full:
            raise NotStored(error) from error
        raise Damaged("it is not a whole zip file. Try another copy of it") from None
    return len(entries) - 1


def _ours(entries: list[zipfile.ZipInfo]) -> dict[str, zipfile.ZipInfo]:
    """The store and the pictures by name, in whatever folder. What zipping it again has added is left out."""
    ours: dict[str, zipfile.ZipInfo] = {}
    for entry in entries:
        name = PurePosixPath(entry.filename.replace("\\", "/")).name
        if name == LIVE and name in ours:
            raise Damaged(f"it holds more than one {LIVE}")
        if name == LIVE or PICTURE_NAME.fullmatch(name):
            ours[name] = entry
            _require_within_limits(name, entry)
    if LIVE not in ours:
        raise Damaged(f"it holds {entries[0].filename!a:.40} but no {LIVE}" if entries else "it is empty")
    if len(ours) > MOST_PICTURES + 1:
        raise Damaged(f"it holds more than {MOST_PICTURES:,} pictures")
    if sum(entry.file_size for entry in ours.values()) > LARGEST_UNPACKED:
        raise Damaged(f"it unpacks to more than {LARGEST_UNPACKED // 10**6} MB")
    return ours


def _require_within_limits(name: str, entry: zipfile.ZipInfo) -> None:
    if entry.flag_bits & 1:
        raise Damaged("it is locked with a password")
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Damaged("it is packed in an unknown way")
    if name != LIVE and entry.file_size > LARGEST_PICTURE:
        raise Damaged(f"{name} is larger than any picture that the box takes")
    if entry.file_size > LARGEST_PICTURE + MOST_SQUEEZED * entry.compress_size:
        raise Damaged("it unpacks to far more than a store could")


def _replay(store: Store) -> None:
    """Every move must decode and follow from the one before, and every seat must have its person."""
    people = set()
    for night in store.nights():
        state = None
        for row in in_force(store.log.of_night(night.id)):
            state = sitting.apply(state, row.events)
            people |= {seat.person for seat in state.ledger.seats}
    for person in people:
        store.people.get(person)
