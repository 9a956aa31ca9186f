"""Cuts a stream of sound into short utterances: stretches in which one voice stands out from the room."""

from collections import deque
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from companion.hearing import RATE, Floats

FRAME = 512  # samples: 32 ms
# Lengths in frames.
PAUSE = 11  # without the voice, which ends an utterance
ONE_WORD = 12  # a stretch no longer than this may be half of "five... three"
LONG_PAUSE = 22  # and so the other half is awaited for this long
SHORTEST = 10  # nothing shorter is a command
LONGEST = 78  # anything over 2.5 s is talk, and never reaches the speech model
FEWEST_LOUD = 4  # a click or a thump has fewer
BEFORE, AFTER = 3, 4  # kept around the voice: with more, the model hears the crowd too
HISS_REACH = 6  # how far from a vowel a hiss still counts as its consonant, and not as dice in a cup
ROOM_FRAMES = 250  # the room's level is that of the last 8 s
FIRST_FRAMES = 48
PAUSE_SECONDS = (PAUSE + 1) * FRAME / RATE

# Ratios of power. A pair is for the band of vowels and then for the band of consonants.
STANDS_OUT = 5.0  # an utterance's vowels, over the room
OVER_ROOM = np.array([3.3, 6.0])  # the edges of an utterance, over the room
UNDER_PEAK = np.array([1 / 200, 1 / 2000])  # and under its own vowels, which leaves out an echo's tail
FAINTEST = 1e-7  # -70 dB of full scale: a vowel any fainter is the microphone's own noise

_WINDOW = np.hanning(FRAME) / FRAME * 2.3  # scaled so that a band's sum is its mean power
_HZ = np.fft.rfftfreq(FRAME, 1 / RATE)
_BANDS = np.array([(low <= _HZ) & (high > _HZ) for low, high in ((150, 2000), (3000, 8000))], float)
_NO_FRAMES = np.zeros(0, np.intp)


@dataclass(frozen=True)
class Utterance:
    """A stretch of sound. `start` and `end` are the voice's, in seconds from the start of the stream."""

    sound: Floats
    start: float
    end: float


class _Stretch(NamedTuple):
    """Frames from `start` up to `end`, counted from the start of the stream."""

    start: int
    end: int


class UtteranceCutter:
    """Takes sound in pieces of any size, and keeps only the last four seconds of it."""

    def __init__(self) -> None:
        kept = LONGEST + 2 * LONG_PAUSE
        self._frames: deque[Floats] = deque(maxlen=kept)
        self._powers = np.zeros((kept, 2))  # of the frames since the last stretch of voice, the newest last
        self._room = np.zeros((ROOM_FRAMES, 2))
        self._room_count = self._count = 0
        self._words: _Stretch | None = None  # single words, which another may follow
        self._rest: Floats = np.zeros(0, np.float32)

    @property
    def seconds(self) -> float:
        """How much sound it has been given."""
        return (self._count * FRAME + len(self._rest)) / RATE

    def feed(self, sound: Floats, masked: bool = False) -> list[Utterance]:
        """The utterances that this sound completes. Masked sound is neither a voice nor the room."""
        sound = np.concatenate([self._rest, sound])
        whole = len(sound) - len(sound) % FRAME
        frames, self._rest = sound[:whole].reshape(-1, FRAME), sound[whole:]
        utterances = []
        for frame in frames:
            self._add(frame, masked)
            if (ended := self._ended()) and SHORTEST <= ended.end - ended.start <= LONGEST:
                utterances.append(self._cut(ended))
        return utterances

    def finish(self) -> list[Utterance]:
        """The utterance that the end of the stream cuts off, if any."""
        return self.feed(np.zeros((LONG_PAUSE + 2) * FRAME, np.float32), masked=True)

    def _add(self, frame: Floats, masked: bool) -> None:
        power = _BANDS @ np.abs(np.fft.rfft(frame * _WINDOW)) ** 2
        self._frames.append(frame)
        self._powers[:-1], self._powers[-1] = self._powers[1:], 0 if masked else power
        self._count += 1
        if not masked:
            self._room[self._room_count % ROOM_FRAMES] = power
            self._room_count += 1

    def _ended(self) -> _Stretch | None:
        """The stretch of voice that is now known to be over."""
        voiced = self._voiced()
        if not len(voiced):
            words = self._words
            if words and self._count - words.end > LONG_PAUSE:
                self._words = None
                return words
            return None
        if self._count - voiced[-1] <= PAUSE + 1:
            return None
        self._powers[:] = 0
        stretch = _Stretch(int(voiced[0]), int(voiced[-1]) + 1)
        if stretch.end - stretch.start > ONE_WORD:
            self._words = None
            return stretch
        self._words = _Stretch(self._words.start, stretch.end) if self._words else stretch
        return None

    def _voiced(self) -> NDArray[np.intp]:
        """The frames of the first stretch of voice that stands out from the room."""
        vowels = self._powers[:, 0]
        peak = np.sort(vowels)[-FEWEST_LOUD]
        if peak < FAINTEST:
            return _NO_FRAMES
        room = self._room_level()
        if peak < room[0] * STANDS_OUT:
            return _NO_FRAMES
        frames = np.flatnonzero(_voice(self._powers, np.maximum(room * OVER_ROOM, peak * UNDER_PEAK)))
        for stretch in np.split(frames, np.flatnonzero(np.diff(frames) > PAUSE + 1) + 1):
            if np.count_nonzero(vowels[stretch] >= room[0] * STANDS_OUT) >= FEWEST_LOUD:
                return stretch + (self._count - len(vowels))
        return _NO_FRAMES

    def _room_level(self) -> NDArray[np.float64]:
        """The lower quartile, or less at first: a clip that is trimmed to the voice has hardly any room."""
        heard = np.sort(self._room[: self._room_count], axis=0)
        return np.asarray(heard[len(heard) // (4 if len(heard) > FIRST_FRAMES else 16)])

    def _cut(self, stretch: _Stretch) -> Utterance:
        oldest = self._count - len(self._frames)
        frames = list(self._frames)[max(0, stretch.start - BEFORE - oldest) : stretch.end + AFTER - oldest]
        return Utterance(np.concatenate(frames), stretch.start * FRAME / RATE, stretch.end * FRAME / RATE)


def _voice(powers: NDArray[np.float64], thresholds: NDArray[np.float64]) -> NDArray[np.bool_]:
    """Which frames belong to the voice: two or more of vowel in a row, and any hiss close to those."""
    loud, hiss = (powers > thresholds).T
    vowel = loud & (np.convolve(loud, np.ones(3), "same") > 1)
    near_vowel = np.convolve(vowel, np.ones(2 * HISS_REACH + 1), "same") > 0
    return np.asarray(vowel | (hiss & near_vowel))
