"""The one thread that changes the table. Everything else hands it jobs."""

import logging
import queue
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypeVar

from companion.cues import Cue
from companion.games.core.errors import Malformed, Refused
from companion.games.core.protocol import View
from companion.games.messages import CommandRequest
from companion.inputs.keypad import Keypad
from companion.store.database import NotStored
from companion.table.board import recent_moves, status_of, view_of
from companion.table.feed import Feed, Snapshot
from companion.table.table import Job, Table

log = logging.getLogger(__name__)
T = TypeVar("T")
PULSE = 1.0  # the longest that the loop sleeps


class Inbox:
    """Jobs for the writer, from any thread."""

    def __init__(self) -> None:
        self.jobs: queue.SimpleQueue[tuple[Job, Future[Any]]] = queue.SimpleQueue()

    def post(self, job: Job) -> None:
        self.jobs.put((job, Future()))

    def call(self, job: Callable[[], T]) -> T:
        """Returns, or raises, once the job is done and its effects are on the feed."""
        done: Future[T] = Future()
        self.jobs.put((job, done))
        return done.result()


@dataclass(frozen=True)
class Outputs:
    play: Callable[[Cue], None]
    pulse: Callable[[Snapshot], None]  # at every turn of the loop: the display and the watchdog hang on it
    died: Callable[[], None]


class Writer:
    def __init__(self, table: Table, keypad: Keypad, inbox: Inbox, outputs: Outputs) -> None:
        self.table, self._keypad, self._outputs = table, keypad, outputs
        self.call, self._inbox = inbox.call, inbox
        self.feed = Feed(
            Snapshot(0, view_of(table.history), status_of(table, keypad), recent_moves(table.history))
        )
        self._stale = self._closing = False
        self._thread = threading.Thread(target=self._run, name="writer", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def close(self) -> None:
        self.feed.close()
        if self._thread.is_alive():
            self._inbox.post(lambda: setattr(self, "_closing", True))
            self._thread.join()

    def command(self, order: CommandRequest, who: str) -> View:
        """The view just after this command. Raises Refused or NotStored."""

        def play() -> View:
            self.table.play(order, who, at=self._keypad.began())
            self._publish()
            return self.feed.latest.view

        return self.call(play)

    def refresh(self) -> None:
        """Have every page drawn again, for a change that is not on the board."""
        self._inbox.post(lambda: setattr(self, "_stale", True))

    def _run(self) -> None:
        try:
            while not self._closing:
                self._turn()
        except BaseException:
            log.exception("The table's writer failed")
            self._outputs.died()

    def _turn(self) -> None:
        job: Job = lambda: None  # noqa: E731
        done: Future[Any] = Future()
        with suppress(queue.Empty):
            job, done = self._inbox.jobs.get(timeout=self._sleep())
        try:
            result, failure = job(), None
        except (Refused, Malformed, NotStored) as why:
            result, failure = None, why
        self._keypad.tick()
        self.table.tick()
        self._publish()
        if failure:
            done.set_exception(failure)
        else:
            done.set_result(result)
        self._outputs.pulse(self.feed.latest)

    def _sleep(self) -> float:
        dues = [
            due - self.table.clock() for due in (self._keypad.due, self.table.timer.due) if due is not None
        ]
        return max(0.0, min([PULSE, *dues]))

    def _publish(self) -> None:
        table, latest = self.table, self.feed.latest
        cues, table.cues = tuple(table.cues), []
        for cue in cues:
            self._outputs.play(cue)
        view = latest.view if latest.view["seq"] == table.history.seq else view_of(table.history)
        status = status_of(table, self._keypad)
        if cues or self._stale or view is not latest.view or status != latest.status:
            self._stale = False
            self.feed.publish(Snapshot(latest.number + 1, view, status, recent_moves(table.history), cues))
