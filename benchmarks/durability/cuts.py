"""Simulates the power cut that a kill cannot.

First, strace shows that the real server syncs each command before it answers. So a cut can spoil only what
the command in flight wrote. Then a table is started on files with each sector of that lost, kept or torn.
The same is done to payments, merges, deleted nights and restores, and to the upgrade from format 1.
"""

import argparse
import re
import shutil
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, suppress
from itertools import cycle, islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import psutil

from benchmarks.durability.books import FORMAT_1
from benchmarks.harness.bare import BareTable
from benchmarks.harness.play import random_command
from benchmarks.served import served
from companion.access.phones import SCRIPT
from companion.chronicle.standings import dues, purses, standings
from companion.games.core.errors import Refused
from companion.store.backup import read_backup
from companion.store.progress import LAST_SEQ
from companion.store.recovery import NOTICE
from companion.store.store import LIVE
from companion.store.tallies import ALL_TIME

SECTOR = 512
BOOKKEEPING = 0.3  # the share of steps that try it
WAL = f"{LIVE}-wal"
Files = dict[str, bytes]


def answers_after_their_syncs(count: int, chance: Random) -> int:
    """How many commands the traced server accepted. Fails if any answer left with the log unsynced."""
    with TemporaryDirectory() as scratch:
        trace, calls = Path(scratch, "trace"), "trace=pwrite64,write,fsync,fdatasync,sendto"
        strace = ("strace", "-f", "-y", "-qq", "-e", "signal=none", "-e", calls, "-o", str(trace))
        with served("demo", "--camera", "none", under=strace) as table:
            view, accepted = table.view, 0
            while accepted < count:
                answer = table.post("/api/commands", random_command(view, chance))
                view, accepted = (answer.json, accepted + 1) if answer.status == 200 else (view, accepted)
            psutil.Process(table.process.pid).children()[0].terminate()
            table.process.wait()
        steps = "".join(_steps(trace.read_text(errors="replace").splitlines()))
    assert "WA" not in steps, "an answer left before its sync"
    assert steps.count("WSA") + len(re.findall("WSS+A", steps)) >= count, "a command was answered unwritten"
    return count


def _steps(calls: list[str]) -> Iterator[str]:
    """W for a write to the write-ahead log, S for the end of its sync, and A for an answer of 200."""
    syncing = set()
    for call in calls:
        thread, _, call = call.partition(" ")
        if WAL in call and "write" in call:
            yield "W"
        elif '"HTTP/1.1 200' in call:
            yield "A"
        elif WAL in call or (thread in syncing and "sync resumed" in call):
            syncing.add(thread)
            if call.endswith("= 0"):
                syncing.remove(thread)
                yield "S"


def torn(before: bytes, after: bytes, chance: Random) -> bytes:
    keep = chance.choice([0, 0.5, 0.97, 1])
    sectors = []
    for start in range(0, len(after), SECTOR):
        old, new = before[start : start + SECTOR], after[start : start + SECTOR]
        lost = chance.choice([old.ljust(len(new), b"\0"), old + chance.randbytes(len(new) - len(old))])
        sectors.append(new if old == new or chance.random() < keep else lost)
    length = chance.choice([len(after), chance.randint(min(len(before), len(after)), len(after))])
    return b"".join(sectors)[:length]


def cut(before: Files, after: Files, chance: Random) -> Files:
    """SQLite moves pages into the main file only once the log that holds them is synced."""
    checkpoint = before[LIVE] != after[LIVE] and chance.random() < 0.7
    name, files = (LIVE, after) if checkpoint else (WAL, before)
    note = chance.choice([before[LAST_SEQ], b"", bytes(20)])
    return files | {name: torn(before[name], after[name], chance), LAST_SEQ: note}


def _files(folder: Path) -> Files:
    return {name: (folder / name).read_bytes() for name in (LIVE, WAL, LAST_SEQ)}


