"""What start-up, a command, the board and the chronicle cost after 1, 100 and 1,000 nights of 1,000 commands.

The first night is random play of both games. Each later one is a copy of it, so that the pages show the same.
"""

import argparse
import shutil
import statistics
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.harness.bare import BareTable
from benchmarks.harness.figures import timed
from benchmarks.served import Served, served
from companion.store.log import Row
from companion.store.recovery import open_store
from companion.store.store import LIVE, Store
from companion.store.tallies import ALL_TIME, TAB

COMMANDS = 1000
STARTS, REPEATS = 5, 25
LAST_GAME = {"do": "start", "game": "dishonest_dice", "players": ["Ada", "Bram"]}


def first_night(folder: Path) -> None:
    table, chance = BareTable(folder), Random(0)
    with closing(table):
        while table.view["seq"] < COMMANDS - 2 or table.view["game"] is None:
            table.play_one(chance)
        for command in ({"do": "end"}, LAST_GAME | {"wager": {"amount": 5, "unit": "gold"}}):
            table.play(command)


def repeat_the_night(store: Store, rows: list[Row]) -> None:
    shift = store.log.position()[0]
    night = store.begin_night("2027-01-01")
    for row in rows:
        moved = {
            name: seq + shift for name in ("seq", "game", "parent", "undoes") if (seq := getattr(row, name))
        }
        store.log.append(replace(row, night=night, command_id=f"{row.command_id} {row.seq + shift}", **moved))
    sql = "INSERT INTO tallies SELECT ?, kind, person, unit, label, amount FROM tallies WHERE book = 1"
    store.db.run(sql, night)


def grow(folder: Path, nights: int) -> None:
    store = open_store(folder)
    with closing(store.db), store.db.transaction():
        rows, had = store.log.of_night(1), len(store.nights())
        for _ in range(nights - had):
            repeat_the_night(store, rows)
        store.db.run(
            "UPDATE tallies SET amount = amount / ? * ? WHERE book IN (?, ?)", had, nights, ALL_TIME, TAB
        )


def start_up(folder: Path) -> float:
    with served("demo", "--camera", "none", data=folder) as table:
        return table.ready_in


def get(path: str) -> Callable[[Served], None]:
    def load(table: Served) -> None:
        assert table.get(path).status == 200

    return load


JOBS: dict[str, Callable[[Served], object]] = {
    "a call and its undo": lambda table: (table.do("call", said="53"), table.do("undo")),
    "the board": get("/"),
    "the tab": get("/tab"),
    "one night": get("/chronicle/1"),
    "the list of nights": get("/chronicle"),
}


def report(name: str, rounds: list[list[float]]) -> None:
    """Each round took every store in turn, so that a busy moment falls on all alike."""
    medians = [statistics.median(column) for column in zip(*rounds, strict=True)]
    print(f"{name:20}" + "".join(f"{1000 * each:11.1f} ms ×{each / medians[0]:.2f}" for each in medians))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--nights", type=int, nargs="+", default=[100, 1000], help="beside one, in rising order"
    )
    counts = [1, *parser.parse_args().nights]
    with TemporaryDirectory() as scratch, ExitStack() as stack:
        folders = [Path(scratch, str(nights)) for nights in counts]
        folders[0].mkdir()
        first_night(folders[0])
        for smaller, folder, nights in zip(folders, folders[1:], counts[1:], strict=False):
            grow(shutil.copytree(smaller, folder), nights)
        sizes = [
            f"{n} nights, {(folder / LIVE).stat().st_size / 1e6:.0f} MB"
            for n, folder in zip(counts, folders, strict=True)
        ]
        print(" " * 20 + "".join(f"{size:>20}" for size in sizes))
        report("start-up", [[start_up(folder) for folder in folders] for _ in range(STARTS)])
        tables = [stack.enter_context(served("demo", "--camera", "none", data=folder)) for folder in folders]
        for name, job in JOBS.items():
            report(name, [[timed(partial(job, table)) for table in tables] for _ in range(REPEATS)])


if __name__ == "__main__":
    main()
