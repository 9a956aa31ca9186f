"""The one door to the table. Every change to it, and every write to the store, goes through here."""

import logging
from collections.abc import Callable, Collection, Mapping
from functools import partial
from typing import Any, TypeVar

from companion.access.entrance import Entrance, EntranceView
from companion.access.phones import Phone, PhoneDirectory
from companion.arbiter import inputs
from companion.arbiter.inputs import Act, Input, Source
from companion.arbiter.keys import hold_seconds
from companion.cues import BUTTONS, Cue, Edge
from companion.games.core.protocol import View
from companion.sensors import Sensor
from companion.store.store import Store
from companion.table.admissions import Admissions
from companion.table.bookkeeping import Bookkeeping
from companion.table.calendar import Calendar
from companion.table.desk import Desk
from companion.table.devices import Device, Table
from companion.table.engine import Engine
from companion.table.feed import Snapshot
from companion.table.gestures import Gestures
from companion.table.lobby import Lobby
from companion.table.writer import Inbox, Outputs, Writer

log = logging.getLogger(__name__)
D = TypeVar("D", bound=Device)


class TableService(Admissions, Lobby, Bookkeeping):
    """Any thread may call it. Sensors are registered first, and then `start` runs the writer's thread.

    The methods under "At once" return without waiting. The others return when the change is stored and on
    the feed, and raise Malformed, Refused, TooOften or NotStored if nothing has changed.
    """

    def __init__(self, store: Store, calendar: Calendar, buttons: Collection[str] = BUTTONS) -> None:
        self._inbox, self._store, self._engine = Inbox(), store, Engine(store, calendar)
        self._entrance = Entrance(store, calendar.clock)
        self._desk = desk = Desk(self._engine, self._entrance, buttons, self.post)
        self._gestures = Gestures(lambda button: hold_seconds(desk.facts, button), desk.report)
        desk.devices.append(self._gestures)
        desk.resume()
        desk.report("the innkeeper's lines", self._engine.innkeeper.fault)
        if store.db.waiting:
            desk.report("disk", f"No move can be stored yet: {store.db.waiting.why}.")
        self._writer = Writer(desk, self._inbox)
        self.feed, self.clock = self._writer.feed, calendar.clock
        self.entrance: EntranceView = self._entrance
        self.phones: PhoneDirectory = self._entrance.registry

    def attach(self, make: Callable[[Table], D]) -> D:
        """Makes a device that runs on the writer's thread. Call it before `start`."""
        device = make(self._desk)
        self._desk.devices.append(device)
        return device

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
        return self._engine.calendar.date()

    def catch_up(self) -> float | None:
        """Waits for all that was handed in so far. Returns when the table will next act by itself."""
        return self._inbox.post(None).result().due

    # At once

    def register_sensor(self, kind: str, sensor: Sensor | None) -> None:
        """It answers each `Observe` of this kind. With None, keys and phones do."""
        self._inbox.post(partial(self._desk.sensors.register, kind, sensor))

    def post(self, input: Input) -> None:
        self._inbox.post(partial(self._desk.take, input))

    def button(self, edge: Edge) -> None:
        def take() -> None:
            for press in self._gestures.edge(edge):
                self._desk.take(press)

        self._inbox.post(take)

    def hear(self, fields: Mapping[str, Any], sure: bool, began_at: float) -> None:
        """Takes one of the snapshot's `listening`, and when it began on the monotonic clock."""
        self.post(Input(Source.MICROPHONE, began_at, inputs.Words(fields, sure)))

    def announce(self, cue: Cue) -> None:
        """Sounds and shows something that is no part of a game. In a round it might give a cup away."""
        self._inbox.post(lambda: None if self._desk.facts.in_play else self._desk.say(cue))

    def report(self, part: str, fault: str | None) -> None:
        """A part says what is wrong with it in one sentence, or None once it is well again."""
        if fault:
            log.warning("%s", fault)
        self._inbox.post(partial(self._desk.report, part, fault))

    def note(self, key: str, value: object) -> None:
        """Sets a key of the status."""
        self._inbox.post(partial(self._desk.notes.update, {key: value}))

    def note_places(self, people: Collection[str]) -> None:
        """Says whose places on the table the camera knows."""
        self._inbox.post(partial(setattr, self._desk, "placed", frozenset(people)))

    # Play

    def act(self, what: Act, sender: Phone) -> View:
        """Takes an act of a phone or a script, and gives the view after it."""
        return self._inbox.post(partial(self._desk.take, self._from(sender, what))).result().snapshot.view
