"""Letting phones in from the box: by the code that a phone shows or, on a kit without digits, by a press."""

from companion.access.phones import CODE_LENGTH, PhoneRegistry
from companion.access.throttle import TooOften
from companion.cues import DIGITS, Cue, Sound
from companion.games.core.errors import Refused, require
from companion.table.engine import Engine

BETWEEN_DIGITS = 8.0


class KeypadPairing:
    """Takes a phone's code from the buttons.

    In mid-round a code begins with a hold, so that a stranger's asking cannot swallow calls.
    """

    def __init__(self, engine: Engine, phones: PhoneRegistry, has_digits: bool) -> None:
        self._engine, self._phones, self._has_digits = engine, phones, has_digits
        self._keyed, self._keyed_at = "", 0.0

    @property
    def keyed(self) -> str:
        return self._keyed if self._engine.clock() < self._keyed_at + BETWEEN_DIGITS else ""

    def begins_with(self, button: str) -> bool:
        codes = [asking.code for asking in self._phones.asking().values()]
        if self._has_digits:
            return any(code[0] == button for code in codes)
        return button == "dishonesty" and bool(codes)

    def wants(self, button: str, between_rounds: bool) -> bool:
        """Whether a tap belongs to a code rather than to the game."""
        if self._has_digits:
            return button in DIGITS and bool(self.keyed or (between_rounds and self._phones.asking()))
        return between_rounds and self.begins_with(button)

    def take(self, button: str) -> None:
        if not self._has_digits:
            codes = [asking.code for asking in self._phones.asking().values()]
            require(len(codes) == 1, "A press lets a phone in when exactly one is asking: wait two minutes.")
            self._admit(codes[0])
        elif len(code := self.keyed + button) == CODE_LENGTH:
            self._admit(code)
        else:
            self._keyed, self._keyed_at = code, self._engine.clock()
            self._engine.cues.append(Cue(Sound.KEY))

    def forget(self) -> None:
        self._keyed = ""

    def expect_new_host(self) -> None:
        self._phones.expect_new_host()
        self._engine.say(Sound.READY, "The next phone let in is the host.")

    def _admit(self, code: str) -> None:
        self.forget()
        try:
            phone = self._phones.admit(code)
        except TooOften as why:
            raise Refused(str(why)) from None
        self._engine.say(
            Sound.DONE, "A phone is let in as the host." if phone.role == "host" else "A phone is let in."
        )
