"""The real table service on a real store, with no box, camera or server: for filling a store quickly."""

import json
from contextlib import suppress
from pathlib import Path
from random import Random
from typing import Any

from benchmarks.harness.play import random_command
from companion.access.phones import SCRIPT
from companion.arbiter.inputs import Order
from companion.cues import BUTTONS, Chore, Cue
from companion.games.commands import CommandRequest
from companion.games.core.errors import Malformed, Refused
from companion.games.core.protocol import View
from companion.store.recovery import open_store
from companion.table.calendar import Calendar
from companion.table.feed import Snapshot
from companion.table.service import TableService


class RecordedOutputs:
    """Stands where the box would, and keeps what the table asks of it."""

    def __init__(self) -> None:
        self.cues: list[Cue] = []
        self.chores: list[Chore] = []

    def play(self, cue: Cue) -> None:
        self.cues.append(cue)

    def pulse(self, snapshot: Snapshot) -> None:
        pass

    def do_chore(self, chore: Chore) -> None:
        self.chores.append(chore)


class BareTable:
    """Close it when done. Its clock stands still unless another is given, so no timer rings by itself."""

    def __init__(
        self, folder: Path, calendar: Calendar | None = None, buttons: tuple[str, ...] = BUTTONS
    ) -> None:
        self.store, self.outputs = open_store(folder), RecordedOutputs()
        self.service = TableService(self.store, calendar or Calendar(clock=lambda: 0.0), buttons)
        self.service.start(self.outputs)

    @property
    def view(self) -> View:
        return self.service.snapshot.view

    def close(self) -> None:
        self.service.close()
        self.store.db.close()

    def play(self, command: dict[str, Any]) -> View:
        return self.service.act(Order(CommandRequest.from_json(json.dumps(command))), SCRIPT)

    def play_one(self, chance: Random) -> None:
        """Try random commands until one is accepted."""
        view = self.view
        while self.view["seq"] == view["seq"]:
            with suppress(Malformed, Refused):
                self.play(random_command(view, chance) | {"id": f"{chance.getrandbits(64):x}"})
        self.outputs.cues.clear()
