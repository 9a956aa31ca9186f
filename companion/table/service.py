"""The one door to the table. Every change to it, and every write to the store, goes through here."""

import logging
from collections.abc import Collection, Mapping
from typing import Any, TypeVar, cast

from companion.access.phones import Phone, PhoneDirectory, PhoneRegistry, host_key
from companion.cues import BUTTONS, Cue, Edge
from companion.games.commands import CommandRequest
from companion.games.core.protocol import View
from companion.inputs.keypad import Keypad
from companion.inputs.spoken import SpokenCommands
from companion.store.backup import Backup
from companion.store.restoring import make_ready
from companion.store.store import Store
from companion.table import admissions, bookkeeping, requests
from companion.table.calendar import Calendar
from companion.table.engine import Engine
from companion.table.feed import Snapshot
from companion.table.parts import Request, WriterParts
from companion.table.sensors import Observation, Sensor
from companion.table.writer import Inbox, Outputs, Writer

log = logging.getLogger(__name__)
T = TypeVar("T")


class TableService:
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
        self._writer = Writer(
            WriterParts(engine, phones, keypad, SpokenCommands(engine, keypad)), self._inbox
        )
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
        self._inbox.post(requests.ButtonEdge(edge))

    def hear(self, command: Mapping[str, Any], sure: bool, at: float) -> None:
        """A spoken command, as JSON, that ended `at` a time on the monotonic clock."""
        self._inbox.post(requests.Hear(command, sure, at))

    def announce(self, cue: Cue) -> None:
        """Sound and show something that is no part of a game. During a round it is dropped."""
        self._inbox.post(requests.Announce(cue))

    def report(self, part: str, fault: str | None) -> None:
        """A part says what is wrong with it in one sentence, or None once it is well again."""
        if fault:
            log.warning("%s", fault)
        self._inbox.post(requests.ReportFault(part, fault))

    def note(self, key: str, value: object) -> None:
        """Set a key of the status."""
        self._inbox.post(requests.SetStatus(key, value))

    # Play

    def submit(self, request: CommandRequest, sender: Phone) -> View:
        return self._view_after(requests.Submit(request, sender))

    def lift(self, sender: Phone) -> View:
        """As the box's Dishonesty button: the camera looks now, and the box asks for what it lacks."""
        return self._view_after(requests.Lift(sender))

    def offer_photo(self, look: int, observation: Observation, sender: Phone) -> View:
        """What a photo showed, for the `CurrentLook` with this number."""
        return self._view_after(requests.PhotoShowed(look, observation, sender))

    def accept_guess(self, values: tuple[int, ...], sender: Phone) -> View:
        return self._view_after(requests.AcceptGuess(values, sender))

    def run_timer(self) -> None:
        self._call(requests.RunTimer())

    # Bookkeeping

    def pay(
        self, payer: str, payee: str, unit: str, amount: int, sender: Phone, after: int | None = None
    ) -> None:
        """`after` is the id of the last payment that the sender knew of."""
        self._call(bookkeeping.Pay(payer, payee, unit, amount, after, sender))

    def unpay(self, payment: int, sender: Phone) -> None:
        self._call(bookkeeping.Unpay(payment, sender))

    def rename_person(self, person: str, name: str, sender: Phone) -> None:
        self._call(bookkeeping.RenamePerson(person, name, sender.label))

    def merge_people(self, person: str, into: str, sender: Phone) -> None:
        self._call(bookkeeping.MergePeople(person, into, sender.label))

    def separate_person(self, person: str, sender: Phone) -> None:
        self._call(bookkeeping.SeparatePerson(person, sender.label))

    def change_setting(self, key: str, value: object) -> None:
        self._call(bookkeeping.ChangeSetting(key, value))

    def tell_time(self, now: float, minutes_east: int) -> None:
        self._call(bookkeeping.TellTime(now, minutes_east))

    def delete_night(self, night: int) -> None:
        self._call(bookkeeping.DeleteNight(night))

    def restore(self, checked: Backup) -> str:
        """Returns what was done, in words. The slow half runs on the caller's thread, while play goes on."""
        return self._call(bookkeeping.Restore(make_ready(self._store, checked)))

    # Phones

    def ask_in(self, address: str) -> str:
        """Returns the cookie of a phone that now shows a code."""
        return self._call(admissions.AskIn(address))

    def invite(self) -> str:
        """Returns the secret for a QR code."""
        return self._call(admissions.Invite())

    def enter(self, secret: str, cookie: str, address: str) -> str:
        """Let a phone in by an invitation or the host's link. Returns its cookie."""
        return self._call(admissions.Enter(secret, cookie, address))

    def sit(self, phone: Phone, seat: str | None) -> None:
        self._call(admissions.Sit(phone, seat))

    def remove_phone(self, number: int) -> None:
        self._call(admissions.RemovePhone(number))

    def lock(self, locked: bool) -> None:
        self._call(admissions.LockTable(locked))

    def make_scorekeeper(self, number: int, scorekeeper: bool) -> None:
        self._call(admissions.MakeScorekeeper(number, scorekeeper))

    def let_seatless_keep_score(self, allowed: bool) -> None:
        self._call(admissions.LetSeatlessKeepScore(allowed))

    def _sensor_saw(self, number: int, observation: Observation) -> None:
        self._inbox.post(requests.SensorSaw(number, observation))

    def _call(self, request: Request[T]) -> T:
        return cast(T, self._inbox.post(request).result().result)

    def _view_after(self, request: Request[None]) -> View:
        return self._inbox.post(request).result().snapshot.view
