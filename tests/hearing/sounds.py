"""Synthetic speech and noise for the tests of listening."""

from functools import cache

import numpy as np

from benchmarks.hearing.voices import espeak
from companion.hearing import RATE
from hardware.audio.waveform import as_wav


@cache
def said(words, voice="en-gb"):
    return espeak(voice, words) / 2


def scene(*parts, hiss=0.002):
    """Words, sounds and seconds of quiet, one after the other, over a faint hiss."""
    sounds = [
        said(part) if isinstance(part, str) else np.zeros(round(part * RATE)) if np.isscalar(part) else part
        for part in parts
    ]
    sound = np.concatenate(sounds)
    return (sound + hiss * np.random.default_rng(0).standard_normal(len(sound))).astype(np.float32)


def hum(seconds, loudness=0.2):
    return loudness * np.sin(2 * np.pi * 300 * np.arange(round(seconds * RATE)) / RATE)


def wav(*parts):
    return as_wav(scene(*parts), RATE)
