"""When each spot of the zone last changed, at a cost that does not depend on the camera's size."""

import math
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.vision import boxes
from companion.vision.reading import Box, Picture

_SIDE = 256  # of the thumbnail that is compared
_LIGHT = (15, 15)  # each spot is divided by the light around it, which cancels flicker and soft shadows
_DARK = 24  # added to that light, or noise in the dark would count as motion
_LEVEL = 100  # an evenly lit spot's value after the division
_LEAST_CHANGE, _NOISES = 13, 4.5  # a change is this many levels, and this many times the usual noise
_NOISIEST = 8.0
_FADE = 0.3  # of each frame goes into the past that the next is compared with


@dataclass(frozen=True)
class Changes:
    """For each spot of a picture of `shape`, the time when it last changed. Never written to."""

    times: NDArray[np.float64]
    shape: tuple[int, ...]
    latest: float

    def within(self, box: Box) -> float:
        across, down = self.times.shape[1] / self.shape[1], self.times.shape[0] / self.shape[0]
        return float(boxes.cut_out(self.times, boxes.scaled(box, across, down)).max())


class Motion:
    """Compares each spot with its average over the last few frames, which is less noisy than any one."""

    def __init__(self) -> None:
        self.changes = Changes(np.full((1, 1), -math.inf), (1, 1), -math.inf)
        self._settled: Picture | None = None
        self._noise = 3.0

    def see(self, picture: Picture, at: float) -> bool:
        """Note what differs in this picture as changed `at` that time, and say whether anything does."""
        now = _evenly_lit(_thumbnail(picture))
        if self._settled is None or picture.shape != self.changes.shape:
            self._settled, self.changes = now, Changes(np.full(now.shape[:2], at), picture.shape, at)
            return True
        changed = self._changed(cv2.absdiff(now, self._settled))
        self._settled = cv2.addWeighted(self._settled, 1 - _FADE, now, _FADE, 0)
        if not cv2.countNonZero(changed):
            return False
        cv2.copyTo(now, cv2.dilate(changed, np.ones(_LIGHT, np.uint8)), self._settled)  # leaving no ghost
        times = self.changes.times.copy()
        times[changed > 0] = at
        self.changes = Changes(times, picture.shape, at)
        return True

    def _changed(self, difference: Picture) -> Picture:
        """The spots that differ by more than noise in any colour, leaving out lone specks."""
        blue, green, red = cv2.split(difference)
        largest = cv2.max(cv2.max(blue, green), red)
        sample = np.sort(largest[::8, ::8], axis=None)
        self._noise += min(
            max(float(sample[len(sample) // 2]) - self._noise, -0.25), 0.5
        )  # one bump is not noise
        least = max(_LEAST_CHANGE, _NOISES * min(self._noise, _NOISIEST))
        differs = cv2.threshold(largest, least, 1, cv2.THRESH_BINARY)[1]
        neighbours = cv2.boxFilter(differs, -1, (3, 3), normalize=False)
        return cv2.threshold(neighbours, 2, 1, cv2.THRESH_BINARY)[1]


def _thumbnail(picture: Picture) -> Picture:
    """Sample first and average after: averaging every pixel would cost in proportion to the camera."""
    height, width = picture.shape[:2]
    shrink = _SIDE / max(height, width)
    size = max(1, round(width * shrink)), max(1, round(height * shrink))
    sampled = cv2.resize(picture, (2 * size[0], 2 * size[1]), interpolation=cv2.INTER_NEAREST)
    return cv2.resize(sampled, size, interpolation=cv2.INTER_AREA)


def _evenly_lit(thumbnail: Picture) -> Picture:
    light = cv2.convertScaleAbs(cv2.blur(thumbnail, _LIGHT), alpha=0.5, beta=_DARK / 2)
    return cv2.divide(cv2.convertScaleAbs(thumbnail, alpha=0.5, beta=_DARK / 2), light, scale=_LEVEL)
