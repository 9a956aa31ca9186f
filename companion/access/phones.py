"""Who may do what: watchers, the phones that were let in, and the host."""

import hashlib
import hmac
import secrets
from contextlib import suppress
from dataclasses import astuple, dataclass, replace
from pathlib import Path
from typing import Protocol

from companion.access.throttle import Throttle
from companion.cues import DIGITS, Clock
from companion.files import write_secret
from companion.games.core.errors import Refused, require
from companion.games.core.names import name_key
from companion.store.database import Database, NotStored

CODE_LENGTH = 4
CODE_SECONDS = 120
INVITE_SECONDS = 300
NEW_HOST_SECONDS = 180
MOST_ASKING = 12
MOST_ASKING_FROM_ONE_ADDRESS = 3
MOST_PHONES = 200


@dataclass(frozen=True)
class Phone:
    """A phone that was let in."""

    id: str  # the hash of its cookie, so that neither the store nor a backup can open the door
    number: int
    role: str  # "player" or "host"
    seat: str | None = None

    @property
    def label(self) -> str:
        return f"{self.seat}'s phone" if self.seat else f"phone {self.number}" if self.number else "a script"


SCRIPT = Phone("", 0, "host")


@dataclass(frozen=True)
class Asking:
    """A phone that shows a code, and waits for it to be keyed on the box."""

    code: str
    address: str
    until: float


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


class PhoneRegistry:
    """The phones that are in, and those that ask. Only the table's writer changes it.

    It replaces its dictionaries and never alters them, so that other threads can read without a lock.
    """

    def __init__(self, db: Database, key: str, clock: Clock) -> None:
        self._db, self._key, self._clock = db, key, clock
        self.changes = 0  # grows whenever a phone's page may have to change
        self._phones = {row[0]: Phone(*row) for row in db.run("SELECT id, number, role, seat FROM phones")}
        self._asking: dict[str, Asking] = {}
        self._invites: dict[str, float] = {}
        self._new_host_until = -1.0
        self._wrong = Throttle(5, 1 / 15, "Too many wrong codes: wait a quarter of a minute.", clock)
        self.locked = bool(db.setting("locked", False))
        self.host_link = hmac.new(key.encode(), b"link", "sha256").hexdigest()[:32]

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

    def ask(self, address: str) -> str:
        """Returns the cookie of a phone that now shows a code."""
        self._require_open()
        asking = self.asking()
        neighbours = [id_ for id_, other in asking.items() if other.address == address]
        if len(neighbours) >= MOST_ASKING_FROM_ONE_ADDRESS:
            del asking[neighbours[0]]
        require(len(asking) < MOST_ASKING, "Too many phones are asking: try again in two minutes.")
        cookie = secrets.token_urlsafe(24)
        self._asking = asking | {
            _hash(cookie): Asking(self._new_code(), address, self._clock() + CODE_SECONDS)
        }
        self.changes += 1
        return cookie

    def admit(self, code: str) -> Phone:
        """By a code keyed on the box."""
        self._wrong.check("the box")
        for id_, asking in self.asking().items():
            if asking.code == code:
                return self._let_in(id_)
        self._wrong.count("the box")
        raise Refused("No phone shows that code.")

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

    def sit(self, phone: Phone, seat: str | None) -> None:
        require(phone.id in self._phones, "Only a phone can take a seat.")
        self._save(replace(self._phones[phone.id], seat=seat))

    def follow_rename(self, old: str, new: str) -> None:
        for phone in self.phones:
            if phone.seat and name_key(phone.seat) == name_key(old):
                with suppress(NotStored):  # the rename is stored, and a phone can pick its seat again
                    self.sit(phone, new)

    def remove(self, number: int) -> None:
        """Invitations end too, since the phone may have kept one."""
        with self._db.transaction():
            self._db.run("DELETE FROM phones WHERE number = ?", number)
        self._phones = {id_: phone for id_, phone in self._phones.items() if phone.number != number}
        self._invites = {}
        self.changes += 1

    def lock(self, locked: bool) -> None:
        self._db.save_setting("locked", locked)
        self.locked, self._asking, self._invites = locked, {}, {}
        self.changes += 1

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
        self._save(phone, *(replace(host, role="player") for host in hosts if takes_over))
        self._asking = {other: asking for other, asking in self._asking.items() if other != id_}
        self._new_host_until = -1.0
        if len(self._phones) > MOST_PHONES:
            self.remove(min(self.phones, key=lambda old: old.role == "host").number)
        return phone

    def _save(self, *phones: Phone) -> None:
        with self._db.transaction():
            for phone in phones:
                self._db.run("INSERT OR REPLACE INTO phones VALUES (?, ?, ?, ?)", *astuple(phone))
        self._phones = self._phones | {phone.id: phone for phone in phones}
        self.changes += 1


def _hash(cookie: str) -> str:
    return hashlib.sha256(cookie.encode(errors="replace")).hexdigest()


def _same(given: str, secret: str) -> bool:
    return hmac.compare_digest(_hash(given), _hash(secret))
