"""The requests that change the store outside a game: payments, people, settings, nights and restores."""

from collections.abc import Collection
from contextlib import suppress

from companion.access.phones import Phone
from companion.games.core.errors import Refused, require
from companion.games.core.ledger import Seat
from companion.games.core.names import is_placeholder
from companion.games.messages import Rename
from companion.store import restoring
from companion.store.backup import Backup
from companion.store.database import NotStored
from companion.store.people import Person
from companion.store.recovery import note_seq
from companion.table.door import Door, request
from companion.table.engine import Engine
from companion.table.people import respell


class Bookkeeping(Door):
    """The part of `TableService` that keeps the books."""

    @request
    def pay(
        self, payer: str, payee: str, unit: str, amount: int, sender: Phone, after: int | None = None
    ) -> None:
        """Books a payment on the tab. `after` is the id of the last payment that the sender knew of."""
        store, date = self._store, self._engine.calendar.date()
        with store.db.transaction():
            parties = [store.tab.person(name, unit) for name in (payer, payee)]
            _require_own_business(self._engine, sender, parties)
            store.tab.pay(payer, payee, unit, amount, after=after, who=sender.label, date=date)
        self._redraw = True

    @request
    def unpay(self, payment: int, sender: Phone) -> None:
        with self._store.db.transaction():
            _require_own_business(self._engine, sender, self._store.tab.parties(payment))
            self._store.tab.unpay(payment)
        self._redraw = True

    @request
    def rename_person(self, person: str, name: str, sender: Phone) -> None:
        """Mends a regular's name. If they are at the table that is a move, so that the board follows."""
        listed = _listed(self._engine, person)
        seats = _seats_of(self._engine, listed)
        if seats and not is_placeholder(listed.name):
            self._respell_seat(seats[0], name, sender)
        else:
            with self._store.db.transaction():
                respell(self._store.people, listed, name)
            self._show_on_the_board(person, sender)
        self._redraw = True

    @request
    def merge_people(self, person: str, into: str, sender: Phone) -> None:
        """Two entries are one person, who keeps the name of `into`."""
        engine = self._engine
        lost, kept = _listed(engine, person), _listed(engine, into)
        require(lost != kept, f"That is {kept.name} already: choose two entries.")
        if is_placeholder(kept.name) and not is_placeholder(lost.name):
            lost, kept = kept, lost
        seated = [any(not seat.left for seat in _seats_of(engine, each)) for each in (lost, kept)]
        require(not all(seated), f"{lost.name} and {kept.name} each have a seat: one must leave first.")
        with self._store.db.transaction():
            self._store.people.merge(lost.id, kept.id, keep_name=True)
        self._show_on_the_board(kept.id, sender)
        self._redraw = True

    @request
    def separate_person(self, person: str, sender: Phone) -> None:
        """Takes back the merge of one entry."""
        require(_listed(self._engine, person).id != person, "Those two are already apart.")
        with self._store.db.transaction():
            self._store.people.separate(person)
        self._show_on_the_board(person, sender)
        self._redraw = True

    @request
    def change_setting(self, key: str, value: object) -> None:
        """Stores a value that JSON can hold."""
        self._store.db.save_setting(key, value)
        self._redraw = True

    @request
    def tell_time(self, now: float, minutes_east: int) -> None:
        """Takes the time by the host's phone, which dates a night that began without one."""
        self._engine.calendar.tell(now, minutes_east)
        self._engine.history.nights.learn_date()

    @request
    def delete_night(self, night: int) -> None:
        engine, store = self._engine, self._store
        nights = engine.history.nights
        require(store.night(night), "That night is already gone.")
        in_use = engine.state and engine.history.last and engine.history.last.row.night == night
        require(not in_use, "A game of that night is still on the table: end it first.")
        store.delete_night(night)
        note_seq(store.folder, store.log.position()[0])
        self._reload()
        engine.history.nights = nights  # no pause has passed, and the box has not been off
        self._redraw = True

    def restore(self, checked: Backup) -> str:
        """Returns what was done, in words. The slow half runs on the caller's thread, while play goes on."""
        return self._restore(restoring.make_ready(self._store, checked))

    @request
    def _restore(self, ready: restoring.ReadyBackup) -> str:
        state = self._engine.state
        require(not (state and state.in_play), "A round is in play: finish it or end the game first.")
        words = restoring.restore(self._store, ready)
        self._reload()
        self._redraw = True
        return words

    def _show_on_the_board(self, person: str, sender: Phone) -> None:
        """Gives a person's seat the name that they now have, unless another seat bears it."""
        found = self._store.people.get(person)
        for seat in _seats_of(self._engine, found)[:1]:
            if seat.name != found.name and self._store.people.named(found.name) == found:
                with suppress(Refused, NotStored):  # the books are right, whatever the board shows
                    self._respell_seat(seat, found.name, sender)

    def _respell_seat(self, seat: Seat, name: str, sender: Phone) -> None:
        """The names are not checked again: format 1 stored some that are now refused."""
        self._play(Rename.model_construct(player=seat.name, to=name, act="respell"), sender.label)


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
