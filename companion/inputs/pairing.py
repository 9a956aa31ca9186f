"""Letting phones in from the box: by the code that a phone shows or, on a kit without digits, by a press."""

from collections.abc import Collection

from companion.access.phones import CODE_LENGTH, PhoneRegistry
from companion.access.throttle import TooOften
from companion.cues import DIGITS, Cue, Sound
from companion.games.core.errors import Refused, require
from companion.table.table import Table

BETWEEN_DIGITS = 8.0


class KeypadPairing:
    """In mid-round a code begins with a hold, so that a stranger's asking cannot swallow calls."""

    def __init__(self, table: Table, door: PhoneRegistry, buttons: Collection[str]) -> None:
        self._table, self._door = table, door
        self.has_digits = all(digit in buttons for digit in DIGITS)
        self._keyed, self._keyed_at = "", 0.0

    @property
    def keyed(self) -> str:
        return self._keyed if self._table.clock() < self._keyed_at + BETWEEN_DIGITS else ""

    def begins_with(self, button: str) -> bool:
        codes = [asking.code for asking in self._door.asking().values()]
        if self.has_digits:
            return any(code[0] == button for code in codes)
        return button == "dishonesty" and bool(codes)

    def wants(self, button: str, between_rounds: bool) -> bool:
        """Whether a tap is the porter's rather than the game's."""
        if self.has_digits:
            return button in DIGITS and bool(self.keyed or (between_rounds and self._door.asking()))
        return between_rounds and self.begins_with(button)

    def take(self, button: str) -> None:
        if not self.has_digits:
            codes = [asking.code for asking in self._door.asking().values()]
            require(len(codes) == 1, "A press lets a phone in when exactly one is asking: wait two minutes.")
            self._admit(codes[0])
        elif len(code := self.keyed + button) == CODE_LENGTH:
            self._admit(code)
        else:
            self._keyed, self._keyed_at = code, self._table.clock()
            self._table.cues.append(Cue(Sound.KEY))

    def forget(self) -> None:
        self._keyed = ""

    def expect_new_host(self) -> None:
        self._door.expect_new_host()
        self._table.say(Sound.READY, "The next phone let in is the host.")

    def _admit(self, code: str) -> None:
        self.forget()
        try:
            phone = self._door.admit(code)
        except TooOften as why:
            raise Refused(str(why)) from None
        self._table.say(Sound.DONE, f"A phone is let in{' as the host' * (phone.role == 'host')}.")
