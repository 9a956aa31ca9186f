"""What passes between the table and the box: button edges in; cues, screens and faults out."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

DIGITS = ("1", "2", "3", "4", "5", "6")
BUTTONS = (*DIGITS, "dishonesty", "robbery", "out", "undo")
COUNT_IN_SECONDS = 1.5

# A part of the box names itself and says what is wrong in one sentence, or None once it is well again.
Report = Callable[[str, str | None], None]


@dataclass(frozen=True)
class Edge:
    """A button going down or coming up, `at` a time on the monotonic clock."""

    button: str
    down: bool
    at: float


class Sound(StrEnum):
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
    """A one-off sound with words to speak after it.

    A robbery is one cue, so that its bell depends on no disk. Only ROBBERY, ALARM and HUSH interrupt one.
    """

    sound: Sound
    words: str = ""
    countdown: Countdown | None = None


@dataclass(frozen=True)
class Screen:
    """What the box's small display shows, top to bottom."""

    title: str = ""  # whose turn, and the pot
    big: str = ""  # the call, the verdict or a code
    detail: str = ""
    prompt: str = ""  # what to key next, or the address
