"""How long a restore holds up the table, with a full folder of pictures and a verdict behind each pair."""

import argparse
import os
import threading
import time
from contextlib import closing
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

from benchmarks.harness.bare import BareTable
from benchmarks.harness.figures import timed
from companion.store.backup import read_backup, write_backup
from companion.store.evidence import MOST_VERDICTS
from companion.store.store import LIVE

PICTURE_BYTES = 20_000
WAGER = {"amount": 5, "unit": "gold", "on_tab": True}


def fill(table: BareTable, verdicts: int) -> None:
    table.store.db.run("PRAGMA synchronous = OFF")
    table.play({"do": "start", "game": "dishonest_dice", "players": ["Ada", "Bram"], "wager": WAGER})
    for _ in range(verdicts):
        table.play({"do": "challenge", "caller": "Ada", "said": "53"})
        seq = table.play({"do": "reveal", "dice": [5, 2]})["seq"]
        table.store.pictures.save(seq, os.urandom(PICTURE_BYTES), os.urandom(PICTURE_BYTES))
        table.play({"do": "next_round"})
    table.play({"do": "end"})
    table.store.db.run("PRAGMA synchronous = FULL")


def restore_its_own(table: BareTable) -> None:
    """Another thread keeps asking the writer for a turn, and notes its longest wait."""
    before, done, waits = table.store.pictures.all(), threading.Event(), [0.0]
    writer_times: list[float] = []

    def knock() -> None:
        while not done.wait(0.01):
            waits.append(timed(table.service.catch_up))

    table.outputs.pulse = lambda snapshot: writer_times.append(time.thread_time())  # type: ignore[method-assign]
    with TemporaryFile() as zipped:
        write_backup(table.store, zipped)
        megabytes, knocker = zipped.tell() / 1e6, threading.Thread(target=knock)
        knocker.start()
        with read_backup(zipped, table.store.folder) as checked:
            print(table.service.restore(checked))
        done.set()
        knocker.join()
    assert table.store.pictures.all() == before, "pictures were lost"
    longest_turn = max(later - earlier for earlier, later in pairwise(writer_times))
    print(f"A backup of {megabytes:.0f} MB, and all {len(before):,} pictures are still there")
    print(f"Longest wait: {max(waits):.2f} s. Most processor time in one turn: {longest_turn:.2f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--verdicts", type=int, default=MOST_VERDICTS)
    with TemporaryDirectory() as data, closing(BareTable(Path(data))) as table:
        fill(table, parser.parse_args().verdicts)
        print(f"{table.view['seq']:,} moves, in a store of {Path(data, LIVE).stat().st_size / 1e6:.1f} MB")
        restore_its_own(table)


if __name__ == "__main__":
    main()
