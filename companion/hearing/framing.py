"""Prepares an utterance for the speech model, which is easily misled by other talk at its edges."""

import numpy as np

from companion.hearing import RATE, Floats
from companion.hearing.echo import resampled
from companion.hearing.utterances import FRAME

PEAK = 0.5
SILENCE_AROUND = (RATE // 10, RATE // 4)  # samples: without it, the model is apt to repeat a short phrase
SILENCE_AROUND_A_FADE = (0, RATE // 20)
CORE = 0.1  # in power: the voice's core reaches from the first to the last frame this close to the loudest
FADE_IN, FADE_OUT = 0.144, 0.24  # seconds from the core at which a third of the sound is left
CHILD_HZ = 240  # the model has heard few voices above this pitch
SLOWED = 0.87  # about the ratio of a woman's formants to a child's


def first_hearing(sound: Floats) -> Floats:
    """With its margins faded."""
    return prepared(_faded(sound[FRAME:]), SILENCE_AROUND_A_FADE)


def second_hearing(sound: Floats) -> Floats:
    """With no fade, since that can hide a consonant."""
    return prepared(_as_an_adult(sound[FRAME:]))


def prepared(sound: Floats, silence: tuple[int, int] = SILENCE_AROUND) -> Floats:
    """As the model hears best: at one level, and with silence around it."""
    sound = sound - sound.mean()
    return np.pad(sound * np.float32(PEAK / max(np.abs(sound).max(), 1e-12)), silence)


def _faded(sound: Floats) -> Floats:
    """Fainter the further it is from the voice's core, so that a neighbour's syllable is no word."""
    step = FRAME // 2
    powers = np.convolve(_frames(sound, step).var(axis=1), [1, 2, 1], "same")
    core, places = np.flatnonzero(powers >= powers.max() * CORE), np.arange(len(sound))
    before, after = (core[0] * step - places) / FADE_IN, (places - (core[-1] + 1) * step) / FADE_OUT
    away = np.maximum(before, after).clip(0) / RATE
    return np.asarray((sound - sound.mean()) * np.exp(-(away**2)), np.float32)


def _as_an_adult(sound: Floats) -> Floats:
    """A child's voice played slower, and so deeper. Any other voice is left as it is."""
    frames = _frames(sound, FRAME)
    loudest = frames[np.argsort(frames.var(axis=1))[-len(frames) // 3 :]]
    likeness = np.fft.irfft(np.abs(np.fft.rfft(loudest, 2 * FRAME)) ** 2)
    shortest, longest = RATE // 450, RATE // 70  # periods
    period = shortest + np.median(likeness[:, shortest:longest].argmax(axis=1))
    return resampled(sound, round(RATE * SLOWED)) if period * CHILD_HZ < RATE else sound


def _frames(sound: Floats, length: int) -> Floats:
    return sound[: len(sound) // length * length].reshape(-1, length)
