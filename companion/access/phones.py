"""Who may do what: watchers, the phones that were let in, and the host."""

import hashlib
import hmac
import secrets
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Protocol

from companion.access.proposals import Card, Proposals
from companion.access.throttle import Throttle
from companion.cues import DIGITS, Clock
from companion.files import write_secret
from companion.games.core.errors import Refused, require
from companion.games.core.ledger import Ledger
from companion.games.core.names import is_placeholder, name_key
from companion.games.core.protocol import State
from companion.store.store import Store

CODE_LENGTH = 4
CODE_SECONDS = 120
INVITE_SECONDS = 300
NEW_HOST_SECONDS = 180
MOST_ASKING = 12
MOST_ASKING_FROM_ONE_ADDRESS = 3
MOST_PHONES = 200
FORMER_NAMES = "former_names"  # the setting that holds each phone's `was`
RAN_OUT = "Nobody let this phone in within two minutes."
TURNED_AWAY = "This phone was not let in."
REMOVED = "The host has removed this phone."
CROWDED_OUT = "This phone was idle, and made room for another."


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


@dataclass(frozen=True)
class Asking:
    """A phone that waits for a scorekeeper's tap, or for its `code` to be keyed on the box."""

    code: str
    address: str
    until: float
    name: str | None = None
    ticket: str = field(default_factory=lambda: secrets.token_hex(8))  # names it on a scorekeeper's page


def host_key(folder: Path) -> str:
    """Made on first use, and again if a power cut left it short."""
    path = folder / "host.key"
    if not path.is_file() or len(path.read_bytes().strip()) < 16:
        write_secret(path, secrets.token_urlsafe(32))
    return path.read_bytes().strip().decode("latin-1")


class PhoneDirectory(Protocol):
    """What any thread may read of the `PhoneRegistry`."""

    locked: bool
    host_link: str

    @property
    def phones(self) -> list[Phone]: ...
    def phone(self, cookie: str) -> Phone | None: ...
    def script(self, key: str) -> Phone | None: ...
    def code_of(self, cookie: str) -> str | None: ...
    def why_out(self, cookie: str) -> str | None: ...
    def cards(self, phone: Phone, seq: int) -> tuple[Card, ...]: ...
    def has_phone(self, name: str) -> bool: ...


