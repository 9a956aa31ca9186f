"""Decides what the buzzer and lamps do, and when. Pure: the time is passed in."""

import math
from collections import deque
from collections.abc import Iterable
from enum import Enum, auto
from typing import Generic, TypeVar

from companion.cues import COUNT_IN_SECONDS, Countdown, Cue, Sound
from hardware.audio.tunes import BELL, COUNT_IN, TUNES, Tune, eyes_shut

TOGETHER_SECONDS = 0.2  # cues this close come from one move, such as a lie and the win, and play in turn
MAX_BACKLOG_SECONDS = 3.0
BELL_DUE_SECONDS = 0.02

T = TypeVar("T")


class Joining(Enum):
    """How a cue joins what is playing."""

    CUTS_IN = auto()
    FOLLOWS = auto()
    DROPPED = auto()


class Timeline(Generic[T]):
    """The coming changes of one output, which returns to `rest` after each run."""

    def __init__(self, rest: T) -> None:
        self._rest = self._value = rest
        self._changes: deque[tuple[float, T]] = deque()

    @property
    def next_at(self) -> float:
        return self._changes[0][0] if self._changes else math.inf

    @property
    def ends_at(self) -> float:
        return self._changes[-1][0] if self._changes else -math.inf

    def play(self, start: float, steps: Iterable[tuple[T, float]]) -> None:
        """Replaces whatever was planned from `start` on."""
        while self._changes and self._changes[-1][0] >= start:
            self._changes.pop()
        for value, seconds in steps:
            self._changes.append((start, value))
            start += seconds
        self._changes.append((start, self._rest))

    def advance(self, now: float) -> T:
        """The value for `now`. Steps that were missed are skipped, so lateness never adds up."""
        while self.next_at <= now:
            self._value = self._changes.popleft()[1]
        return self._value


class CueScheduler:
    """The newest cue cuts in, except that a robbery and its bell are protected."""

    def __init__(self) -> None:
        self.pitch: Timeline[int] = Timeline(0)
        self.lamps: Timeline[tuple[str, ...]] = Timeline(())
        self._cut_in_at = -math.inf
        self._bell_at = -math.inf

    @property
    def next_at(self) -> float:
        return min(self.pitch.next_at, self.lamps.next_at)

    def add(self, cue: Cue, now: float) -> Joining:
        if cue.sound is Sound.ROBBERY:
            return self._rob(cue.countdown, now) if cue.countdown else Joining.DROPPED
        joining = self._joining_for(cue.sound, now)
        if joining is Joining.CUTS_IN:
            self._cut_in(cue.sound, now)
        elif joining is Joining.FOLLOWS:
            self._follow(TUNES[cue.sound], now)
        return joining

    def _joining_for(self, sound: Sound, now: float) -> Joining:
        interrupts = sound in (Sound.ALARM, Sound.HUSH)
        if now < self._bell_at - BELL_DUE_SECONDS:
            return Joining.CUTS_IN if interrupts else Joining.DROPPED
        ringing = now < self._bell_at + BELL.seconds
        together = now < self._cut_in_at + TOGETHER_SECONDS and not interrupts
        if ringing or together:
            return Joining.FOLLOWS if self.pitch.ends_at < now + MAX_BACKLOG_SECONDS else Joining.DROPPED
        return Joining.CUTS_IN

    def _cut_in(self, sound: Sound, now: float) -> None:
        self._cut_in_at, self._bell_at = now, -math.inf
        tune = TUNES[sound]
        self.pitch.play(now, tune.notes)
        if tune.blinks or sound is Sound.HUSH:  # a key's beep leaves the verdict's lamp alight
            self.lamps.play(now, tune.blinks)

    def _follow(self, tune: Tune, now: float) -> None:
        self.pitch.play(max(now, self.pitch.ends_at), tune.notes)
        if tune.blinks:
            self.lamps.play(max(now, self.lamps.ends_at), tune.blinks)

    def _rob(self, countdown: Countdown, now: float) -> Joining:
        self._cut_in(Sound.HUSH, now)
        self._bell_at = countdown.bell_at
        for start, tune in robbery_parts(countdown):
            self.pitch.play(start, tune.notes)
            self.lamps.play(start, tune.blinks)
        return Joining.CUTS_IN


def cuts_speech(cue: Cue, joining: Joining) -> bool:
    """Whether a cue stops a sentence. The next move does, and the beep of a key does not."""
    return joining is Joining.CUTS_IN and (bool(cue.words) or cue.sound is not Sound.KEY)


def robbery_parts(countdown: Countdown) -> list[tuple[float, Tune]]:
    """The count-in, the noise and the bell, each with the time at which it starts."""
    return [
        (countdown.shut_at - COUNT_IN_SECONDS, COUNT_IN),
        (countdown.shut_at, eyes_shut(countdown.noise, countdown.bell_at - countdown.shut_at)),
        (countdown.bell_at, BELL),
    ]
