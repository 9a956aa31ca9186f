"""Samples kept to be shown again, mirrored and turned: the harder they were, the more often."""

import numpy as np

from companion.vision.reader.patches import normalised
from training.coins.outlines import Outline
from training.crops import Crop
from training.render.chance import Array, Chance
from training.scenes import FinderSample

Sample = Crop | FinderSample | Outline


class Replay:
    """Making a sample costs about as much as learning from it, and most are soon too easy."""

    def __init__(self, capacity: int, chance: Chance) -> None:
        self._chance = chance
        self._kept: dict[int, tuple[Sample, Array]] = {}
        self._worth = np.zeros(capacity)
        self._added = 0

    def add(self, sample: Sample) -> int:
        slot = self._added % len(self._worth)
        self._kept[slot], self._worth[slot] = (sample, sample.target()), 0.1
        self._added += 1
        return slot

    def pick(self, count: int) -> list[int]:
        totals = self._worth.cumsum()
        return [int(slot) for slot in totals.searchsorted(self._chance.arrays.random(count) * totals[-1])]

    def grade(self, slots: list[int], losses: list[float]) -> None:
        """Worth is capped, and lower for real photos, since the very hardest are often mislabelled."""
        for slot, loss in zip(slots, losses, strict=True):
            self._worth[slot] = min(max(loss, 0), 0.5 if self._kept[slot][0].real else 1.2) ** 0.6

    def batch(self, slots: list[int]) -> tuple[Array, Array]:
        pictures, targets = zip(*(self._varied(*self._kept[slot]) for slot in slots), strict=True)
        return np.stack(pictures), np.stack(targets)

    def _varied(self, sample: Sample, target: Array) -> tuple[Array, Array]:
        chance, planes = self._chance, normalised(sample.pixels)
        if chance.odds(0.5):
            planes, target = planes[:, :, ::-1], mirrored(target)
        for _ in range(0 if sample.upright or chance.odds(0.3) else chance.randrange(4)):
            planes, target = planes.swapaxes(1, 2)[:, :, ::-1], mirrored(sample.transposed(target))
        if chance.odds(0.15):
            planes = planes[chance.sample(range(3), 3)]
        if isinstance(sample, FinderSample):  # it stands for any part of a picture, normalised as a whole
            planes = planes * chance.scale(0.5, 2) + chance.gauss(0, 0.4) + 0.15 * chance.noise(3, 1, 1)
        return planes, target


def mirrored(target: Array) -> Array:
    """Both kinds of target end with the offset across, the offset down and the size."""
    target = (target[:, :, ::-1] if target.ndim == 3 else target).copy()
    target[-3] *= -1
    return target
