"""The requests that change the store outside a game: payments, people, settings, nights and restores."""

from collections.abc import Callable, Collection
from functools import partial

from companion.access.phones import Phone
from companion.arbiter.effects import Play
from companion.arbiter.inputs import Act
from companion.games.core.errors import require
from companion.games.core.events import Renamed
from companion.games.core.ledger import Seat
from companion.games.core.names import is_placeholder, name_key
from companion.store import restoring
from companion.store.backup import Backup
from companion.store.people import Person
from companion.store.tab import Payment
from companion.table.door import Door, change, request
from companion.table.engine import Engine
from companion.table.people import Reseat, respell


class Bookkeeping(Door):
    """The part of `TableService` that keeps the books."""

    @change
    def pay(
        self,
        payer: str,
        payee: str,
        unit: str,
        amount: int,
        sender: Phone,
        after: int | None = None,
        careful: bool = False,
    ) -> None:
        """Books a `Payment` on the tab."""
        store, date = self._store, self._engine.calendar.date()
        with store.db.transaction():
            parties = [store.tab.person(name, unit) for name in (payer, payee)]
            _require_own_business(self._engine, sender, parties)
            store.tab.pay(Payment(payer, payee, unit, amount, after, careful), sender.label, date)

    @change
    def unpay(self, payment: int, sender: Phone) -> None:
        with self._store.db.transaction():
            _require_own_business(self._engine, sender, self._store.tab.parties(payment))
            self._store.tab.unpay(payment)

    @change
    def merge_units(self, unit: str, into: str) -> None:
        with self._store.db.transaction():
            self._store.units.merge(unit, into)

    @change
    def separate_unit(self, unit: str) -> None:
        with self._store.db.transaction():
            self._store.units.separate(unit)

    @change
    def rename_person(self, person: str, name: str, sender: Phone) -> None:
        """Mends a regular's name."""
        listed = _listed(self._engine, person)
        seat = next(iter(_seats_of(self._engine, listed)), None)
        self._change_people(lambda: respell(self._store.people, listed, name), seat, name, "", sender)

    @change
    def merge_people(self, person: str, into: str, sender: Phone) -> None:
        """Two entries are one person, who keeps the name of `into`."""
        engine = self._engine
        lost, kept = _listed(engine, person), _listed(engine, into)
        require(lost != kept, f"That is {kept.name} already: choose two entries.")
        if is_placeholder(kept.name) and not is_placeholder(lost.name):
            lost, kept = kept, lost
        seated = [any(not seat.left for seat in _seats_of(engine, each)) for each in (lost, kept)]
        require(not all(seated), f"{lost.name} and {kept.name} each have a seat: one must leave first.")
        seat = None if seated[1] else next(iter(_seats_of(engine, lost)), None)
        name = seat.name if seat and is_placeholder(kept.name) else kept.name
        merge = partial(self._store.people.merge, lost.id, kept.id, keep_name=True)
        self._change_people(merge, seat, name, kept.id, sender)

    @change
    def separate_person(self, person: str, sender: Phone) -> None:
        """Takes back the merge of one entry, and gives it back the seat that it came by."""
        people, whole = self._store.people, _listed(self._engine, person)
        require(whole.id != person, "Those two are already apart.")
        entry = next(each for each in people.merged_into(whole.id) if each.id == person)
        seat = next((s for s in _seats_of(self._engine, whole) if _came_by(self._engine, entry, s)), None)
        self._change_people(partial(people.separate, person), seat, entry.name, person, sender)

    @change
    def change_setting(self, key: str, value: object) -> None:
        """Stores a value that JSON can hold."""
        self._store.db.save_setting(key, value)

    @request
    def tell_time(self, now: float, minutes_east: int) -> None:
        """Takes the time by the host's phone, which dates a night that began without one."""
        self._engine.calendar.tell(now, minutes_east)
        self._engine.history.nights.learn_date()

    @change
    def delete_night(self, night: int) -> None:
        engine, store = self._engine, self._store
        nights = engine.history.nights
        require(store.night(night), "That night is already gone.")
        in_use = engine.state and engine.history.last and engine.history.last.row.night == night
        require(not in_use, "A game of that night is still on the table: end it first.")
        store.delete_night(night)
        self._reload()
        engine.history.nights = nights  # no pause has passed, and the box has not been off

    def restore(self, checked: Backup) -> str:
        """Returns what was done, in words. The slow half runs on the caller's thread, while play goes on."""
        return self._restore(restoring.make_ready(self._store, checked))

    @change
    def _restore(self, ready: restoring.ReadyBackup) -> str:
        state = self._engine.state
        require(not (state and state.in_play), "A round is in play: finish it or end the game first.")
        words = restoring.restore(self._store, ready)
        self._reload()
        return words

    def _reload(self) -> None:
        """Reads the table afresh from the store, and drops whatever was pending."""
        self._engine.reload()
        self._desk.resume()

    def _change_people(
        self, alter: Callable[[], None], seat: Seat | None, name: str, person: str, sender: Phone
    ) -> None:
        """With a `seat`, which then gets this name and person, it is a move, which Undo takes back whole."""
        if seat:
            # The names are not checked again: format 1 stored some that are now refused.
            move = Reseat.model_construct(
                player=seat.name, to=name, act="respell", person=person, change=alter
            )
            self._desk.carry_out([Play(move, self._from(sender, Act()))])
        else:
            with self._store.db.transaction():
                alter()


def _came_by(engine: Engine, entry: Person, seat: Seat) -> bool:
    """Whether a merged entry had this seat, or it was taken under their name."""
    move = engine.store.log.get(engine.store.people.merged_by(entry.id))
    is_this_games = move and engine.history.last and move.game == engine.history.last.row.game
    events = move.events if move and is_this_games else ()
    had_it = any(isinstance(e, Renamed) and e.person and e.player == seat.id for e in events)
    return had_it or seat.person == entry.id or name_key(seat.name) == name_key(entry.name)


def _require_own_business(engine: Engine, sender: Phone, parties: Collection[str]) -> None:
    people = engine.store.people
    is_party = sender.person and people.exists(sender.person) and people.get(sender.person).id in parties
    require(is_party or sender.acts_for_anyone, "That is for those two to mark, or a scorekeeper.")


def _listed(engine: Engine, person: str) -> Person:
    require(engine.store.people.exists(person), "That person is no longer listed: look again.")
    return engine.store.people.get(person)


def _seats_of(engine: Engine, person: Person) -> list[Seat]:
    """In the running game, with any that is still at the table first."""
    seats = engine.state.ledger.seats if engine.state else ()
    theirs = (seat for seat in seats if engine.store.people.get(seat.person) == person)
    return sorted(theirs, key=lambda seat: seat.left)
