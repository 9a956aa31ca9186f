"""Renders the buzzer's tunes as WAV sound for the speaker."""

import io
import wave

import numpy as np
from numpy.typing import NDArray

from companion.cues import Countdown
from hardware.audio.scheduler import robbery_parts
from hardware.audio.tunes import BELL_HZ, Note, Tune

RATE = 22050
Samples = NDArray[np.float32]


def tune_samples(tune: Tune) -> Samples:
    return np.concatenate([np.zeros(0, np.float32), *map(_pluck, tune.notes)])


def robbery_samples(countdown: Countdown) -> tuple[float, Samples]:
    """The whole robbery as one clip, and when it starts. The sound card's clock then places the bell."""
    (start, count_in), (shut_at, noise), (bell_at, bell) = robbery_parts(countdown)
    shut, ring = round((shut_at - start) * RATE), round((bell_at - start) * RATE)
    samples = np.zeros(ring + round(bell.seconds * RATE), np.float32)
    _mix(samples[:shut], tune_samples(count_in))
    _mix(samples[shut:ring], tune_samples(noise) * np.float32(0.6))
    if countdown.noise == "cover":  # a hiss hides the clink of coins better than any tone
        _mix(samples[shut:ring], np.random.default_rng(0).random(ring - shut, np.float32) * 0.6 - 0.3)
    _mix(samples[ring:], tune_samples(bell))
    return start, samples


def as_wav(samples: Samples) -> bytes:
    buffer = io.BytesIO()
    with wave.open(buffer, "wb") as file:
        file.setparams((1, 2, RATE, len(samples), "NONE", ""))
        file.writeframes((samples.clip(-1, 1) * 32767).astype("<i2").tobytes())
    return buffer.getvalue()


def _pluck(note: Note) -> Samples:
    """A note that fades like a struck thing, with soft ends so that it does not click."""
    t = np.arange(round(note.seconds * RATE), dtype=np.float32) / RATE
    phase = 2 * np.pi * note.hz * t
    overtone, loudness = (0.5, 0.6) if note.hz == BELL_HZ else (2.0, 0.45)
    envelope = np.exp(-3 * t) * np.clip(np.minimum(t, note.seconds - t) / 0.002, 0, 1)
    return np.asarray(loudness * envelope * (np.sin(phase) + 0.6 * np.sin(overtone * phase)), np.float32)


def _mix(into: Samples, part: Samples) -> None:
    length = min(len(into), len(part))
    into[:length] += part[:length]
