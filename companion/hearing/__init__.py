"""From sound to spoken commands. It knows no game: the vocabulary is handed in."""

import numpy as np
from numpy.typing import NDArray

RATE = 16_000  # samples a second, mono, everywhere in this package
Floats = NDArray[np.float32]


def from_pcm(data: bytes) -> Floats:
    """Samples from signed 16-bit little-endian bytes."""
    return np.asarray(np.frombuffer(data, "<i2") * np.float32(1 / 32768))


def as_pcm(sound: Floats) -> bytes:
    return (sound * 32768).round().clip(-32768, 32767).astype("<i2").tobytes()


def decibels(sound: Floats) -> float:
    """Its level, where 0 is full scale."""
    return float(10 * np.log10(np.var(sound) + 1e-12))
