"""What the arbiter remembers from one input to the next. None of it is stored."""

import math
from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from companion.arbiter.effects import NewGame, Proof
from companion.arbiter.inputs import RollCall, Source
from companion.cues import DIGITS, Countdown
from companion.games.core.keys import Keys, Prompt, Signs
from companion.games.core.waits import Timer
from companion.games.messages import Command
from companion.sensors import Question


@dataclass(frozen=True)
class LastAct:
    """The act that made the last move, other than housekeeping. It began `at` and was `stored_at`."""

    command: Command
    source: Source
    at: float
    stored_at: float
    seq: int


@dataclass(frozen=True)
class Keyed:
    """Keys that wait for more. `place` is the seat that was on offer, which must not change under them."""

    keys: Keys
    at: float
    place: int | None = None


@dataclass(frozen=True)
class Offer:
    """A question of the box's own, and what a yes leads to. Saying the `heard` words again is a yes too."""

    prompt: Prompt
    then: Command | Keys | NewGame | RollCall
    at: float
    heard: Mapping[str, Any] | None = None


@dataclass(frozen=True)
class Look:
    """One lift of one cup. A reading that comes back with another `number` is about some other lift."""

    number: int
    kind: str
    question: Question
    watching: bool = True
    early: bool = False  # the game does not wait for it yet
    then: Command | None = None  # for an early look: the spoken move to play once a cup goes up
    raised_by: str | None = None  # the phone that asked for an early look
    proof: Proof = Proof()
    seen_at: float = 0.0
    guess: tuple[int, ...] = ()
    old: tuple[int, ...] = ()  # from an earlier lift: the guess, if the sensor finds none
    signs: Signs = Signs()
    doubted: tuple[int, ...] = ()  # values that are known, while the box asks whose they are


@dataclass(frozen=True)
class Kept:
    """The values of the last lift, which move `seq` was judged on.

    They are "judged" while that move stands, may "mend" it once it is undone, and are only a "guess" once
    play has gone on. They are "doubted" while the box itself takes that move back, for the `signs`.
    """

    use: Literal["judged", "mend", "guess", "doubted"]
    values: tuple[int, ...]
    proof: Proof
    at: float
    seq: int = 0
    about: Hashable = None
    signs: Signs = Signs()


@dataclass(frozen=True)
class Race:
    """The timer that is running, or that ran last. `lead` is by how much the first cry beat its rival."""

    timer: Timer
    countdown: Countdown
    running: bool = True
    lead: float | None = None

    def button_of(self, command: Command) -> str | None:
        """The button that cries this, if it is a cry."""
        return next((button for button, cry in self.timer.cries.items() if type(command) is cry), None)


@dataclass
class Pending:
    """Only `arbitrate` changes it, and only in a copy."""

    last: LastAct | None = None
    pressed: tuple[str, float] = ("", -math.inf)  # the last button to go down, and when
    ready_at: float = -math.inf  # an answer that began before this was not meant for the open question
    keyed: Keyed | None = None
    code: Keyed | None = None  # a phone's
    offer: Offer | None = None
    look: Look | None = None
    looks: int = 0  # opened so far
    kept: Kept | None = None
    signs: Signs = Signs()
    race: Race | None = None
    roll_call: tuple[str, ...] = ()  # the people still to be called, the awaited one first
    explained: int = 0  # how often the rules were asked for with no game running
    flash: str = ""  # a passing word for the board, until the next move

    @property
    def early(self) -> Look | None:
        return self.look if self.look and self.look.early else None

    @property
    def is_asking(self) -> bool:
        """Whether people are in the middle of keying something, or of answering the box."""
        return bool(self.keyed or self.code or self.offer or self.early or self.roll_call)

    @property
    def watched(self) -> Look | None:
        """The look that a sensor should be working on. Whoever keys the values takes over from it."""
        taken_over = self.keyed and not self.early and any(key in DIGITS for key in self.keyed.keys)
        return self.look if self.look and self.look.watching and not taken_over else None

    @property
    def countdown(self) -> Countdown | None:
        return self.race.countdown if self.race and self.race.running else None
