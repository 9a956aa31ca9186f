"""When each spot of the table last changed, at a cost that does not depend on the camera's size."""

import math
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.vision import boxes
from companion.vision.reading import Box, Picture
from companion.vision.tracking.steady import UNMOVED, Pose, Steadier, enlarged, steadied

_SIDE = 256  # of the thumbnail that is compared
_LIGHT = (15, 15)  # each spot is divided by the light around it, which cancels flicker and soft shadows
_DARK = 24  # added to that light, or noise in the dark would count as motion
_LEVEL = 100  # an evenly lit spot's value after the division
_LEAST_CHANGE, _NOISES = 13, 4.5  # a change is this many levels, and this many times the usual noise
_NOISIEST = 8.0
_EDGE_SLACK = 0.35  # of the contrast around a spot is forgiven: blur, and what is left of the tremble
_FADE = 0.3  # of each frame goes into the past that the next is compared with
_RIM = 4  # pixels at the thumbnail's edge, where the tremble brings things in and out of view
_NEIGHBOURS = np.ones((3, 3), np.uint8)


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
    """Steadies each picture, and compares each spot with its average over the last few frames.

    `pose` is the last picture's. `jolt` is how far the camera was knocked aside just then, if it was.
    """

    def __init__(self) -> None:
        self.changes = Changes(np.full((1, 1), -math.inf), (1, 1), -math.inf)
        self.pose = UNMOVED
        self.jolt: Pose | None = None
        self._steadier: Steadier | None = None
        self._past: Picture = np.empty(0, np.uint8)
        self._noise = 3.0

    def see(self, picture: Picture, at: float) -> bool:
        """Note what differs in this picture as changed `at` that time, and say whether anything does."""
        lit = _evenly_lit(_thumbnail(picture))
        grey = cv2.cvtColor(lit, cv2.COLOR_BGR2GRAY)
        self.pose, self.jolt = UNMOVED, None
        if self._steadier is None or picture.shape != self.changes.shape:
            self._steadier, self._past = Steadier(grey), lit
            self.changes = Changes(np.full(grey.shape, at), picture.shape, at)
            return True
        zoom = max(picture.shape[:2]) / _SIDE
        if (jolt := self._steadier.follow(grey)) is not None:
            self._move_the_past(jolt, lit)
            self.jolt = enlarged(jolt, zoom)
        self.pose = enlarged(self._steadier.pose, zoom)
        return self._compare(steadied(lit, self._steadier.pose), at) or jolt is not None

    def _move_the_past(self, jolt: Pose, lit: Picture) -> None:
        """What the jolt has brought into view has no past, and is as old as anything else there."""
        size = lit.shape[1::-1]
        self._past = cv2.warpAffine(self._past, jolt[:2], size, lit.copy(), borderMode=cv2.BORDER_TRANSPARENT)
        times = cv2.warpAffine(
            self.changes.times, jolt[:2], size, None, cv2.INTER_NEAREST, cv2.BORDER_REPLICATE
        )
        self.changes = Changes(np.asarray(times, np.float64), self.changes.shape, self.changes.latest)

    def _compare(self, now: Picture, at: float) -> bool:
        changed = self._changed(now)
        self._past = cv2.addWeighted(self._past, 1 - _FADE, now, _FADE, 0)
        if not cv2.countNonZero(changed):
            return False
        cv2.copyTo(now, cv2.dilate(changed, np.ones(_LIGHT, np.uint8)), self._past)  # leaving no ghost
        times = self.changes.times.copy()
        times[changed > 0] = at
        self.changes = Changes(times, self.changes.shape, at)
        return True

    def _changed(self, now: Picture) -> Picture:
        """The spots that differ by more than noise in any colour, leaving out lone specks."""
        difference = cv2.absdiff(now, self._past)
        contrast = cv2.morphologyEx(self._past, cv2.MORPH_GRADIENT, _NEIGHBOURS)
        least = max(_LEAST_CHANGE, _NOISES * min(self._usual_noise(difference), _NOISIEST))
        blue, green, red = cv2.split(cv2.addWeighted(difference, 1, contrast, -_EDGE_SLACK, 0))
        differs = cv2.threshold(cv2.max(cv2.max(blue, green), red), least, 1, cv2.THRESH_BINARY)[1]
        differs[:_RIM] = differs[-_RIM:] = differs[:, :_RIM] = differs[:, -_RIM:] = 0
        neighbours = cv2.boxFilter(differs, -1, (3, 3), normalize=False)
        return cv2.threshold(neighbours, 2, 1, cv2.THRESH_BINARY)[1]

    def _usual_noise(self, difference: Picture) -> float:
        """Follows the median difference by small steps, so that one bump is not taken for noise."""
        sample = np.sort(difference[::8, ::8].max(axis=2), axis=None)
        self._noise += min(max(float(sample[len(sample) // 2]) - self._noise, -0.25), 0.5)
        return self._noise


def _thumbnail(picture: Picture) -> Picture:
    """Sample first and average after: averaging every pixel would cost in proportion to the camera.

    Too few samples would turn a fine weave into a pattern that crawls as the camera trembles.
    """
    height, width = picture.shape[:2]
    shrink = _SIDE / max(height, width)
    across, down = max(1, round(width * shrink)), max(1, round(height * shrink))
    if shrink < 1 / 3:
        picture = cv2.resize(picture, (4 * across, 4 * down))
    halved = cv2.resize(cv2.resize(picture, (2 * across, 2 * down)), (across, down))
    return cv2.GaussianBlur(halved, (3, 3), 0)


def _evenly_lit(thumbnail: Picture) -> Picture:
    light = cv2.convertScaleAbs(cv2.blur(thumbnail, _LIGHT), alpha=0.5, beta=_DARK / 2)
    return cv2.divide(cv2.convertScaleAbs(thumbnail, alpha=0.5, beta=_DARK / 2), light, scale=_LEVEL)
