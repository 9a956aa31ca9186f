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
from companion.arbiter.words import listened_for
from companion.cues import Chore, Cue, Sound
from companion.games.core.errors import Malformed, Refused
from companion.store.database import NotStored
from companion.store.schema import Damaged
from companion.table.board import status_of, view_of
from companion.table.desk import Desk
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
    """Runs the loop: a request, then the clocks, then the cues and the snapshot, and last the answer.

    A fault in any of those is logged and goes back to the sender, and play goes on. One that comes back at
    every turn starves the watchdog, which restarts the service.
    """

    def __init__(self, desk: Desk, inbox: Inbox) -> None:
        self._desk, self._inbox = desk, inbox
        self._closing = False
        self._thread: threading.Thread | None = None
        self._due: float | None = None
        self._seat_the_phones()
        self.feed = Feed(self._snapshot(None))

    def start(self, outputs: Outputs) -> None:
        self._thread = threading.Thread(target=self._run, args=[outputs], name="writer", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self.feed.close()
        if self._thread and self._thread.is_alive():
            self._inbox.post(lambda: setattr(self, "_closing", True))
            self._thread.join()

    def _run(self, outputs: Outputs) -> None:
        while not self._closing:
            job, done = self._next()
            try:
                self._turn(job, done, outputs)
            except Exception as error:
                log.exception("The table failed, and goes on")
                self._due = None
                if not done.done():
                    done.set_exception(error)

    def _next(self) -> tuple[Job | None, Future[Outcome]]:
        wait = PULSE if self._due is None else max(0.0, min(PULSE, self._due - self._desk.clock()))
        with suppress(queue.Empty):
            return self._inbox.requests.get(timeout=wait)
        return None, Future()

    def _turn(self, job: Job | None, done: Future[Outcome], outputs: Outputs) -> None:
        desk, result, failure = self._desk, None, None
        try:
            result = job and job()
        except ANSWERED as why:
            failure = why
        try:
            desk.tick()
            self._seat_the_phones()
        except (NotStored, Damaged) as fault:
            desk.report("disk", str(fault if isinstance(fault, NotStored) else NotStored(fault)))
        self._do_chores(outputs)
        self._publish(outputs)
        self._due = desk.due
        if failure:
            done.set_exception(failure)
        else:
            done.set_result(Outcome(result, self.feed.latest, self._due))
        outputs.pulse(self.feed.latest)

    def _seat_the_phones(self) -> None:
        state = self._desk.engine.state
        self._desk.entrance.registry.follow(state.ledger if state else None, people_changed=self._desk.redraw)

    def _do_chores(self, outputs: Outputs) -> None:
        while self._desk.chores:
            try:
                outputs.do_chore(self._desk.chores.pop(0))
            except Refused as why:
                self._desk.say(Cue(Sound.REFUSAL, str(why)))

    def _publish(self, outputs: Outputs) -> None:
        desk, latest = self._desk, self.feed.latest
        fresh = self._snapshot(latest)
        cues = tuple(replace(cue, names=fresh.names) for cue in desk.cues)
        desk.cues.clear()
        for cue in cues:
            outputs.play(cue)
        redraw, desk.redraw = desk.redraw, False
        if cues or redraw or _shown(fresh) != _shown(latest):
            self.feed.publish(replace(fresh, number=latest.number + 1, cues=cues))

    def _snapshot(self, latest: Snapshot | None) -> Snapshot:
        desk, history = self._desk, self._desk.engine.history
        facts, look = desk.facts, desk.pending.look
        unchanged = latest is not None and latest.view["seq"] == history.seq and not desk.redraw
        picture = look.proof.seen.evidence if look and look.proof.seen and not look.early else None
        return Snapshot(
            number=0,
            view=latest.view if latest and unchanged else view_of(history),
            status=status_of(facts, desk.pending) | {"faults": desk.faults} | desk.notes,
            recent=desk.engine.journal.recent,
            state=history.state,
            look=CurrentLook(look.number, look.kind, picture) if look else None,
            listening=tuple(heard.command for heard in listened_for(facts, desk.pending)),
        )


def _shown(snapshot: Snapshot) -> object:
    return snapshot.view["seq"], snapshot.status, snapshot.look, snapshot.listening
