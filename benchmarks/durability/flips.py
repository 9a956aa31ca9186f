"""Flips one bit at a time in a played store, and sees that the books are right or the damage is found.

The store has three nights of random play, one of them deleted, with payments, phones, and merged people and
units. Its good copy lacks the last two moves and a payment. Half the bits are drawn from the whole file, and
half from the bytes in use on a page drawn at random, so that the small tables are hit often. Every other
pair is opened as a large store is, with most of its check left to the spare copier.
"""

import argparse
import io
import shutil
import zipfile
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

from benchmarks.durability.books import exported
from benchmarks.harness.bare import BareTable
from companion.access.phones import SCRIPT
from companion.chronicle.standings import dues, everyone, purses, standings
from companion.store import recovery, seals
from companion.store.backup import write_backup
from companion.store.checking import reading
from companion.store.recovery import NOTICE, CannotOpen, open_store
from companion.store.schema import Damaged
from companion.store.spare_copy import SpareCopier
from companion.store.store import COPY, LIVE, Store
from companion.store.tallies import ALL_TIME
from companion.table.calendar import PAUSE_BETWEEN_NIGHTS, Calendar

PAGE = 4096
MOVES_A_NIGHT = 50
_NIGHTS = "SELECT * FROM log JOIN nights ON night = id"


@dataclass(frozen=True)
class Played:
    """A data folder, and what its store and its good copy hold."""

    folder: Path
    books: object
    rows: object
    copys_books: object


def _tab_and_people(store: Store) -> object:
    plans = [(purse, dues(store, purse.unit)) for purse in purses(store)]
    people = [(each, store.people.merged_into(each.person)) for each in everyone(store, [])]
    return (
        plans,
        store.tab.payments(),
        people,
        standings(store, ALL_TIME),
        store.db.run("SELECT * FROM phones"),
    )


def _books(store: Store) -> tuple[object, object]:
    return _tab_and_people(store), exported(store)


def _rows(path: Path) -> object:
    with closing(reading(path)) as connection:
        return [connection.execute(f"SELECT * FROM {table}").fetchall() for table in seals.TABLES]


def _owe(table: BareTable, debtor: str, unit: str) -> None:
    if table.view["game"]:
        table.play({"do": "end"})
    wager = {"amount": 9, "unit": unit, "on_tab": True}
    table.play({"do": "start", "game": "dishonest_dice", "players": [debtor, "Ulla"], "wager": wager})
    table.play({"do": "fold"})


def play(folder: Path, chance: Random) -> Played:
    now = 0.0
    with closing(BareTable(folder, Calendar(lambda: now, lambda: 1.8e9 + now, lambda: True))) as table:
        store, service = table.store, table.service
        store.db.run("PRAGMA synchronous = OFF")
        for debtor, unit in (("Rob", "shell"), ("Bob", "shells"), ("Viv", "cowries")):
            now += 2 * PAUSE_BETWEEN_NIGHTS
            _owe(table, debtor, unit)
            for _ in range(MOVES_A_NIGHT):
                table.play_one(chance)
        _owe(table, "Viv", "cowries")
        service.delete_night(1)
        service.merge_people("bob", "rob", SCRIPT)
        service.merge_units("cowries", "shells")
        service.pay("Rob", "Ulla", "shells", 4, SCRIPT)
        service.enter(service.entrance.host_link, "", "the host")
        service.sit(service.phones.phones[0], "Viv")
        SpareCopier(store, service.report).copy()
        copys_books = _tab_and_people(store), store.db.run(_NIGHTS)
        table.play({"do": "next_round"})
        table.play({"do": "fold"})
        service.pay("Rob", "Ulla", "shells", 3, SCRIPT)
        books = _books(store)
    return Played(folder, books, _rows(folder / LIVE), copys_books)


def places(data: bytes, count: int, chance: Random) -> Iterator[int]:
    """Each is the number of a bit in the file."""
    for index in range(count):
        start = chance.randrange(0, len(data), PAGE)
        used = [at for at in range(start, start + PAGE) if data[at] or index % 2]
        yield 8 * chance.choice(used or [start]) + chance.randrange(8)


def outcome(played: Played, bit: int, as_large: bool, folder: Path) -> str:
    """What became of one flip. Anything but right books or damage that is found fails an assertion."""
    shutil.rmtree(folder, ignore_errors=True)
    data = bytearray((shutil.copytree(played.folder, folder) / LIVE).read_bytes())
    data[bit // 8] ^= 1 << bit % 8
    (folder / LIVE).write_bytes(data)
    try:
        with patch.object(recovery, "CHECKED_AT_START", 0 if as_large else len(data)):
            store = open_store(folder)
    except CannotOpen as refusal:
        assert "newer release" in str(refusal) and (folder / LIVE).read_bytes() == data, refusal
        return "refused as a newer format, and left alone"
    with closing(store.db):
        if store.db.setting(NOTICE):
            _require_recovered(played, store)
            return "found at the start"
        if _stays_right(played, store):
            return "harmless"
    with closing((store := open_store(folder)).db):
        _require_recovered(played, store)
    return "found by the copier"


def _require_recovered(played: Played, store: Store) -> None:
    notice = store.db.setting(NOTICE)
    assert "last 2 moves are missing" in notice and "last 1 payment" in notice, notice
    assert (_tab_and_people(store), store.db.run(_NIGHTS)) == played.copys_books, "the good copy is wrong"


def _stays_right(played: Played, store: Store) -> bool:
    """Whether a store that opened can be copied and backed up. What it shows meanwhile must be right."""
    folder, faults, backup = store.folder, [], io.BytesIO()
    books = None
    with suppress(Damaged):
        books = _books(store)
    assert books in (None, played.books), "the books are wrong"
    SpareCopier(store, lambda _, fault: faults.append(fault)).copy()
    with suppress(Damaged):
        write_backup(store, backup)
    if any(faults):
        assert (folder / COPY).read_bytes() == (played.folder / COPY).read_bytes() and not backup.getvalue()
        return False
    zipfile.ZipFile(backup).extract(LIVE, folder / "backup")
    assert _rows(folder / COPY) == _rows(folder / "backup" / LIVE) == played.rows, "damage was copied"
    assert books, "the books cannot be read, and the check passed"
    store.db.save_setting("written", True)
    return True


def flips(count: int, chance: Random, scratch: Path) -> Counter[str]:
    (scratch / "played").mkdir()
    played, outcomes = play(scratch / "played", chance), Counter[str]()
    for index, bit in enumerate(places((played.folder / LIVE).read_bytes(), count, chance)):
        try:
            outcomes[outcome(played, bit, index % 4 > 1, scratch / "flipped")] += 1
        except Exception as failure:
            outcomes[f"FAILED at byte {bit // 8}, bit {bit % 8}: {failure!r:.200}"] += 1
    return outcomes


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    with TemporaryDirectory() as scratch:
        outcomes = flips(options.count, Random(options.seed), Path(scratch))
    for words, count in outcomes.most_common():
        print(f"{count:6} {words}")
    return any(words.startswith("FAILED") for words in outcomes)


if __name__ == "__main__":
    raise SystemExit(main())
