"""The latest board, for any number of readers. A slow reader never holds up the writer."""

import json
import threading
from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from companion.cues import Cue
from companion.games.core.protocol import State, View
from companion.table.journal import JournalEntry

KEPT = 64  # a reader that falls further behind skips to these


@dataclass(frozen=True)
class CurrentLook:
    """A question that is out with a sensor, which a photo may answer too. `picture` shows its best guess."""

    number: int
    kind: str
    picture: bytes | None = field(default=None, repr=False)


@dataclass(frozen=True)
class Snapshot:
    """The table at one moment. It never changes, so any thread may read it.

    `state` is that of the last game, even an ended one. `listening` has the spoken commands that count now.
    """

    number: int
    view: View
    status: View
    recent: list[JournalEntry]
    state: State | None = None
    look: CurrentLook | None = None
    listening: tuple[Mapping[str, Any], ...] = ()
    cues: tuple[Cue, ...] = ()

    @property
    def in_play(self) -> bool:
        """A round is being played, so the camera may be looking at a secret."""
        return self.state is not None and self.state.in_play

    @property
    def names(self) -> tuple[str, ...]:
        """The players at the table, in seat order."""
        return tuple(player["name"] for player in self.view["players"] if player["seat"])

    @cached_property
    def view_json(self) -> str:
        return json.dumps(self.view)

    def quiet(self) -> "Snapshot":
        """For a reader that has only just come: a reconnect repeats no sound."""
        return replace(self, cues=())


class Feed:
    """The latest snapshots, which readers wait on."""

    def __init__(self, first: Snapshot) -> None:
        self.latest = first
        self.closed = False
        self._snapshots = deque([first], maxlen=KEPT)
        self._news = threading.Condition()

    def publish(self, snapshot: Snapshot) -> None:
        with self._news:
            self.latest = snapshot
            self._snapshots.append(snapshot)
            self._news.notify_all()

    def after(self, number: int, timeout: float) -> list[Snapshot]:
        """The snapshots since this one, waiting for the first of them."""
        with self._news:
            self._news.wait_for(lambda: self.latest.number > number or self.closed, timeout)
            return [snapshot for snapshot in self._snapshots if snapshot.number > number]

    def close(self) -> None:
        with self._news:
            self.closed = True
            self._news.notify_all()