class PhoneRegistry:
    """The phones that are in, and those that ask. Only the table's writer changes it.

    It replaces its dictionaries and never alters them, so that other threads can read without a lock.
    """

    def __init__(self, store: Store, key: str, clock: Clock) -> None:
        self._db, self._people, self._key, self._clock = store.db, store.people, key, clock
        self.changes = 0  # grows whenever a phone's page may have to change
        self._phones: dict[str, Phone] = {}
        self._ledger: Ledger | None = None
        self._asking: dict[str, Asking] = {}
        self._invites: dict[str, float] = {}
        self._why_out: dict[str, str] = {}
        self.proposals = Proposals(clock)
        self._new_host_until = -1.0
        self._wrong = Throttle(5, 1 / 15, "Too many wrong codes: wait a quarter of a minute.", clock)
        self.locked = bool(self._db.setting("locked", False))
        self.host_link = hmac.new(key.encode(), b"link", "sha256").hexdigest()[:32]
        self._read()

    @property
    def phones(self) -> list[Phone]:
        return sorted(self._phones.values(), key=lambda phone: phone.number)

    def phone(self, cookie: str) -> Phone | None:
        return self._phones.get(_hash(cookie))

    def script(self, key: str) -> Phone | None:
        return SCRIPT if _same(key, self._key) else None

    def asking(self) -> dict[str, Asking]:
        return {id_: asking for id_, asking in self._asking.items() if asking.until > self._clock()}

    def code_of(self, cookie: str) -> str | None:
        asking = self.asking().get(_hash(cookie))
        return asking.code if asking else None

    def why_out(self, cookie: str) -> str | None:
        """For a phone that is neither in nor asking: what became of it, if that is remembered."""
        return self._why_out.get(_hash(cookie))

    def cards(self, phone: Phone, seq: int) -> tuple[Card, ...]:
        """What this phone is asked to agree to, and what it has asked itself."""
        at_the_door = self.asking().values() if phone.acts_for_anyone else ()
        knocks = (Card(each.ticket, self._knock_in_words(each.name)) for each in at_the_door)
        return (*self.proposals.cards(phone.id, phone.seat, phone.acts_for_anyone, seq), *knocks)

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

    def ask(self, address: str, name: str | None = None) -> str:
        """Returns the cookie of a phone that is now asking."""
        self._require_open()
        asking = self.asking()
        neighbours = [id_ for id_, other in asking.items() if other.address == address]
        if len(neighbours) >= MOST_ASKING_FROM_ONE_ADDRESS:
            del asking[neighbours[0]]
        require(len(asking) < MOST_ASKING, "Too many phones are asking: try again in two minutes.")
        cookie = secrets.token_urlsafe(24)
        until = self._clock() + CODE_SECONDS
        self._asking = asking | {_hash(cookie): Asking(self._new_code(), address, until, name)}
        self._note_why_out(_hash(cookie), RAN_OUT)
        self.changes += 1
        return cookie

    def admit(self, code: str) -> Phone:
        """By a code keyed on the box."""
        self._wrong.check("the box")
        for id_, asking in self.asking().items():
            if asking.code == code:
                return self.let_asker_in(id_, by_a_tap=False)
        self._wrong.count("the box")
        raise Refused("No phone shows that code.")

    def knocking(self, ticket: str) -> str | None:
        """The id of the phone that asks to be let in under this ticket."""
        return next((id_ for id_, asking in self.asking().items() if asking.ticket == ticket), None)

    def turn_away(self, id_: str) -> None:
        self._stop_asking(id_)
        self._note_why_out(id_, TURNED_AWAY)

    def let_asker_in(self, id_: str, by_a_tap: bool) -> Phone:
        """It gets the name that it gave. It takes that from another phone only if a card has said so."""
        name, phone = self._asking[id_].name, self._let_in(id_)
        may_have_it = name and (not self.holders(name) or (by_a_tap and self.has_phone(name)))
        return self.sit(phone, name) if may_have_it else phone

    def invite(self) -> str:
        """The secret for a QR code. One is shown for a minute and works for five."""
        self._require_open()
        now = self._clock()
        self._invites = {secret: until for secret, until in self._invites.items() if until > now}
        if max(self._invites.values(), default=now) < now + INVITE_SECONDS - 60:
            self._invites[secrets.token_urlsafe(12)] = now + INVITE_SECONDS
        return list(self._invites)[-1]

    def enter(self, secret: str, cookie: str, address: str) -> str:
        """By an invitation or the host's link. Returns the phone's cookie."""
        self._wrong.check(address)
        as_host, known = _same(secret, self.host_link), self.phone(cookie)
        if known:
            self._save(replace(known, role="host") if as_host else known)
            return cookie
        if not as_host:
            self._require_invited(secret, address)
        cookie = secrets.token_urlsafe(24)
        self._let_in(_hash(cookie), as_host)
        return cookie

    def expect_new_host(self) -> None:
        self._new_host_until = self._clock() + NEW_HOST_SECONDS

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

    def remove(self, number: int) -> None:
        """Invitations end too, since the phone may have kept one."""
        self._drop(number, REMOVED)
        self._invites = {}

    def lock(self, locked: bool) -> None:
        self._db.save_setting("locked", locked)
        self.locked, self._asking, self._invites = locked, {}, {}
        self.changes += 1

    def _knock_in_words(self, name: str | None) -> str:
        replaces = f", in place of the phone that is {name}'s now" if name and self.has_phone(name) else ""
        return f"{name or 'A phone'} asks to be let in{replaces}."

    def _require_open(self) -> None:
        require(not self.locked or self._clock() < self._new_host_until, "The host has locked the table.")

    def _require_invited(self, secret: str, address: str) -> None:
        self._require_open()
        if self._invites.get(secret, -1) < self._clock():
            self._wrong.count(address)
            raise Refused("That invitation has run out: scan a fresh one.")

    def _new_code(self) -> str:
        taken = {asking.code for asking in self._asking.values()}
        while (code := "".join(secrets.choice(DIGITS) for _ in range(CODE_LENGTH))) in taken:
            pass
        return code

    def _let_in(self, id_: str, as_host: bool = False) -> Phone:
        hosts = [phone for phone in self.phones if phone.role == "host"]
        takes_over = self._clock() < self._new_host_until
        number = 1 + max((phone.number for phone in self.phones), default=0)
        phone = Phone(id_, number, "host" if as_host or takes_over or not self._phones else "player")
        if len(self._phones) >= MOST_PHONES:
            self._make_room(phone)
        self._save(phone, *(replace(host, role="player") for host in hosts if takes_over))
        self._stop_asking(id_)
        self._new_host_until = -1.0
        return phone

    def _make_room(self, newcomer: Phone) -> None:
        """The oldest idle phone goes, one with no name first. A host is never kept out."""
        at_the_table = {person for person, _, left in _holders(self._ledger) if not left}
        idle = [
            phone for phone in self.phones if not phone.acts_for_anyone and phone.person not in at_the_table
        ]
        require(idle or newcomer.role == "host", f"{MOST_PHONES} phones are in: the host must remove one.")
        if idle:
            self._drop(min(idle, key=lambda phone: phone.person is not None).number, CROWDED_OUT)

    def _drop(self, number: int, why: str) -> None:
        with self._db.transaction():
            self._db.run("DELETE FROM phones WHERE number = ?", number)
        for phone in self.phones:
            if phone.number == number:
                self._note_why_out(phone.id, why)
                self.proposals.drop(phone.id)
        self._read()

    def _stop_asking(self, id_: str) -> None:
        self._asking = {other: asking for other, asking in self._asking.items() if other != id_}
        self.changes += 1

    def _note_why_out(self, id_: str, why: str) -> None:
        self._why_out = dict([*self._why_out.items(), (id_, why)][-MOST_PHONES:])

    def _save(self, *phones: Phone) -> None:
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
        self.changes += phones != self._phones
        self._phones = {id_: replace(phone, company=company) for id_, phone in phones.items()}


def _holders(ledger: Ledger | None) -> set[tuple[str, str, bool]]:
    return {(seat.person, seat.name, seat.left) for seat in ledger.seats} if ledger else set()


def _hash(cookie: str) -> str:
    return hashlib.sha256(cookie.encode(errors="replace")).hexdigest()


def _same(given: str, secret: str) -> bool:
    return hmac.compare_digest(_hash(given), _hash(secret))
