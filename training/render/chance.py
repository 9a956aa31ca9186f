"""Seeded draws that the whole renderer shares. Colours are (blue, green, red) from 0 to 1."""

import colorsys
import math
from collections.abc import Sequence
from random import Random
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Colour = tuple[float, float, float]
T = TypeVar("T")


class Chance(Random):
    """Python's generator, which is the quicker for single draws, with NumPy's beside it for arrays."""

    def __init__(self, seed: int | str = 0) -> None:
        super().__init__(seed)
        self.arrays = np.random.default_rng(self.getrandbits(64))

    def odds(self, probability: float) -> bool:
        return self.random() < probability

    def scale(self, low: float, high: float) -> float:
        """A size or a gain: doubling is as likely as halving."""
        return math.exp(self.uniform(math.log(low), math.log(high)))

    def weighted(self, options: Sequence[tuple[T, float]]) -> T:
        return self.choices([option for option, _ in options], [weight for _, weight in options])[0]

    def colour(
        self,
        hue: tuple[float, float] = (0, 1),
        saturation: tuple[float, float] = (0, 1),
        value: tuple[float, float] = (0.05, 1),
    ) -> Colour:
        red, green, blue = colorsys.hsv_to_rgb(
            self.uniform(*hue) % 1, self.uniform(*saturation), self.uniform(*value)
        )
        return blue, green, red

    def noise(self, *shape: int) -> Array:
        return self.arrays.standard_normal(shape, dtype=np.float32)


def floats(values: Any) -> Array:
    return np.asarray(values, np.float32)
