"""The one thread that changes the table. It carries out requests in turn, and publishes snapshots."""

import logging
import queue
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Protocol

from companion.access.throttle import TooOften
from companion.cues import Chore, Cue
from companion.games.core.errors import Malformed, Refused
from companion.store.database import NotStored
from companion.store.schema import Damaged
from companion.table.board import status_of, view_of
from companion.table.feed import CurrentLook, Feed, Snapshot

log = logging.getLogger(__name__)
Job = Callable[[], Any]
PULSE = 1.0  # the longest that the loop sleeps
ANSWERED = (Refused, Malformed, NotStored, Damaged, TooOften)


class Outputs(Protocol):
    """The box around the table. The writer's thread calls it, so every method returns at once."""

    def play(self, cue: Cue) -> None: ...

    def pulse(self, snapshot: Snapshot) -> None:
        """Called at every turn of the loop: the display and the watchdog hang on it."""

    def do_chore(self, chore: Chore) -> None:
        """Do what the buttons asked of the box itself. May raise Refused."""

    def died(self) -> None: ...


@dataclass(frozen=True)
class Outcome:
    """What a request gave, the table just after it, and when the table next acts by itself."""

    result: Any
    snapshot: Snapshot
    due: float | None


class Inbox:
    """Requests for the writer, from any thread."""

    def __init__(self) -> None:
        self.requests: queue.SimpleQueue[tuple[Job | None, Future[Outcome]]] = queue.SimpleQueue()

    def post(self, request: Job | None) -> Future[Outcome]:
        """None only turns the loop. The future is done once the request's effects are on the feed."""
        done: Future[Outcome] = Future()
        self.requests.put((request, done))
        return done


class Writer:
    """Runs the loop: a request, then the clocks, then the cues and the snapshot, and last the answer."""

    def __init__(self, table: Any, inbox: Inbox) -> None:
        self._table, self._inbox = table, inbox
        self._closing = False
        self._thread: threading.Thread | None = None
        self._seat_the_phones()
        self._phones_seen = table._phones.changes
        self.feed = Feed(self._snapshot(None))

    def start(self, outputs: Outputs) -> None:
        self._thread = threading.Thread(target=self._run, args=[outputs], name="writer", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self.feed.close()
        if self._thread and self._thread.is_alive():
            self._inbox.post(None).result()
            self._closing = True
            self._inbox.post(None)
            self._thread.join()

    def _run(self, outputs: Outputs) -> None:
        done: Future[Outcome] = Future()
        try:
            while not self._closing:
                request, done = self._next()
                self._turn(request, done, outputs)
        except BaseException as error:
            log.exception("The table's writer failed")
            outputs.died()
            if not done.done():
                done.set_exception(error)

    def _next(self) -> tuple[Job | None, Future[Outcome]]:
        due = self._due()
        wait = PULSE if due is None else max(0.0, min(PULSE, due - self._table._engine.clock()))
        with suppress(queue.Empty):
            return self._inbox.requests.get(timeout=wait)
        return None, Future()

    def _turn(self, request: Job | None, done: Future[Outcome], outputs: Outputs) -> None:
        table, result, failure = self._table, None, None
        try:
            result = request and request()
        except ANSWERED as why:
            failure = why
        try:
            table._keypad.tick()
            table._engine.tick()
            self._seat_the_phones()
        except (NotStored, Damaged) as fault:  # a store that cannot be read must not end the writer
            table._engine.report("disk", str(fault if isinstance(fault, NotStored) else NotStored(fault)))
        table._keypad.hand_over_chores(outputs.do_chore)
        self._publish(outputs)
        if failure:
            done.set_exception(failure)
        else:
            done.set_result(Outcome(result, self.feed.latest, self._due()))
        outputs.pulse(self.feed.latest)

    def _seat_the_phones(self) -> None:
        state = self._table._engine.state
        self._table._phones.follow(state.ledger if state else None, people_changed=self._table._redraw)

    def _due(self) -> float | None:
        times = (self._table._keypad.due, self._table._engine.due, self._table._spoken.due)
        return min((at for at in times if at is not None), default=None)

    def _publish(self, outputs: Outputs) -> None:
        table, latest = self._table, self.feed.latest
        fresh = self._snapshot(latest)
        cues = tuple(replace(cue, names=fresh.names) for cue in table._engine.cues)
        table._engine.cues.clear()
        for cue in cues:
            outputs.play(cue)
        redraw = table._redraw or table._phones.changes != self._phones_seen
        table._redraw, self._phones_seen = False, table._phones.changes
        if cues or redraw or _shown(fresh) != _shown(latest):
            self.feed.publish(replace(fresh, number=latest.number + 1, cues=cues))

    def _snapshot(self, latest: Snapshot | None) -> Snapshot:
        table, engine = self._table, self._table._engine
        unchanged = latest is not None and latest.view["seq"] == engine.history.seq and not table._redraw
        pending = engine.observations.pending
        picture = pending.seen.evidence if pending and pending.seen and not pending.early else None
        return Snapshot(
            number=0,
            view=latest.view if latest and unchanged else view_of(engine.history),
            status=status_of(engine, table._keypad) | table._notes,
            recent=engine.journal.recent,
            state=engine.history.state,
            look=CurrentLook(pending.number, pending.kind, picture) if pending else None,
            listening=table._spoken.listening(),
        )


def _shown(snapshot: Snapshot) -> object:
    return snapshot.view["seq"], snapshot.status, snapshot.look, snapshot.listening
