"""Simulated rooms: an echo, and a crowd that talks behind the speaker."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from companion.hearing import RATE, Floats

CLIPS_OF_TALK = 8


@dataclass(frozen=True)
class Room:
    """`echo` is the seconds that a sound takes to fall by 60 dB. The voice is `lead` dB over the crowd."""

    name: str
    echo: float
    lead: float
    has_one_talker: bool = False

    @property
    def margin(self) -> int:
        return 3 if self.has_one_talker else 1

    def around(self, voice: Floats, talk: Sequence[Floats], chance: np.random.Generator) -> Floats:
        """The voice as heard in this room, with `margin` seconds of the room before and after it."""
        near = levelled(self.echoed(np.pad(voice, self.margin * RATE), chance))
        others = [levelled(talk[n]) for n in chance.choice(len(talk), CLIPS_OF_TALK)]
        crowd = np.zeros(len(near), np.float32)
        for other in [np.concatenate(others)] if self.has_one_talker else others:
            crowd += other.take(np.arange(len(near)) + chance.integers(len(other)), mode="wrap")
        crowd = self.echoed(crowd, chance)
        mixed = near + crowd * (10 ** (-self.lead / 20) / crowd.std())
        return np.asarray(mixed * (chance.uniform(0.1, 0.7) / np.abs(mixed).max()), np.float32)

    def echoed(self, sound: Floats, chance: np.random.Generator) -> Floats:
        """The reflections begin after 5 ms, and carry a quarter of the direct sound's energy."""
        if not self.echo:
            return sound
        seconds = np.arange(round(self.echo * RATE)) / RATE
        response = chance.standard_normal(len(seconds)) * 1000 ** (-seconds / self.echo) * (seconds > 0.005)
        response *= 0.5 / np.linalg.norm(response)
        response[0] = 1
        size = 1 << (len(sound) + len(response)).bit_length()
        wet = np.fft.irfft(np.fft.rfft(sound, size) * np.fft.rfft(response, size))
        return wet[: len(sound)].astype(np.float32)


QUIET, LIVELY, LOUD = Room("quiet", 0, 35), Room("lively", 0.4, 18), Room("loud", 0.5, 10)
NEIGHBOUR = Room("neighbour", 0.3, 15, has_one_talker=True)
ROOMS = (QUIET, LIVELY, LOUD, NEIGHBOUR)


def levelled(sound: Floats) -> Floats:
    """Scaled to a power of 1 while someone speaks: in the 25 ms frames within 20 dB of the loudest."""
    sound = sound - sound.mean()
    powers = np.square(sound[: len(sound) // 400 * 400]).reshape(-1, 400).mean(axis=1)
    return np.asarray(sound / np.sqrt(powers[powers > powers.max() / 100].mean()), np.float32)
