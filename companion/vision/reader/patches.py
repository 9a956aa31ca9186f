"""How pixels are prepared for the networks. Training uses the same code, so they cannot drift apart."""

import math
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.vision.reading import Box, Picture

STRIDE = 8  # pixels to a cell of the finder's map
BEYOND = (110, 110, 110)  # what a patch shows past the picture's edge

Floats = NDArray[Any]


class Framing(NamedTuple):
    """The patch that a net takes: its `side` in pixels, and its `context`, which is its width in dice."""

    side: int
    context: float


FACE_PATCH = Framing(48, 1.5)  # enough to see that half a domino has another half
SECOND_OPINION_PATCH = Framing(64, 1.6)


class Spot(NamedTuple):
    """A square of the picture that may hold a die: its centre and its side."""

    x: float
    y: float
    size: float

    def overlaps(self, other: "Spot") -> bool:
        """Too close to be two dice. Even dice that touch, seen at a slant, are further apart."""
        reach = 0.36 * max(self.size, other.size)
        return abs(self.x - other.x) < reach and abs(self.y - other.y) < reach

    def touches(self, other: "Spot") -> bool:
        return math.dist(self[:2], other[:2]) < 0.6 * (self.size + other.size)

    def box(self, picture: Picture) -> Box:
        """The part of the square that is inside the picture, at least a pixel each way."""
        height, width = picture.shape[:2]
        left = min(max(round(self.x - self.size / 2), 0), width - 1)
        top = min(max(round(self.y - self.size / 2), 0), height - 1)
        right = min(max(round(self.x + self.size / 2), left + 1), width)
        return left, top, right, min(max(round(self.y + self.size / 2), top + 1), height)


def shrink(picture: Picture, width: int, height: int) -> Picture:
    """Resize with little aliasing. Exact halving is several times quicker than any other averaging."""
    if picture.shape[1] > 6 * width and picture.shape[0] > 6 * height:
        picture = cv2.resize(picture, (4 * width, 4 * height), interpolation=cv2.INTER_NEAREST)
    while picture.shape[1] >= 2 * width and picture.shape[0] >= 2 * height:
        even = picture[: picture.shape[0] & ~1, : picture.shape[1] & ~1]
        picture = cv2.resize(even, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return cv2.resize(picture, (width, height), interpolation=cv2.INTER_LINEAR)


def cut(picture: Picture, spot: Spot, framing: Framing = FACE_PATCH) -> Picture:
    """The patch around a spot, from the picture at its full size."""
    side, context = framing
    scale = side / (spot.size * context)
    left, top, right, bottom = spot._replace(size=spot.size * context + 4).box(picture)
    part = picture[top:bottom, left:right]
    if scale < 0.6:
        part = shrink(part, max(1, round((right - left) * scale)), max(1, round((bottom - top) * scale)))
    across, down = scale * (right - left) / part.shape[1], scale * (bottom - top) / part.shape[0]
    move = [
        [across, 0, (left - spot.x) * scale + (side + across - 1) / 2],
        [0, down, (top - spot.y) * scale + (side + down - 1) / 2],
    ]
    return cv2.warpAffine(part, np.array(move), (side, side), borderValue=BEYOND)


def levels(picture: Picture) -> tuple[Floats, float]:
    """What to subtract from each colour and then multiply by, so that lamps and exposure matter less."""
    means, spreads = cv2.meanStdDev(picture)
    return means[:, 0].astype(np.float32), 1 / (float(spreads.mean()) + 0.08 * float(means.mean()) + 3)


def normalised(picture: Picture, into: Floats | None = None) -> Floats:
    """Colour × row × column, as the networks take it."""
    means, gain = levels(picture)
    planes = np.empty((3, *picture.shape[:2]), np.float32) if into is None else into
    for colour, plane, mean in zip(cv2.split(picture), planes, means.tolist(), strict=True):
        cv2.addWeighted(colour, gain, colour, 0, -mean * gain, plane, cv2.CV_32F)
    return planes
