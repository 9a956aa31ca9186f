"""The requests that let phones in, seat them and put them out."""

from companion.access.phones import Phone
from companion.table.door import Door, request


class Admissions(Door):
    """The part of `TableService` that changes the registry of phones."""

    @request
    def ask_in(self, address: str) -> str:
        """Returns the cookie of a phone that now shows a code."""
        return self._phones.ask(address)

    @request
    def invite(self) -> str:
        """Returns the secret for a QR code."""
        return self._phones.invite()

    @request
    def enter(self, secret: str, cookie: str, address: str) -> str:
        """Lets a phone in by an invitation or the host's link. Returns its cookie."""
        return self._phones.enter(secret, cookie, address)

    @request
    def sit(self, phone: Phone, seat: str | None) -> None:
        self._phones.sit(phone, seat)

    @request
    def remove_phone(self, number: int) -> None:
        self._phones.remove(number)

    @request
    def lock(self, locked: bool) -> None:
        self._phones.lock(locked)

    @request
    def make_scorekeeper(self, number: int, scorekeeper: bool) -> None:
        self._phones.make_scorekeeper(number, scorekeeper)

    @request
    def let_seatless_keep_score(self, allowed: bool) -> None:
        self._phones.let_seatless_keep_score(allowed)
