"""When each spot of the table last changed, at a cost that does not depend on the camera's size."""

import math
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.vision import boxes
from companion.vision.reading import Box, Picture
from companion.vision.scene.steady import UNMOVED, Pose, Steadier, enlarged, inverted, sampled, steadied

_SIDE = 256  # of the thumbnail that is compared
_LIGHT = (9, 9)  # a change that all these spots share is one of light: flicker, exposure or a shadow
_DARK = 24  # added to every level first, or noise in the dark would count as motion
_LOGARITHM = 100 * np.log1p(np.arange(256, dtype=np.float32) / _DARK)  # so a level is one per cent
_SURROUNDINGS = (15, 15)  # that a spot is set against, for following the camera
_LEAST_CHANGE, _NOISES = 13, 4.5  # a change is this many levels, and this many times the usual noise
_NOISIEST = 8.0
_EDGE_SLACK = 0.35  # of the contrast around a spot is forgiven: blur, and what is left of the tremble
_FADE = 0.3  # of each frame goes into the past that the next is compared with
_RIM = 3  # pixels at the thumbnail's edge, where the tremble brings things in and out of view
_NEIGHBOURS = np.ones((3, 3), np.uint8)


@dataclass(frozen=True)
class Changes:
    """For each spot of a picture of `shape`, the time when it last changed. Never written to."""

    times: NDArray[np.float64]
    shape: tuple[int, ...]
    latest: float

    def within(self, box: Box) -> float:
        """When anything in the box last changed."""
        across, down = self.times.shape[1] / self.shape[1], self.times.shape[0] / self.shape[0]
        return float(boxes.cut_out(self.times, boxes.scaled(box, across, down)).max())


class Motion:
    """Steadies each picture, and compares each spot with its average over the last few frames, relit.

    `pose` is the last picture's. `jolt` is how far the camera was knocked aside just then, if it was.
    """

    def __init__(self) -> None:
        self.changes = Changes(np.full((1, 1), -math.inf), (1, 1), -math.inf)
        self.pose = UNMOVED
        self.jolt: Pose | None = None
        self._steadier: Steadier | None = None
        self._past: Picture = np.empty(0, np.float32)
        self._noise = 3.0

    def see(self, picture: Picture, at: float) -> bool:
        """Note what differs in this picture as changed `at` that time, and say whether anything does."""
        thumbnail = cv2.GaussianBlur(sampled(picture, _SIDE / max(picture.shape[:2])), (3, 3), 0)
        grey, levels = _evenly_lit(thumbnail), cv2.LUT(thumbnail, _LOGARITHM)
        self.pose, self.jolt = UNMOVED, None
        if self._steadier is None or picture.shape != self.changes.shape:
            self._steadier, self._past = Steadier(grey), levels
            self.changes = Changes(np.full(grey.shape, at), picture.shape, at)
            return True
        zoom, jolt = max(picture.shape[:2]) / _SIDE, self._steadier.follow(grey)
        if jolt is None:
            pose = self._steadier.pose
            self.pose = enlarged(pose, zoom)
            return self._compare(steadied(levels, pose), _in_view(grey.shape, pose), at)
        self.jolt, back = enlarged(jolt, zoom), inverted(jolt)
        self._move_the_past(back)
        self._compare(levels, _in_view(grey.shape, back), at)
        self._past = levels
        return True

    def _move_the_past(self, pose: Pose) -> None:
        """What a jolt has brought into view has no past, and is as old as anything beside it."""
        self._past = steadied(self._past, pose)
        times = steadied(self.changes.times, pose, cv2.INTER_NEAREST)
        self.changes = Changes(times, self.changes.shape, self.changes.latest)

    def _compare(self, now: Picture, in_view: Picture, at: float) -> bool:
        difference = cv2.multiply(cv2.subtract(now, self._past), in_view)
        light = cv2.divide(cv2.blur(difference, _LIGHT), cv2.blur(in_view, _LIGHT) + 1e-4)
        difference = cv2.multiply(cv2.subtract(difference, light), in_view)
        changed = self._changed(cv2.convertScaleAbs(difference))
        self._past = cv2.scaleAdd(difference, _FADE, cv2.add(self._past, light))
        if not cv2.countNonZero(changed):
            return False
        cv2.copyTo(now, cv2.dilate(changed, np.ones(_SURROUNDINGS, np.uint8)), self._past)  # leaving no ghost
        times = self.changes.times.copy()
        times[changed > 0] = at
        self.changes = Changes(times, self.changes.shape, at)
        return True

    def _changed(self, difference: Picture) -> Picture:
        """The spots that differ by more than noise in any colour, leaving out lone specks."""
        contrast = cv2.morphologyEx(cv2.convertScaleAbs(self._past), cv2.MORPH_GRADIENT, _NEIGHBOURS)
        least = max(_LEAST_CHANGE, _NOISES * min(self._usual_noise(difference), _NOISIEST))
        blue, green, red = cv2.split(cv2.addWeighted(difference, 1, contrast, -_EDGE_SLACK, 0))
        differs = cv2.threshold(cv2.max(cv2.max(blue, green), red), least, 1, cv2.THRESH_BINARY)[1]
        neighbours = cv2.boxFilter(differs, -1, (3, 3), normalize=False)
        return cv2.threshold(neighbours, 2, 1, cv2.THRESH_BINARY)[1]

    def _usual_noise(self, difference: Picture) -> float:
        """Follows the median difference by small steps, so that one bump is not taken for noise."""
        sample = np.sort(difference[::8, ::8].max(axis=2), axis=None)
        self._noise += min(max(float(sample[len(sample) // 2]) - self._noise, -0.25), 0.5)
        return self._noise


def _in_view(shape: tuple[int, ...], pose: Pose) -> Picture:
    """In each colour, 1 for the spots of the table that are clear of the rim, and 0 for the rest."""
    inner = np.zeros(shape, np.float32)
    inner[_RIM:-_RIM, _RIM:-_RIM] = 1
    return cv2.cvtColor(cv2.multiply(inner, steadied(inner, pose, cv2.INTER_NEAREST)), cv2.COLOR_GRAY2BGR)


def _evenly_lit(thumbnail: Picture) -> Picture:
    """In grey, with each spot divided by the light around it."""
    levels = cv2.LUT(cv2.cvtColor(thumbnail, cv2.COLOR_BGR2GRAY), _LOGARITHM)
    return cv2.addWeighted(levels, 1, cv2.blur(levels, _SURROUNDINGS), -1, 128, dtype=cv2.CV_8U)
