"""What a cheap camera on an arm, in a tavern's light, does to the picture of a table."""

import math
from dataclasses import dataclass, field
from functools import cache

import cv2
import numpy as np

from companion.vision.pictures import jpeg
from companion.vision.reading import Picture
from hardware.cameras.demo_wobble import STRONGEST, Wobble
from training.render.chance import Chance, floats

_COARSE = 8  # pixels to one sample of the light
_LEVEL = 128  # of the light, for no change


@dataclass(frozen=True)
class Shadow:
    """An arm's shadow: a band that crosses the whole picture."""

    starts: float
    seconds: float
    direction: float
    darkness: float
    softness: float  # of its edges, as a share of the picture's width

    def light(self, at: float, across: Picture, down: Picture) -> Picture:
        """The share of the light that is left, at places measured in widths from the picture's middle."""
        along = across * math.cos(self.direction) + down * math.sin(self.direction)
        middle = 1.6 * ((at - self.starts) / self.seconds - 0.5)
        return floats(1 - self.darkness * np.clip((0.12 - np.abs(along - middle)) / self.softness, 0, 1))


@dataclass
class Lens:
    """Each fault is off at 0."""

    wobble: Wobble
    noise: int = 2
    hunting: float = 0  # how far the exposure swings. The white balance swings half as far
    flicker: float = 0  # the same for candles, and the bands that a rolling shutter makes of a mains lamp
    shadows: list[Shadow] = field(default_factory=list)
    quality: int = 0  # of JPEG, as a webcam sends it

    @classmethod
    def drawn(cls, chance: Chance, until: float, worst: bool = False) -> "Lens":
        """One with some of the faults in some measure, or with all at their `worst`."""

        def measure(odds: float) -> float:
            if worst:
                return 1
            return chance.random() if chance.odds(odds) else 0

        lens = cls(Wobble(chance, STRONGEST * measure(0.85)), chance.randint(1, 4), 0.2 * measure(0.6))
        if squeezed := measure(0.6):
            lens.quality = round(85 - 40 * squeezed)
        for _ in range(math.ceil(2 * measure(0.5))):
            when = chance.uniform(0, until), chance.uniform(1, 4)
            looks = chance.uniform(0, math.tau), chance.uniform(0.2, 0.45), chance.scale(0.015, 0.1)
            lens.shadows.append(Shadow(*when, *looks))
        return lens

    def filmed(self, table: Picture, at: float) -> Picture:
        picture = self.wobble.filmed(table, at)
        height, width = picture.shape[:2]
        if self.hunting or self.flicker or self.shadows:
            light = cv2.resize(self._light(at, height, width), (width, height))
            picture = cv2.multiply(picture, light, scale=1 / _LEVEL)
        grain = _grain(self.noise, height, width)[round(at * 1000) % (height - 1) :][:height]
        picture = cv2.addWeighted(picture, 1, grain, 1, -32)
        if not self.quality:
            return picture
        return np.asarray(
            cv2.imdecode(np.frombuffer(jpeg(picture, self.quality), np.uint8), cv2.IMREAD_COLOR)
        )

    def _light(self, at: float, height: int, width: int) -> Picture:
        rows, columns = np.ogrid[0:height:_COARSE, 0:width:_COARSE]
        across, down = columns / width - 0.5, (rows - height / 2) / width
        light = 1 + self.flicker * (np.sin(at * 23) + 0.5 * np.sin(down * 19 + at * 41)) + 0 * across
        for shadow in self.shadows:
            light = light * shadow.light(at, across, down)
        warmth = self.hunting / 2 * math.sin(2.3 * at + 1)
        gains = floats((1 - warmth, 1, 1 + warmth)) * (1 + self.hunting * math.sin(4.1 * at))
        return np.asarray((light[..., None] * gains * _LEVEL).clip(0, 255), np.uint8)


@cache
def _grain(strength: int, height: int, width: int) -> Picture:
    """Each frame takes another part of it."""
    noise = Chance(strength).noise(2 * height, width, 3) * strength + 32
    return np.asarray(noise.clip(0, 255), np.uint8)
