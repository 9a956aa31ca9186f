"""Takes the box's own speaker out of what its microphone hears.

Each clip is played by a process of its own, and so comes out after a lag that differs from clip to clip.
The cancellers made for telephones need a steady lag. This one finds each clip's lag by correlation, and keeps
what it has learnt of the room from clip to clip, in a Kalman filter over blocks of frequencies.
"""

import math
from collections import deque
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from companion.hearing import RATE, Floats

BLOCK = 512  # samples
TAIL_BLOCKS = 8  # of the room's echo: 256 ms
LEAD = 48  # samples of the filter that come before the direct sound
EARLIEST, LATEST = -RATE // 10, RATE * 3 // 10  # how far a clip may be from the time that it was given
MATCHED = 16 * BLOCK  # samples of the microphone in which a clip's lag is looked for
FOLLOWED = 4 * BLOCK  # and how often, after its beginning
DISTINCT = 18.0  # a lag must fit this many times better than the others do on average
WHITENING = 0.6  # with more, the frequencies that a tune lacks outvote its notes
DRIFT = 0.002  # the share of the filter that may be out of date after each block
CLIPS_KEPT = 3

Spectra = NDArray[np.complex128]


@dataclass
class _Clip:
    """What the speaker played. Places are counted in samples from the start of the microphone's stream."""

    sound: Floats
    given_at: int
    heard_at: int | None = None

    def may_sound(self, place: int) -> bool:
        return EARLIEST <= place - self.given_at < len(self.sound) + LATEST + TAIL_BLOCKS * BLOCK


class EchoCanceller:
    """Cleans one microphone's stream, a block at a time. With nothing playing, it changes nothing."""

    def __init__(self) -> None:
        self._clips: deque[_Clip] = deque(maxlen=CLIPS_KEPT)
        self._recent = np.zeros(MATCHED)
        self._place = 0
        self._filter: Spectra = np.zeros((TAIL_BLOCKS, BLOCK + 1), complex)
        self._doubt = np.zeros(self._filter.shape)  # the variance of each weight
        self._gain = 0.0  # of the direct sound, in power
        self._unexplained = np.zeros(BLOCK + 1)

    def play(self, sound: Floats, at: float) -> None:
        """A clip begins this many seconds into the stream, and cuts short any earlier one."""
        place = round(at * RATE)
        for clip in self._clips:
            clip.sound = clip.sound[: max(0, place - clip.given_at)]
        if len(sound):
            self._clips.append(_Clip(sound, place))

    def clean(self, block: Floats) -> Floats:
        self._recent = np.concatenate([self._recent[BLOCK:], block])
        self._place += BLOCK
        clips = [clip for clip in self._clips if clip.may_sound(self._place)]
        if not clips:
            return block
        if self._place - clips[-1].given_at < LATEST + MATCHED or self._place % FOLLOWED == 0:
            self._find(clips[-1])
        length = (TAIL_BLOCKS + 1) * BLOCK
        played = np.zeros(length)
        for clip in clips:
            if clip.heard_at is not None:
                played += _part(clip.sound, self._place - length - clip.heard_at + LEAD, length)
        if not played.any():
            return block
        pairs = np.lib.stride_tricks.sliding_window_view(played, 2 * BLOCK)[::-BLOCK]
        spectra = np.fft.rfft(pairs)
        self._learn(spectra, block - self._echo(spectra))
        return np.asarray(block - self._echo(spectra), np.float32)

    def _echo(self, played: Spectra) -> NDArray[np.float64]:
        return np.fft.irfft((self._filter * played).sum(axis=0))[BLOCK:]

    def _learn(self, played: Spectra, left: NDArray[np.float64]) -> None:
        """The more is left that the speaker cannot explain, such as a shout, the less the filter moves."""
        error, power = np.fft.rfft(np.pad(left, (BLOCK, 0))), np.abs(played) ** 2
        self._unexplained = (self._unexplained + np.abs(error) ** 2) / 2
        step = self._doubt / ((self._doubt * power).sum(axis=0) + self._unexplained + 1e-30)
        self._filter += np.fft.rfft(np.fft.irfft(step * played.conj() * error)[:, :BLOCK], 2 * BLOCK)
        self._doubt *= 1 - step * power / 2
        self._doubt += DRIFT * np.abs(self._filter) ** 2

    def _find(self, clip: _Clip) -> None:
        """Looks for the clip in the last half second, which also follows two cards whose clocks differ."""
        first = self._place - MATCHED - clip.given_at - LATEST
        played = _part(clip.sound, first, MATCHED + LATEST - EARLIEST)
        if not played.any():
            return
        size = 1 << len(played).bit_length()
        cross = np.fft.rfft(played, size) * np.fft.rfft(self._recent, size).conj()
        fits = np.abs(np.fft.irfft(cross / (np.abs(cross) ** WHITENING + 1e-30))[: LATEST - EARLIEST])
        best = int(fits.argmax())
        if fits[best] > DISTINCT * fits.mean():
            clip.heard_at = clip.given_at + LATEST - best
            self._expect_the_gain_of(played[best:][:MATCHED])

    def _expect_the_gain_of(self, played: NDArray[np.float64]) -> None:
        """Opens the filter to learning at first, and again if the speaker proves much louder than that."""
        if np.count_nonzero(played) >= BLOCK:
            gain = float(self._recent @ played / (played @ played)) ** 2
            if gain > 4 * self._gain:
                self._gain = gain
                self._doubt += 2 * gain * np.exp(-np.arange(TAIL_BLOCKS))[:, None]


def _part(sound: Floats, start: int, length: int) -> NDArray[np.float64]:
    """A slice that has silence wherever it reaches past either end."""
    part, inside = np.zeros(length), sound[max(0, start) : max(0, start + length)]
    part[max(0, -start) :][: len(inside)] = inside
    return part


def resampled(sound: Floats, rate: int) -> Floats:
    """At the microphone's rate, with nothing folded down from above it."""
    unit = rate // math.gcd(rate, RATE)
    size = unit << (len(sound) // unit).bit_length()
    wide = np.fft.irfft(np.fft.rfft(sound, size), size * RATE // rate) * RATE / rate
    return np.asarray(wide[: len(sound) * RATE // rate], np.float32)
