"""How a phone gets in, by a code, a tap, an invitation or the host's link, and how it is put out."""

import hmac
import secrets
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Protocol

from companion.access.phones import SCRIPT, Phone, PhoneRegistry, id_of
from companion.access.proposals import Card, Proposals
from companion.access.throttle import Throttle
from companion.cues import DIGITS, Clock
from companion.files import write_secret
from companion.games.core.errors import Refused, require
from companion.store.store import Store

CODE_LENGTH = 4
CODE_SECONDS = 120
INVITE_SECONDS = 300
NEW_HOST_SECONDS = 180
MOST_ASKING = 12
MOST_ASKING_FROM_ONE_ADDRESS = 3
MOST_PHONES = 200
RAN_OUT = "Nobody let this phone in within two minutes."
TURNED_AWAY = "This phone was not let in."
REMOVED = "The host has removed this phone."
CROWDED_OUT = "This phone was idle, and made room for another."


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


class EntranceView(Protocol):
    """What any thread may read of the `Entrance`."""

    locked: bool
    host_link: str

    def script(self, key: str) -> Phone | None: ...
    def code_of(self, cookie: str) -> str | None: ...
    def why_out(self, cookie: str) -> str | None: ...
    def cards(self, phone: Phone, seq: int) -> tuple[Card, ...]: ...


class Entrance:
    """The phones that ask, and the ways in. Like its `registry`, only the table's writer changes it."""

    def __init__(self, store: Store, clock: Clock) -> None:
        self._db, self._key, self._clock = store.db, host_key(store.folder), clock
        self.registry, self.proposals = PhoneRegistry(store), Proposals(clock)
        self._asking: dict[str, Asking] = {}
        self._invites: dict[str, float] = {}
        self._why_out: dict[str, str] = {}
        self._new_host_until = -1.0
        self._wrong = Throttle(5, 1 / 15, "Too many wrong codes: wait a quarter of a minute.", clock)
        self.locked = bool(self._db.setting("locked", False))
        self.host_link = hmac.new(self._key.encode(), b"link", "sha256").hexdigest()[:32]

    def script(self, key: str) -> Phone | None:
        return SCRIPT if _same(key, self._key) else None

    def asking(self) -> dict[str, Asking]:
        return {id_: asking for id_, asking in self._asking.items() if asking.until > self._clock()}

    def code_of(self, cookie: str) -> str | None:
        asking = self.asking().get(id_of(cookie))
        return asking.code if asking else None

    def why_out(self, cookie: str) -> str | None:
        """For a phone that is neither in nor asking: what became of it, if that is remembered."""
        return self._why_out.get(id_of(cookie))

    def cards(self, phone: Phone, seq: int) -> tuple[Card, ...]:
        """What this phone is asked to agree to, and what it has asked itself."""
        at_the_door = self.asking().values() if phone.acts_for_anyone else ()
        knocks = (Card(each.ticket, self._knock_in_words(each.name)) for each in at_the_door)
        return (*self.proposals.cards(phone.id, phone.seat, phone.acts_for_anyone, seq), *knocks)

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
        self._asking = asking | {id_of(cookie): Asking(self._new_code(), address, until, name)}
        self._note_why_out(id_of(cookie), RAN_OUT)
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
        name, phone, registry = self._asking[id_].name, self._let_in(id_), self.registry
        may_have_it = name and (not registry.holders(name) or (by_a_tap and registry.has_phone(name)))
        return registry.sit(phone, name) if may_have_it else phone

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
        as_host, known = _same(secret, self.host_link), self.registry.phone(cookie)
        if known:
            self.registry.save(replace(known, role="host") if as_host else known)
            return cookie
        if not as_host:
            self._require_invited(secret, address)
        cookie = secrets.token_urlsafe(24)
        self._let_in(id_of(cookie), as_host)
        return cookie

    def expect_new_host(self) -> None:
        self._new_host_until = self._clock() + NEW_HOST_SECONDS

    def remove(self, number: int) -> None:
        """Invitations end too, since the phone may have kept one."""
        for phone in self.registry.phones:
            if phone.number == number:
                self._put_out(phone, REMOVED)
        self._invites = {}

    def lock(self, locked: bool) -> None:
        self._db.save_setting("locked", locked)
        self.locked, self._asking, self._invites = locked, {}, {}

    def _knock_in_words(self, name: str | None) -> str:
        is_held = name and self.registry.has_phone(name)
        replaces = f", in place of the phone that is {name}'s now" if is_held else ""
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
        hosts = [phone for phone in self.registry.phones if phone.role == "host"]
        takes_over = self._clock() < self._new_host_until
        number = 1 + max((phone.number for phone in self.registry.phones), default=0)
        phone = Phone(id_, number, "host" if as_host or takes_over or not self.registry.phones else "player")
        if len(self.registry.phones) >= MOST_PHONES:
            self._make_room(phone)
        self.registry.save(phone, *(replace(host, role="player") for host in hosts if takes_over))
        self._stop_asking(id_)
        self._new_host_until = -1.0
        return phone

    def _make_room(self, newcomer: Phone) -> None:
        """An idle phone goes. A host is never kept out."""
        idle = self.registry.idle()
        require(idle or newcomer.role == "host", f"{MOST_PHONES} phones are in: the host must remove one.")
        if idle:
            self._put_out(idle[0], CROWDED_OUT)

    def _put_out(self, phone: Phone, why: str) -> None:
        self.registry.delete(phone)
        self._note_why_out(phone.id, why)
        self.proposals.drop(phone.id)

    def _stop_asking(self, id_: str) -> None:
        self._asking = {other: asking for other, asking in self._asking.items() if other != id_}

    def _note_why_out(self, id_: str, why: str) -> None:
        self._why_out = dict([*self._why_out.items(), (id_, why)][-MOST_PHONES:])


def _same(given: str, secret: str) -> bool:
    return hmac.compare_digest(id_of(given), id_of(secret))
