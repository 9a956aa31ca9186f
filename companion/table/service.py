"""The one door to the table. Every change to it, and every write to the store, goes through here."""

import logging
from collections.abc import Collection, Mapping
from typing import Any

from companion.access.phones import Phone, PhoneDirectory, PhoneRegistry, host_key
from companion.access.roles import require_may_answer, require_may_lift
from companion.cues import BUTTONS, Cue, Edge
from companion.games.commands import CommandRequest
from companion.games.core.protocol import View
from companion.inputs.keypad import Keypad
from companion.inputs.spoken import SpokenCommands
from companion.sensors import Observation, Sensor
from companion.store.store import Store
from companion.table.admissions import Admissions
from companion.table.bookkeeping import Bookkeeping
from companion.table.calendar import Calendar
from companion.table.door import request
from companion.table.engine import Engine
from companion.table.feed import Snapshot
from companion.table.lobby import Lobby
from companion.table.submissions import submit
from companion.table.writer import Inbox, Job, Outputs, Writer

log = logging.getLogger(__name__)


class TableService(Admissions, Lobby, Bookkeeping):
    """Any thread may call it. Sensors are registered first, and then `start` runs the writer's thread.

    The methods under "At once" return without waiting. The others return when the change is stored and on
    the feed, and raise Malformed, Refused, TooOften or NotStored if nothing has changed.
    """

    def __init__(self, store: Store, calendar: Calendar, buttons: Collection[str] = BUTTONS) -> None:
        self._inbox, self._store, self._calendar = Inbox(), store, calendar
        self._sensors: dict[str, Sensor] = {}
        phones = PhoneRegistry(store, host_key(store.folder), calendar.clock)
        engine = Engine(store, calendar, self._sensors, self._sensor_saw)
        if store.db.waiting:
            engine.report("disk", f"No move can be stored yet: {store.db.waiting.why}.")
        keypad = Keypad(engine, phones, buttons)
        self._engine, self._phones, self._keypad = engine, phones, keypad
        self._spoken = SpokenCommands(engine, keypad)
        self._notes: dict[str, object] = {}
        self._writer = Writer(self, self._inbox)
        self.feed, self.clock = self._writer.feed, calendar.clock
        self.phones: PhoneDirectory = phones

    def register_sensor(self, kind: str, sensor: Sensor) -> None:
        """It answers each `Observe` of this kind. With none, keys and phones do."""
        self._sensors[kind] = sensor

    def start(self, outputs: Outputs) -> None:
        self._writer.start(outputs)

    def close(self) -> None:
        self._writer.close()

    # Reading

    @property
    def snapshot(self) -> Snapshot:
        return self.feed.latest

    def setting(self, key: str, default: Any = None) -> Any:
        return self._store.db.setting(key, default)

    def date(self) -> str | None:
        """Today, if anything has told the box."""
        return self._calendar.date()

    def catch_up(self) -> float | None:
        """Wait for all that was handed in so far. Returns when the table will next act by itself."""
        return self._inbox.post(None).result().due

    # At once

    def button(self, edge: Edge) -> None:
        self._inbox.post(lambda: self._keypad.edge(edge))

    def hear(self, command: Mapping[str, Any], sure: bool, at: float) -> None:
        """A spoken command, as JSON, that ended `at` a time on the monotonic clock."""
        self._inbox.post(lambda: self._spoken.hear(command, sure, at))

    def announce(self, cue: Cue) -> None:
        """Sound and show something that is no part of a game. During a round it is dropped."""

        def say() -> None:
            if not (self._engine.state and self._engine.state.in_play):
                self._engine.cues.append(cue)
                self._engine.flash = cue.words or self._engine.flash

        self._inbox.post(say)

    def report(self, part: str, fault: str | None) -> None:
        """A part says what is wrong with it in one sentence, or None once it is well again."""
        if fault:
            log.warning("%s", fault)
        self._inbox.post(lambda: self._engine.report(part, fault))

    def note(self, key: str, value: object) -> None:
        """Set a key of the status."""
        self._inbox.post(lambda: self._notes.update({key: value}))

    # Play

    def submit(self, request: CommandRequest, sender: Phone) -> View:
        return self._view_after(lambda: submit(self._engine, self._keypad, request, sender))

    def lift(self, sender: Phone) -> View:
        """As the box's Dishonesty button: the camera looks now, and the box asks for what it lacks."""

        def lift() -> None:
            require_may_lift(sender, self._engine.state, self._keypad.hints)
            self._keypad.lift_for(sender.label)

        return self._view_after(lift)

    def offer_photo(self, look: int, observation: Observation, sender: Phone) -> View:
        """What a photo showed, for the `CurrentLook` with this number."""

        def offer() -> None:
            require_may_answer(sender, self._engine.state, observation.values)
            self._engine.observe_photo(look, observation, sender.label)

        return self._view_after(offer)

    def accept_guess(self, values: tuple[int, ...], sender: Phone) -> View:
        def accept() -> None:
            require_may_answer(sender, self._engine.state, values)
            self._engine.accept_guess(values, sender.label)

        return self._view_after(accept)

    @request
    def run_timer(self) -> None:
        self._engine.run_timer()

    def _sensor_saw(self, number: int, observation: Observation) -> None:
        self._inbox.post(lambda: self._engine.observe(number, observation))

    def _view_after(self, job: Job) -> View:
        return self._inbox.post(job).result().snapshot.view
