"""What games share in giving the box's buttons a meaning.

A game's `keys` is a pure function of the keys pressed so far. It gives a command, or a prompt for more.
Spoken answers come as keys too: a yes is a button, and a number or a name is a key that no button has.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from companion.cues import DIGITS, Sound
from companion.games.core.errors import require
from companion.games.core.ledger import Ledger

Keys = tuple[str, ...]
ACCEPT = "dishonesty"
STEPS = {"1": -10, "2": -5, "3": -1, "4": 1, "5": 5, "6": 10}
Fields = Mapping[str, Any]  # a command as JSON
UNKNOWN: Fields = {}  # something may have been called, and nobody knows what
MOST_REMEMBERED = 8


@dataclass(frozen=True)
class Signs:
    """What suggests that the box has missed a move.

    `before` and `since` the last call, these seemed to be made but were never played, as the `heeded` were.
    The `clear` ones were heard surely. The last call may have come `by_ear`, and the lifted dice lie at this
    player's `place`.
    """

    before: tuple[Fields, ...] = ()
    since: tuple[Fields, ...] = ()
    heeded: tuple[Fields, ...] = ()
    clear: tuple[Fields, ...] = ()
    by_ear: bool = False
    place: int | None = None

    def with_unheeded(self, move: Fields, before: bool = False) -> "Signs":
        if before:
            return replace(self, before=_latest(*self.before, move))
        return replace(self, since=_latest(*self.since, move))

    def with_heard(self, move: Fields, sure: bool) -> "Signs":
        others = (each for each in self.clear if each != move)
        return replace(self.with_unheeded(move), clear=_latest(*others, *([move] if sure else [])))

    def with_heeded(self, move: Fields) -> "Signs":
        return replace(self.without(move), heeded=_latest(*self.heeded, move))

    def without(self, move: Fields | None) -> "Signs":
        return replace(self, since=tuple(each for each in self.since if each != move))

    def after_a_call(self) -> "Signs":
        return replace(self, before=_latest(*self.before, *self.since), since=())


def _latest(*moves: Fields) -> tuple[Fields, ...]:
    return moves[-MOST_REMEMBERED:]


@dataclass(frozen=True)
class Doubt:
    """What a lifted cup showed, and the signs that it may not be the cup or the call that the box has."""

    values: tuple[int, ...]
    signs: Signs


@dataclass(frozen=True)
class Hints:
    """What the box knows besides the game: a sensor's best `guess`, and at whose `place` it saw that."""

    guess: tuple[int, ...] = ()
    place: int | None = None
    has_digits: bool = True
    has_sensor: bool = False  # for what the game waits for, so that a guess may yet come
    doubt: Doubt | None = None  # that must be settled before anything is judged


NO_HINTS = Hints()


@dataclass(frozen=True)
class Prompt:
    """What the box asks for next. A phone can answer with the `form` of that name."""

    words: str
    big: str = ""
    form: str = ""
    detail: str = ""  # for the display's middle line
    spoken: str = ""
    sound: Sound = Sound.KEY
    keys: Keys | None = None  # the keys to remember, where that is not all of those pressed
    on_undo: Keys = ()  # the keys that remain when Undo is pressed
    on_refusal: Keys = ()  # the keys that remain if the rules refuse the command that they lead to
    looks_for: str = ""  # the kind of sensor that must look at once, before the rest is keyed
    patient: bool = False  # its keys never lapse, since play cannot go on without the answer
    yes: str = ""  # the button that a spoken yes stands for
    no: str = ""
    wants: tuple[str, ...] = ()  # what else can be said in answer: "said" (a score), "number" or "player"
    choices: tuple[tuple[str, Mapping[str, Any]], ...] = ()  # a phone's buttons, each with its command


@dataclass(frozen=True)
class Choice:
    """A number or a player that is on offer or, if `accepted`, chosen; and the keys pressed after that."""

    value: int
    accepted: bool = False
    rest: Keys = ()


def number_key(number: int) -> str:
    return f"#{number}"


def player_key(player: int) -> str:
    return f"@{player}"


def spoken_player(key: str) -> int | None:
    return int(key[1:]) if key.startswith("@") else None


def choose_number(offered: int, pressed: Keys, least: int, most: int) -> Choice:
    """`1` `2` `3` take off 10, 5 and 1, `4` `5` `6` add 1, 5 and 10, and Dishonesty accepts."""
    number = max(least, min(offered, most))
    for index, key in enumerate(pressed):
        if key == ACCEPT:
            return Choice(number, True, pressed[index + 1 :])
        if key.startswith("#"):
            require(least <= int(key[1:]) <= most, f"It must be from {least} to {most}.")
            return Choice(int(key[1:]), True, pressed[index + 1 :])
        number = max(least, min(number + STEPS.get(key, 0), most))
    return Choice(number)


def choose_player(ledger: Ledger, offered: int, pressed: Keys) -> Choice:
    """A digit names a seat, and Dishonesty accepts the offer. Past six seats, digits step through them.

    Raises Refused for a seat that is not there.
    """
    for index, key in enumerate(pressed):
        if (named := spoken_player(key)) is not None:
            return Choice(named, True, pressed[index + 1 :])
        if key in DIGITS and len(ledger.present) > len(DIGITS):
            offered = ledger.numbered(
                choose_number(ledger.number(offered), (key,), 1, len(ledger.present)).value
            ).id
        elif key == ACCEPT or key in DIGITS:
            player = offered if key == ACCEPT else ledger.numbered(int(key)).id
            return Choice(player, True, pressed[index + 1 :])
    return Choice(offered)


def how_to_choose_player(ledger: Ledger) -> str:
    """The display's bottom line while `choose_player` waits."""
    return "3 back, 4 on, Dishonesty" if len(ledger.present) > len(DIGITS) else "Dishonesty, or key seat"