def _opened(files: Files, folder: Path, told: str | None = None) -> object:
    """What a table finds in these files. `told` is the only notice that it may show."""
    folder.mkdir()
    for name, content in files.items():
        (folder / name).write_bytes(content)
    with closing(BareTable(folder)) as table:
        assert table.service.setting(NOTICE) in (None, told), table.service.setting(NOTICE)
        assert table.store.db.one("PRAGMA integrity_check") == ("ok",)
        found = _everything(table)
    shutil.rmtree(folder)
    return found


def _everything(table: BareTable) -> object:
    store = table.store
    return table.view, store.nights(), purses(store), standings(store, ALL_TIME), store.tab.payments()


def _keep_the_books(table: BareTable, chance: Random) -> None:
    """A payment, a merge, a deleted night or a restore: one transaction, or a refusal."""
    store, service = table.store, table.service
    owed = [(purse.unit, due) for purse in purses(store) for due in dues(store, purse.unit) if due.left]
    seated = {store.people.get(player["person"]).id for player in table.view["players"]}
    away = [each.person for each in standings(store, ALL_TIME) if each.person not in seated]
    if owed and chance.random() < 0.5:
        unit, due = chance.choice(owed)
        service.pay(due.payer, due.payee, unit, due.left, SCRIPT, store.tab.last_payment())
    elif len(away) > 1 and chance.random() < 0.5:
        service.merge_people(away[0], away[1], SCRIPT)
    elif store.nights() and chance.random() < 0.3:
        service.delete_night(store.nights()[0].id)
    elif not service.snapshot.in_play:
        with (FORMAT_1 / "backup.zip").open("rb") as file, read_backup(file, store.folder) as backup:
            service.restore(backup)


def cuts(count: int, chance: Random) -> Counter[str]:
    counts: Counter[str] = Counter()
    with (
        TemporaryDirectory() as data,
        TemporaryDirectory() as scratch,
        closing(BareTable(Path(data))) as table,
    ):
        table.store.db.run("PRAGMA wal_autocheckpoint = 40")  # pages, so that many cuts fall in a checkpoint
        table.play_one(chance)
        for _ in range(count):
            before, old = _files(Path(data)), _everything(table)
            if chance.random() < BOOKKEEPING:
                with suppress(Refused):
                    _keep_the_books(table, chance)
            kind = "a command" if _everything(table) == old else "bookkeeping"
            if kind == "a command":
                before = _files(Path(data))
                table.play_one(chance)
            after, new = _files(Path(data)), _everything(table)
            found = _opened(cut(before, after, chance), Path(scratch, "cut"), table.service.setting(NOTICE))
            assert found in (old, new), found
            counts[f"{'before' if found == old else 'after'} {kind}"] += 1
    return counts


def cuts_in_the_upgrade(count: int, chance: Random) -> Counter[str]:
    """The upgrade is one transaction in the write-ahead log, which is later moved into the main file."""
    counts: Counter[str] = Counter()
    with TemporaryDirectory() as scratch:
        data = shutil.copytree(FORMAT_1 / "data", Path(scratch, "data"))
        old = (data / LIVE).read_bytes()
        with closing(BareTable(data)) as table:
            whole, log = _everything(table), (data / WAL).read_bytes()
            assert (data / LIVE).read_bytes() == old == (data / "tavern.format-1.db").read_bytes()
        moments = {
            "keeping the old file": lambda: {LIVE: old, "tavern.new": torn(b"", old, chance)},
            "writing the upgrade": lambda: {LIVE: old, WAL: torn(b"", log, chance)},
            "moving it into the main file": lambda: {
                LIVE: torn(old, (data / LIVE).read_bytes(), chance),
                WAL: log,
            },
        }
        for moment in islice(cycle(moments), count):
            assert _opened(moments[moment](), Path(scratch, "cut")) == whole, moment
            counts[moment] += 1
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=1000)
    count, chance = parser.parse_args().count, Random(0)
    print(f"{answers_after_their_syncs(count, chance)} commands were each answered after their sync")
    print(f"{count} cuts each opened whole:", dict(cuts(count, chance)))
    print("Each of these cuts in the upgrade opened whole:", dict(cuts_in_the_upgrade(count // 5, chance)))


if __name__ == "__main__":
    main()
