"""Sound for the speaker: the buzzer's tunes as samples, and WAV to and from samples."""

import io
import wave

import numpy as np
from numpy.typing import NDArray

from companion.cues import Countdown
from hardware.audio.scheduler import robbery_parts
from hardware.audio.tunes import BELL_HZ, Tune, TuneNote

RATE = 22050
Samples = NDArray[np.float32]


def tune_samples(tune: Tune) -> Samples:
    return np.concatenate([np.zeros(0, np.float32), *map(_pluck, tune.notes)])


def robbery_samples(countdown: Countdown, words: bytes = b"") -> tuple[float, Samples]:
    """The whole robbery as one clip, and when it starts. The sound card's clock then places the bell."""
    (start, count_in), (shut_at, noise), (bell_at, bell) = robbery_parts(countdown)
    shut, ring = round((shut_at - start) * RATE), round((bell_at - start) * RATE)
    samples = np.zeros(ring + round(bell.seconds * RATE), np.float32)
    _mix(samples[:shut], tune_samples(count_in))
    if words:
        spoken = without_silence(at_own_rate(words))[:shut]
        samples[shut - len(spoken) : shut] = spoken
    _mix(samples[shut:ring], tune_samples(noise) * np.float32(0.6))
    if countdown.noise == "cover":  # a hiss hides the clink of coins better than any tone
        _mix(samples[shut:ring], np.random.default_rng(0).random(ring - shut, np.float32) * 0.6 - 0.3)
    _mix(samples[ring:], tune_samples(bell))
    return start, samples


def as_wav(samples: Samples, rate: int = RATE) -> bytes:
    buffer = io.BytesIO()
    with wave.open(buffer, "wb") as file:
        file.setparams((1, 2, rate, len(samples), "NONE", ""))
        file.writeframes((samples.clip(-1, 1) * 32767).astype("<i2").tobytes())
    return buffer.getvalue()


def from_wav(sound: bytes) -> tuple[Samples, int]:
    """The samples of a 16-bit mono WAV, and their rate."""
    with wave.open(io.BytesIO(sound)) as file:
        return np.frombuffer(file.readframes(len(sound)), "<i2") / np.float32(32768), file.getframerate()


def at_gain(sound: bytes, gain: float) -> bytes:
    if gain == 1:
        return sound
    samples, rate = from_wav(sound)
    return as_wav(samples * np.float32(gain), rate)


def without_silence(samples: Samples) -> Samples:
    """Voices pad what they say, and the microphone is deaf for as long as a sentence plays."""
    audible = np.flatnonzero(np.abs(samples) > np.abs(samples).max(initial=0) / 100)
    return samples[audible[0] : audible[-1] + 1] if len(audible) else samples[:0]


def at_own_rate(sound: bytes) -> Samples:
    samples, rate = from_wav(sound)
    places = np.arange(0, len(samples), rate / RATE)
    return np.asarray(np.interp(places, np.arange(len(samples)), samples), np.float32)


def _pluck(note: TuneNote) -> Samples:
    """A note that fades like a struck thing, with soft ends so that it does not click."""
    t = np.arange(round(note.seconds * RATE), dtype=np.float32) / RATE
    phase = 2 * np.pi * note.hz * t
    overtone, loudness = (0.5, 0.6) if note.hz == BELL_HZ else (2.0, 0.45)
    envelope = np.exp(-3 * t) * np.clip(np.minimum(t, note.seconds - t) / 0.002, 0, 1)
    return np.asarray(loudness * envelope * (np.sin(phase) + 0.6 * np.sin(overtone * phase)), np.float32)


def _mix(into: Samples, part: Samples) -> None:
    length = min(len(into), len(part))
    into[:length] += part[:length]
