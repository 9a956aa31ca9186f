"""The requests that change the store outside a game: payments, people, settings, nights and restores."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass

from companion.access.phones import Phone
from companion.games.core.errors import Refused, require
from companion.games.core.ledger import Seat
from companion.games.core.names import is_placeholder
from companion.games.messages import Rename
from companion.store import restoring
from companion.store.database import NotStored
from companion.store.people import Person
from companion.store.recovery import note_seq
from companion.table.engine import Engine
from companion.table.history import Sent
from companion.table.parts import Request, WriterParts
from companion.table.people import respell


@dataclass(frozen=True)
class Pay(Request[None]):
    """Books a payment on the tab. `after` is the last payment that its sender knew of."""

    payer: str
    payee: str
    unit: str
    amount: int
    after: int | None
    sender: Phone

    def carry_out(self, table: WriterParts) -> None:
        store, date = table.engine.store, table.engine.calendar.date()
        with store.db.transaction():
            parties = [store.tab.person(name, self.unit) for name in (self.payer, self.payee)]
            _require_own_business(table.engine, self.sender, parties)
            payment = (self.payer, self.payee, self.unit, self.amount)
            store.tab.pay(*payment, after=self.after, who=self.sender.label, date=date)
        table.redraw = True


@dataclass(frozen=True)
class Unpay(Request[None]):
    """Takes a payment off the tab."""

    payment: int
    sender: Phone

    def carry_out(self, table: WriterParts) -> None:
        store = table.engine.store
        with store.db.transaction():
            _require_own_business(table.engine, self.sender, store.tab.parties(self.payment))
            store.tab.unpay(self.payment)
        table.redraw = True


@dataclass(frozen=True)
class RenamePerson(Request[None]):
    """Mends a regular's name. If they are at the table that is a move, so that the board follows."""

    person: str
    name: str
    who: str

    def carry_out(self, table: WriterParts) -> None:
        engine = table.engine
        person = _listed(engine, self.person)
        seats = _seats_of(engine, person)
        if seats and not is_placeholder(person.name):
            _respell_seat(engine, seats[0], self.name, self.who)
        else:
            with engine.store.db.transaction():
                respell(engine.store.people, person, self.name)
            _show_on_the_board(engine, self.person, self.who)
        table.redraw = True


@dataclass(frozen=True)
class MergePeople(Request[None]):
    """Two entries are one person, who keeps the name of `into`."""

    person: str
    into: str
    who: str

    def carry_out(self, table: WriterParts) -> None:
        engine = table.engine
        person, into = _listed(engine, self.person), _listed(engine, self.into)
        require(person != into, f"That is {into.name} already: choose two entries.")
        if is_placeholder(into.name) and not is_placeholder(person.name):
            person, into = into, person
        seated = [any(not seat.left for seat in _seats_of(engine, each)) for each in (person, into)]
        require(not all(seated), f"{person.name} and {into.name} each have a seat: one must leave first.")
        with engine.store.db.transaction():
            engine.store.people.merge(person.id, into.id, keep_name=True)
        _show_on_the_board(engine, into.id, self.who)
        table.redraw = True


@dataclass(frozen=True)
class SeparatePerson(Request[None]):
    """Takes back the merge of one entry."""

    person: str
    who: str

    def carry_out(self, table: WriterParts) -> None:
        engine = table.engine
        require(_listed(engine, self.person).id != self.person, "Those two are already apart.")
        with engine.store.db.transaction():
            engine.store.people.separate(self.person)
        _show_on_the_board(engine, self.person, self.who)
        table.redraw = True


@dataclass(frozen=True)
class ChangeSetting(Request[None]):
    """Stores a value that JSON can hold."""

    key: str
    value: object

    def carry_out(self, table: WriterParts) -> None:
        table.engine.store.db.save_setting(self.key, self.value)
        table.redraw = True


@dataclass(frozen=True)
class TellTime(Request[None]):
    """The time by the host's phone, which dates a night that began without one."""

    now: float
    minutes_east: int

    def carry_out(self, table: WriterParts) -> None:
        table.engine.calendar.tell(self.now, self.minutes_east)
        table.engine.history.nights.learn_date()


@dataclass(frozen=True)
class DeleteNight(Request[None]):
    """Deletes a night that is over."""

    night: int

    def carry_out(self, table: WriterParts) -> None:
        engine = table.engine
        store, nights = engine.store, engine.history.nights
        require(store.night(self.night), "That night is already gone.")
        in_use = engine.state and engine.history.last and engine.history.last.row.night == self.night
        require(not in_use, "A game of that night is still on the table: end it first.")
        store.delete_night(self.night)
        note_seq(store.folder, store.log.position()[0])
        engine.reload()
        engine.history.nights = nights  # no pause has passed, and the box has not been off
        table.redraw = True


@dataclass(frozen=True)
class Restore(Request[str]):
    """Replaces the nights with those of a backup that is unpacked and checked, and says what it did."""

    ready: restoring.ReadyBackup

    def carry_out(self, table: WriterParts) -> str:
        engine = table.engine
        require(
            not (engine.state and engine.state.in_play),
            "A round is in play: finish it or end the game first.",
        )
        words = restoring.restore(engine.store, self.ready)
        engine.reload()
        table.redraw = True
        return words


def _require_own_business(engine: Engine, sender: Phone, parties: Collection[str]) -> None:
    people = engine.store.people
    is_party = sender.person and people.exists(sender.person) and people.get(sender.person).id in parties
    require(is_party or sender.keeps_score(engine.state), "That is for those two to mark, or a scorekeeper.")


def _listed(engine: Engine, person: str) -> Person:
    require(engine.store.people.exists(person), "That person is no longer listed: look again.")
    return engine.store.people.get(person)


def _seats_of(engine: Engine, person: Person) -> list[Seat]:
    """In the running game, with any that is still at the table first."""
    seats = engine.state.ledger.seats if engine.state else ()
    theirs = (seat for seat in seats if engine.store.people.get(seat.person) == person)
    return sorted(theirs, key=lambda seat: seat.left)


def _show_on_the_board(engine: Engine, person: str, who: str) -> None:
    """Gives a person's seat the name that they now have, unless another seat bears it."""
    found = engine.store.people.get(person)
    for seat in _seats_of(engine, found)[:1]:
        if seat.name != found.name and engine.store.people.named(found.name) == found:
            with suppress(Refused, NotStored):  # the books are right, whatever the board shows
                _respell_seat(engine, seat, found.name, who)


def _respell_seat(engine: Engine, seat: Seat, name: str, who: str) -> None:
    """The names are not checked again: format 1 stored some that are now refused."""
    engine.play(Rename.model_construct(player=seat.name, to=name, act="respell"), Sent(who))
