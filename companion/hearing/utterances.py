"""Cuts a stream of sound into short utterances: stretches in which one voice stands out from the rest.

No level is absolute, so a faint microphone gives the same cuts as a loud one.
"""

from collections import deque
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from companion.hearing import RATE, Floats

FRAME = 512  # samples: 32 ms
# Lengths in frames.
PAUSE = 11  # without the voice, which ends an utterance
ONE_WORD = 22  # a stretch no longer than this may be half of "five... three"
LONG_PAUSE = 22  # and so it is joined to another that follows within this long
SHORTEST = 5  # nothing shorter is a word
LONGEST = 88  # anything over 2.8 s is talk, and never reaches the speech model
FEWEST_LOUD = 4  # a click or a thump has fewer
BEFORE, AFTER = 3, 4  # kept around the voice: with more, the model hears the crowd too
HISS_REACH = 6  # how far from a vowel a hiss still counts as its consonant, and not as dice in a cup
SOFT_EDGE = 3  # how far a word's soft beginning or end may reach under other people's talk
KEPT = LONGEST + 2 * LONG_PAUSE
ROOM_FRAMES = 250  # the room's level is that of the last 8 s
FIRST_FRAMES = 48
PAUSE_SECONDS = (PAUSE + 1) * FRAME / RATE

# Ratios of power. A pair is for the band of vowels and then for the band of consonants.
STANDS_OUT = 5.0  # an utterance's vowels, over the room
OVER_ROOM = np.array([3.3, 6.0])  # the edges of an utterance, over the room
UNDER_PEAK = np.array([1 / 200, 1 / 2000])  # and under its own vowels, which leaves out an echo's tail
OVER_TALK = np.array([4.0, 16.0])  # and over the louder syllables of whoever else is talking
SAME_VOICE = 1 / 6  # a vowel this close to the loudest is never taken for someone else's
LOUDER_SYLLABLES = 0.9  # the quantile

_WINDOW = np.hanning(FRAME) / FRAME * 2.3  # scaled so that a band's sum is its mean power
_HZ = np.fft.rfftfreq(FRAME, 1 / RATE)
_BANDS = np.array([(low <= _HZ) & (high > _HZ) for low, high in ((150, 2000), (3000, 8000))], float)

Powers = NDArray[np.float64]  # a row for each frame, and a column for each band
Flags = NDArray[np.bool_]


@dataclass(frozen=True)
class Utterance:
    """A stretch of sound. `start` and `end` are the voice's, in seconds from the start of the stream."""

    sound: Floats
    start: float
    end: float


class _Stretch(NamedTuple):
    """Frames from `start` up to `end`, counted from the start of the stream, and their loudest vowels."""

    start: int
    end: int
    peak: float

    @property
    def is_one_word(self) -> bool:
        return self.end - self.start <= ONE_WORD


