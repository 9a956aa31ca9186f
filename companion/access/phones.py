"""The phones that were let in: whose each is, and whether it keeps score."""

import hashlib
from dataclasses import dataclass, field, replace
from typing import Protocol

from companion.games.core.errors import require
from companion.games.core.ledger import Ledger
from companion.games.core.names import is_placeholder, name_key
from companion.games.core.protocol import State
from companion.store.store import Store

FORMER_NAMES = "former_names"  # the setting that holds each phone's `was`


@dataclass(frozen=True)
class Company:
    """The keys of all the names that the box has `known`, and of those people `with_phones`."""

    known: frozenset[str] = frozenset()
    with_phones: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Phone:
    """A phone that was let in. It belongs to a `person`, as the ledger has them, whose name is `seat`."""

    id: str  # the hash of its cookie, so that neither the store nor a backup can open the door
    number: int
    role: str  # "player" or "host"
    seat: str | None = None
    person: str | None = None
    scorekeeper: bool = False
    was: str | None = None  # the name that it last gave up or lost
    backed_by: str | None = None  # for one command: the label of the phone that agreed to it
    company: Company = field(default=Company(), compare=False, repr=False)

    def player(self, state: State | None) -> int | None:
        """Its person's seat in the running game, if they are at the table."""
        if state is None or state.ended:
            return None
        return next((p for p in state.ledger.present if state.ledger.person(p) == self.person), None)

    @property
    def acts_for_anyone(self) -> bool:
        """Whether it may act for anyone, correct and undo. Only the host gives that right."""
        return self.role == "host" or self.scorekeeper or self.backed_by is not None

    @property
    def label(self) -> str:
        """Whose it is, for the log."""
        if name := self.seat or self.was:
            return f"{name}'s phone" + (f", agreed on {self.backed_by}" if self.backed_by else "")
        if self.role == "host":
            return "the host's phone" if self.number else "a script"
        return "the table's phone" if self.scorekeeper else "a guest's phone"


SCRIPT = Phone("", 0, "host")


class PhoneDirectory(Protocol):
    """What any thread may read of the `PhoneRegistry`."""

    @property
    def phones(self) -> list[Phone]: ...
    def phone(self, cookie: str) -> Phone | None: ...
    def has_phone(self, name: str) -> bool: ...


class PhoneRegistry:
    """The phones that are in. Only the table's writer changes it.

    It replaces its dictionary and never alters it, so that other threads can read without a lock.
    """

    def __init__(self, store: Store) -> None:
        self._db, self._people = store.db, store.people
        self._phones: dict[str, Phone] = {}
        self._ledger: Ledger | None = None
        self._read()

    @property
    def phones(self) -> list[Phone]:
        return sorted(self._phones.values(), key=lambda phone: phone.number)

    def phone(self, cookie: str) -> Phone | None:
        return self._phones.get(id_of(cookie))

    def has_phone(self, name: str) -> bool:
        return any(name_key(phone.seat or "") == name_key(name) for phone in self._phones.values())

    def current(self, id_: str) -> Phone:
        """A phone as it is now. Raises Refused if it has been removed."""
        require(id_ in self._phones, "Only a phone that is in can do that.")
        return self._phones[id_]

    def holders(self, name: str) -> list[Phone]:
        """The phones that belong to whoever goes by this name."""
        person = self._person_named(name)
        return [phone for phone in self.phones if person and phone.person == person]

    def sit(self, phone: Phone, name: str | None) -> Phone:
        """The phone now belongs to whoever has that name, or with None to nobody. It is their only one."""
        moving = [self.current(phone.id), *(self.holders(name) if name else ())]
        former = {each.id: each.was for each in self.phones if each.was}
        former |= {each.id: each.seat for each in moving if each.seat and not is_placeholder(each.seat)}
        with self._db.transaction():
            person = name and (self._person_named(name) or self._people.add(name).id)
            for each in moving:
                own = person if each.id == phone.id else None
                self._db.run("UPDATE phones SET person = ? WHERE id = ?", own, each.id)
            self._db.put_setting(FORMER_NAMES, former)
        self._read()
        return self._phones[phone.id]

    def follow(self, ledger: Ledger | None, people_changed: bool) -> None:
        """Keeps each phone's name and person in step with the running game's seats."""
        moved = _holders(ledger) != _holders(self._ledger)
        self._ledger = ledger
        if moved or people_changed:
            self._read()

    def make_scorekeeper(self, number: int, scorekeeper: bool) -> None:
        require(any(phone.number == number for phone in self.phones), "That phone has been removed.")
        with self._db.transaction():
            self._db.run("UPDATE phones SET scorekeeper = ? WHERE number = ?", scorekeeper, number)
        self._read()

    def idle(self) -> list[Phone]:
        """Those that keep no score and have no seat, oldest first and the nameless before the rest."""
        at_the_table = {person for person, _, left in _holders(self._ledger) if not left}
        idle = (each for each in self.phones if not each.acts_for_anyone and each.person not in at_the_table)
        return sorted(idle, key=lambda phone: phone.person is not None)

    def delete(self, phone: Phone) -> None:
        with self._db.transaction():
            self._db.run("DELETE FROM phones WHERE id = ?", phone.id)
        self._read()

    def save(self, *phones: Phone) -> None:
        """Adds these, or changes their roles."""
        with self._db.transaction():
            for phone in phones:
                self._db.run(
                    "INSERT INTO phones VALUES (?, ?, ?, NULL, 0) ON CONFLICT DO UPDATE SET role = ?3",
                    *(phone.id, phone.number, phone.role),
                )
        self._read()

    def _person_named(self, name: str) -> str | None:
        """Their key as a phone would have it: that of their seat, if they have one."""
        seats = self._ledger.seats if self._ledger else ()
        if self._ledger and (seat := self._ledger.named(name)) and not seat.character:
            return seat.person
        person = self._people.named(name)
        theirs = (seat.person for seat in seats if self._people.get(seat.person) == person)
        return next(theirs, person.id if person else None)

    def _read(self) -> None:
        """A person at the table goes by their seat's name and key, which a merge may have left behind."""
        seats = sorted(self._ledger.seats if self._ledger else (), key=lambda seat: not seat.left)
        seated = {self._people.get(seat.person).id: (seat.name, seat.person) for seat in seats}
        phones, former = {}, self._db.setting(FORMER_NAMES, {})
        for id_, number, role, person, scorekeeper in self._db.run("SELECT * FROM phones"):
            owner = person and self._people.get(person)
            if owner and owner.id not in seated and is_placeholder(owner.name):
                owner = None  # the "Seat 1" that is on the board, if any, is someone else
            name, key = seated.get(owner.id, (owner.name, owner.id)) if owner else (None, None)
            phones[id_] = Phone(id_, number, role, name, key, bool(scorekeeper), former.get(id_))
        company = Company(
            frozenset(key for (key,) in self._db.run("SELECT key FROM people WHERE key IS NOT NULL")),
            frozenset(name_key(phone.seat) for phone in phones.values() if phone.seat),
        )
        self._phones = {id_: replace(phone, company=company) for id_, phone in phones.items()}


def _holders(ledger: Ledger | None) -> set[tuple[str, str, bool]]:
    return {(seat.person, seat.name, seat.left) for seat in ledger.seats} if ledger else set()


def id_of(cookie: str) -> str:
    return hashlib.sha256(cookie.encode(errors="replace")).hexdigest()
