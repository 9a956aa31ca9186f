"""The requests that let phones in, seat them and put them out."""

from dataclasses import dataclass

from companion.access.phones import Phone
from companion.table.parts import Request, WriterParts


@dataclass(frozen=True)
class AskIn(Request[str]):
    """Gives the cookie of a phone that now shows a code."""

    address: str

    def carry_out(self, table: WriterParts) -> str:
        return table.phones.ask(self.address)


class Invite(Request[str]):
    """Gives the secret for a QR code."""

    def carry_out(self, table: WriterParts) -> str:
        return table.phones.invite()


@dataclass(frozen=True)
class Enter(Request[str]):
    """Lets a phone in by an invitation or the host's link, and gives its cookie."""

    secret: str
    cookie: str
    address: str

    def carry_out(self, table: WriterParts) -> str:
        return table.phones.enter(self.secret, self.cookie, self.address)


@dataclass(frozen=True)
class Sit(Request[None]):
    """Seats a phone as a player, or with None as nobody."""

    phone: Phone
    seat: str | None

    def carry_out(self, table: WriterParts) -> None:
        table.phones.sit(self.phone, self.seat)


@dataclass(frozen=True)
class RemovePhone(Request[None]):
    """Puts a phone out."""

    number: int

    def carry_out(self, table: WriterParts) -> None:
        table.phones.remove(self.number)


@dataclass(frozen=True)
class LockTable(Request[None]):
    """Stops or allows letting phones in."""

    locked: bool

    def carry_out(self, table: WriterParts) -> None:
        table.phones.lock(self.locked)


@dataclass(frozen=True)
class MakeScorekeeper(Request[None]):
    """Lets a phone act for anyone although it has a seat, or takes that away."""

    number: int
    scorekeeper: bool

    def carry_out(self, table: WriterParts) -> None:
        table.phones.make_scorekeeper(self.number, self.scorekeeper)


@dataclass(frozen=True)
class LetSeatlessKeepScore(Request[None]):
    """Sets whether a phone with no seat may act for anyone."""

    allowed: bool

    def carry_out(self, table: WriterParts) -> None:
        table.phones.let_seatless_keep_score(self.allowed)
