"""What games share in giving the box's buttons a meaning.

A game's `keys` is a pure function of the keys pressed so far. It gives a command, or a prompt for more.
"""

from dataclasses import dataclass

from companion.cues import DIGITS, Sound
from companion.games.core.ledger import Ledger

Keys = tuple[str, ...]
ACCEPT = "dishonesty"
STEPS = {"1": -10, "2": -5, "3": -1, "4": 1, "5": 5, "6": 10}


@dataclass(frozen=True)
class Hints:
    """What the box knows besides the game: a sensor's best `guess`, and at whose `place` it saw that."""

    guess: tuple[int, ...] = ()
    place: int | None = None
    has_digits: bool = True
    has_sensor: bool = False  # for what the game waits for, so that a guess may yet come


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
    lingers: bool = False  # once timed out, its keys still come before any button but a digit


@dataclass(frozen=True)
class Choice:
    """A number or a player that is on offer or, if `accepted`, chosen; and the keys pressed after that."""

    value: int
    accepted: bool = False
    rest: Keys = ()


def choose_number(offered: int, pressed: Keys, least: int, most: int) -> Choice:
    """`1` `2` `3` take off 10, 5 and 1, `4` `5` `6` add 1, 5 and 10, and Dishonesty accepts."""
    number = max(least, min(offered, most))
    for index, key in enumerate(pressed):
        if key == ACCEPT:
            return Choice(number, True, pressed[index + 1 :])
        number = max(least, min(number + STEPS.get(key, 0), most))
    return Choice(number)


def choose_player(ledger: Ledger, offered: int, pressed: Keys) -> Choice:
    """A digit names a seat, and Dishonesty accepts the offer. Past six seats, digits step through them.

    Raises Refused for a seat that is not there.
    """
    if len(ledger.present) > len(DIGITS):
        seat = choose_number(ledger.number(offered), pressed, 1, len(ledger.present))
        return Choice(ledger.numbered(seat.value).id, seat.accepted, seat.rest)
    for index, key in enumerate(pressed):
        if key == ACCEPT or key in DIGITS:
            player = offered if key == ACCEPT else ledger.numbered(int(key)).id
            return Choice(player, True, pressed[index + 1 :])
    return Choice(offered)


def how_to_choose_player(ledger: Ledger) -> str:
    """The display's bottom line while `choose_player` waits."""
    return "3/4 steps, Dishonesty OK" if len(ledger.present) > len(DIGITS) else "Dishonesty, or key seat"
