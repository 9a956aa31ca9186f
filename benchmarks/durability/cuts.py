"""Simulates the power cut that a kill cannot.

First, strace shows that the real server syncs each command before it answers. So a cut can spoil only what
the command in flight wrote. Then a table is started on files with each sector of that lost, kept or torn.
"""

import argparse
import json
import re
import shutil
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import psutil

from benchmarks.harness.bare import BareTable
from benchmarks.harness.play import random_command
from benchmarks.served import served
from companion.games.core.protocol import View
from companion.store.recovery import LAST_SEQ, NOTICE
from companion.store.store import LIVE

SECTOR = 512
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


def _opened(files: Files, folder: Path) -> View:
    folder.mkdir()
    for name, content in files.items():
        (folder / name).write_bytes(content)
    table = BareTable(folder)
    with closing(table):
        assert table.service.setting(NOTICE) is None and table.store.db.one("PRAGMA integrity_check") == (
            "ok",
        )
    shutil.rmtree(folder)
    return table.view


def cuts(count: int, chance: Random) -> Counter[str]:
    counts: Counter[str] = Counter()
    with TemporaryDirectory() as data, TemporaryDirectory() as scratch:
        table = BareTable(Path(data))
        table.store.db.run("PRAGMA wal_autocheckpoint = 40")  # pages, so that many cuts fall in a checkpoint
        table.play_one(chance)
        for _ in range(count):
            before, old = _files(Path(data)), table.view
            table.play_one(chance)
            after, new = _files(Path(data)), table.view
            found = _opened(cut(before, after, chance), Path(scratch, "cut"))
            assert found in (old, new), json.dumps(found)
            counts["before the command in flight" if found == old else "after it"] += 1
        table.close()
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=1000)
    count, chance = parser.parse_args().count, Random(0)
    print(f"{answers_after_their_syncs(count, chance)} commands were each answered after their sync")
    print(f"{count} cuts each opened whole:", dict(cuts(count, chance)))


if __name__ == "__main__":
    main()
