"""What passes between the table and the box: button edges in; cues, screens and faults out."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from enum import StrEnum

DIGITS = ("1", "2", "3", "4", "5", "6")
BUTTONS = (*DIGITS, "dishonesty", "robbery", "out", "undo")
COUNT_IN_SECONDS = 1.5

Clock = Callable[[], float]

# A part of the box names itself and says what is wrong in one sentence, or None once it is well again.
Report = Callable[[str, str | None], None]


def has_digits(buttons: Collection[str]) -> bool:
    """Whether a box with these buttons can key numbers."""
    return all(digit in buttons for digit in DIGITS)


@dataclass(frozen=True)
class Edge:
    """A button going down or coming up, `at` a time on the monotonic clock."""

    button: str
    down: bool
    at: float


class Chore(StrEnum):
    """What the buttons can ask of the box itself."""

    READ_ALOUD = "read aloud"
    SHUT_DOWN = "shut down"


class Sound(StrEnum):
    """The kinds of cue. Each has its tune and its lamps."""

    READY = "ready"
    KEY = "key"  # half a call, or another step that awaits more keys
    DONE = "done"
    REFUSAL = "refusal"
    CHALLENGE = "challenge"
    TRUTH = "truth"
    LIE = "lie"
    CANT_SEE = "cant_see"
    OUT = "out"
    WIN = "win"
    ROBBERY = "robbery"  # the count-in, the noise and the bell, all of it
    ALARM = "alarm"  # "Thief!" or "Peeker!": cuts a robbery short
    HUSH = "hush"  # cuts a robbery short and says nothing
    GOODBYE = "goodbye"


@dataclass(frozen=True)
class Countdown:
    """A robbery on the monotonic clock. The count-in ends at `shut_at`; `noise` is cover, ticks or silent."""

    shut_at: float
    bell_at: float
    noise: str = "cover"


@dataclass(frozen=True)
class Cue:
    """A one-off sound with `words` to speak after it, and an `aside` for a table that likes the box to chat.

    `names` are the players in seat order, for a voice that must say one of them by seat number.
    A robbery is one cue, so that its bell depends on no disk. Only ROBBERY, ALARM and HUSH interrupt one.
    """

    sound: Sound
    words: str = ""
    countdown: Countdown | None = None
    aside: str = ""
    names: tuple[str, ...] = ()


@dataclass(frozen=True)
class Screen:
    """What the box's small display shows, top to bottom."""

    title: str = ""  # whose turn, and the pot
    big: str = ""  # the call, the verdict or a code
    detail: str = ""
    prompt: str = ""  # what to key next, or the address
    names: tuple[str, ...] = ()  # the players in seat order, so that the display can shorten or number them
