"""A table on a real store, with no threads, box or server: for filling a store quickly."""

import json
from contextlib import suppress
from pathlib import Path
from random import Random

from benchmarks.harness.play import random_command
from companion.games.core.errors import Malformed, Refused
from companion.games.core.parsing import parse
from companion.store.recovery import open_store
from companion.table.board import view_of
from companion.table.calendar import Calendar
from companion.table.table import Table


def bare_table(folder: Path, calendar: Calendar | None = None) -> Table:
    return Table(open_store(folder), calendar or Calendar(), None, lambda job: None)


def play_one(table: Table, chance: Random) -> None:
    """Try random commands until one is accepted."""
    view = view_of(table.history)
    while table.history.seq == view["seq"]:
        command = random_command(view, chance) | {"id": f"{chance.getrandbits(64):x}"}
        with suppress(Malformed, Refused):
            table.play(parse(json.dumps(command)), "phone 1")
    table.cues.clear()