class UtteranceCutter:
    """Takes sound in pieces of any size, and keeps only the last four seconds of it."""

    def __init__(self) -> None:
        # A recording may begin with the voice, which needs its margin like any other.
        self._frames: deque[Floats] = deque([np.zeros(FRAME, np.float32)] * BEFORE, maxlen=KEPT)
        self._powers = np.zeros((ROOM_FRAMES, 2))  # the newest last
        self._count = self._cut_up_to = 0
        self._last: _Stretch | None = None
        self._rest: Floats = np.zeros(0, np.float32)

    @property
    def seconds(self) -> float:
        """How much sound it has been given."""
        return (self._count * FRAME + len(self._rest)) / RATE

    def feed(self, sound: Floats) -> list[Utterance]:
        """The utterances that this sound completes."""
        sound = np.concatenate([self._rest, sound])
        whole = len(sound) - len(sound) % FRAME
        frames, self._rest = sound[:whole].reshape(-1, FRAME), sound[whole:]
        utterances = []
        for frame, power in zip(frames, np.abs(np.fft.rfft(frames * _WINDOW)) ** 2 @ _BANDS.T, strict=True):
            self._frames.append(frame)
            self._powers[:-1], self._powers[-1] = self._powers[1:], power
            self._count += 1
            utterances += self._take(self._first_stretch(PAUSE + 1))
        return utterances

    def finish(self) -> list[Utterance]:
        """The utterance that the end of the stream cuts off, if any."""
        return self._take(self._first_stretch(0))

    def _take(self, stretch: _Stretch | None) -> list[Utterance]:
        """A single word goes out at once, for "Thief!", and again with the next if that follows soon."""
        if stretch is None:
            return []
        last, self._last, self._cut_up_to = self._last, stretch, stretch.end
        starts = [last.start, stretch.start] if last and _are_a_pair(last, stretch) else [stretch.start]
        return [
            self._cut(start, stretch.end) for start in starts if SHORTEST <= stretch.end - start <= LONGEST
        ]

    def _cut(self, start: int, end: int) -> Utterance:
        first = self._count - len(self._frames)
        frames = list(self._frames)[max(0, start - BEFORE - first) : end + AFTER - first]
        return Utterance(np.concatenate(frames), start * FRAME / RATE, end * FRAME / RATE)

    def _first_stretch(self, pause: int) -> _Stretch | None:
        """The first stretch of the loudest voice since the last cut, once it has paused for this long."""
        heard = self._powers[-self._count :]
        fresh = heard[-min(KEPT, self._count - self._cut_up_to) :]
        if self._count - self._cut_up_to < FEWEST_LOUD:
            return None
        peak, room = np.sort(fresh[:, 0])[-FEWEST_LOUD], _room_level(heard)
        if peak <= room[0] * STANDS_OUT:
            return None
        audible = np.maximum(room * OVER_ROOM, peak * UNDER_PEAK)
        over_talk = np.minimum(_other_talk(heard[-KEPT:], peak) * OVER_TALK, [peak * SAME_VOICE, np.inf])
        run = _first_run(_voice(fresh, np.maximum(audible, over_talk)), fresh[:, 0] >= room[0] * STANDS_OUT)
        if not len(run) or len(fresh) - run[-1] <= pause:
            return None
        start, end = _with_soft_edges(run[0], run[-1] + 1, _voice(fresh, audible))
        offset = self._count - len(fresh)
        return _Stretch(offset + start, offset + end, float(fresh[run, 0].max()))


def _first_run(voice: Flags, stands_out: Flags) -> NDArray[np.intp]:
    """The frames of the first stretch of voice that has no pause in it, and is more than a thump."""
    frames = np.flatnonzero(voice)
    runs = np.split(frames, np.flatnonzero(np.diff(frames) > PAUSE + 1) + 1)
    return next((run for run in runs if np.count_nonzero(stands_out[run]) >= FEWEST_LOUD), frames[:0])


def _room_level(heard: Powers) -> Powers:
    """The lower quartile, or less at first: a clip that is trimmed to the voice has hardly any room."""
    rank = len(heard) // (4 if len(heard) > FIRST_FRAMES else 16)
    return np.asarray(np.partition(heard, rank, axis=0)[rank])


def _other_talk(heard: Powers, peak: float) -> Powers:
    """How loud it gets well away from the voice with this peak. That is a neighbour, or a noise."""
    away = heard[~_near(heard[:, 0] > peak * SAME_VOICE, PAUSE)]
    if len(away) < LONG_PAUSE:
        return np.zeros(2)
    return np.asarray(np.sort(away, axis=0)[int(len(away) * LOUDER_SYLLABLES)])


def _voice(powers: Powers, thresholds: Powers) -> Flags:
    """Which frames belong to the voice: two or more of vowel in a row, and any hiss close to those."""
    loud, hiss = (powers > thresholds).T
    vowel = loud & (np.convolve(loud, np.ones(3))[1:-1] > 1)
    return np.asarray(vowel | (hiss & _near(vowel, HISS_REACH)))


def _near(flags: Flags, reach: int) -> Flags:
    return np.asarray(np.convolve(flags, np.ones(2 * reach + 1))[reach:-reach] > 0)


def _with_soft_edges(start: int, end: int, audible: Flags) -> tuple[int, int]:
    before, after = audible[:start][::-1][:SOFT_EDGE], audible[end:][:SOFT_EDGE]
    return int(start - np.cumprod(before).sum()), int(end + np.cumprod(after).sum())


def _are_a_pair(first: _Stretch, second: _Stretch) -> bool:
    one_voice = SAME_VOICE < first.peak / second.peak < 1 / SAME_VOICE
    return first.is_one_word and second.is_one_word and one_voice and second.start - first.end <= LONG_PAUSE
