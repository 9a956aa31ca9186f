"""Takes the camera's tremble out of the picture, so that only what moves on the table counts as motion.

Corners of a reference thumbnail are followed into each new one. Those that agree give the camera's *pose*:
the affine map from the table's coordinates to the picture's. Everything else is kept in the table's.
"""

from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.vision import boxes
from companion.vision.reading import Box, Picture

Pose = NDArray[np.float64]  # 3 × 3
Points = NDArray[np.float32]  # n × (x, y)
UNMOVED: Pose = np.eye(3)

# Lengths are in pixels of the thumbnail.
_MOST_CORNERS, _CORNER_GAP = 64, 9
_FAINTEST_CORNER = 3e-4  # fainter ones are the sensor's noise
_WINDOW, _LEVELS = (11, 11), 3
_UNLIKE = 9.0  # mean difference in level at which a corner was covered or mistaken
_AGREE = 0.8
_FEWEST, _FEWEST_WIDE = 2, 8  # corners that agree
_WIDE = 0.15  # of the picture: corners spread over more are the table, not something on it
_TREMBLE = 7.0  # the furthest that corners close together are followed, since they may be a hand's
_JOLT = 6.0  # the table's coordinates start afresh once the camera is further off than this
_RENEW_BELOW = 0.6  # of the reference's corners still agree
_RENEW_AFTER = 10  # frames, for a reference that has too few corners to be trusted for long
_STIFFNESS = 1500.0  # square pixels: keeps a few close corners from dictating a turn or a stretch


@dataclass(frozen=True, eq=False)
class SteadyFrame:
    """A picture of the zone, or of a part of it, with its pose.

    The table's coordinates start afresh after a jolt. `origin` maps the very first ones to this frame's.
    """

    picture: Picture
    at: float
    pose: Pose
    origin: Pose

    @property
    def bounds(self) -> Box:
        """All that it shows, on the table."""
        return self.on_table((0, 0, self.picture.shape[1], len(self.picture)))

    def in_picture(self, box: Box) -> Box:
        return carried(box, self.pose)

    def on_table(self, box: Box) -> Box:
        return carried(box, inverted(self.pose))

    def cut_out(self, box: Box, shift: complex = 0) -> Picture:
        """What lies in a box of the table, placed to a fraction of a pixel."""
        middle, (left, top, right, bottom) = boxes.centre(box) + shift, self.in_picture(box)
        x, y, _ = self.pose @ (middle.real, middle.imag, 1)
        return cv2.getRectSubPix(self.picture, (right - left, bottom - top), (x - 0.5, y - 0.5))

    def part(self, area: Box) -> "SteadyFrame":
        """As much of that area of the table as it shows. The picture is a view, not a copy."""
        window = boxes.inside(self.in_picture(area), self.picture)
        pose = self.pose.copy()
        pose[:2, 2] -= window[:2]
        return replace(self, picture=boxes.cut_out(self.picture, window), pose=pose)

    def kept(self) -> "SteadyFrame":
        """A copy of a part, which lets the whole picture go."""
        return replace(self, picture=self.picture.copy())

    def shrunk(self, zoom: float) -> "SteadyFrame":
        small = sampled(self.picture, zoom)
        scale = np.diag([small.shape[1] / self.picture.shape[1], len(small) / len(self.picture), 1])
        return replace(self, picture=small, pose=scale @ self.pose)

    def rebased(self, later: "SteadyFrame") -> "SteadyFrame":
        """The same picture, in the table's coordinates of a later frame."""
        return replace(self, pose=self.pose @ self.origin @ inverted(later.origin), origin=later.origin)


def sampled(picture: Picture, zoom: float) -> Picture:
    """A smaller copy, sampled first and averaged after: averaging every pixel costs in proportion to them.

    Too few samples would turn a fine weave into a pattern that crawls as the camera trembles.
    """
    across, down = (max(1, round(side * zoom)) for side in picture.shape[1::-1])
    if zoom < 1 / 3:
        how = cv2.INTER_NEAREST if zoom < 1 / 6 else cv2.INTER_LINEAR
        picture = cv2.resize(picture, (4 * across, 4 * down), interpolation=how)
    if zoom < 2 / 3:
        picture = cv2.resize(picture, (2 * across, 2 * down))
    return cv2.resize(picture, (across, down))


def carried(box: Box, pose: Pose) -> Box:
    """The upright box that the pose makes of this one."""
    middle = boxes.centre(box)
    x, y, _ = (pose @ (middle.real, middle.imag, 1)).tolist()
    wide, high = (max(1, round((box[axis + 2] - box[axis]) * float(pose[axis, axis]))) for axis in (0, 1))
    left, top = round(x - wide / 2), round(y - high / 2)
    return left, top, left + wide, top + high


def steadied(picture: Picture, pose: Pose, interpolation: int = cv2.INTER_LINEAR) -> Picture:
    flags = interpolation | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(picture, pose[:2], picture.shape[1::-1], None, flags, cv2.BORDER_REPLICATE)


def inverted(pose: Pose) -> Pose:
    return np.asarray(np.linalg.inv(pose), np.float64)


def enlarged(pose: Pose, zoom: float) -> Pose:
    """The same pose for a picture that is `zoom` times as large."""
    larger = pose.copy()
    larger[:2, 2] *= zoom
    return larger


class Steadier:
    """Follows the camera through grey, evenly lit thumbnails of one size."""

    def __init__(self, first: Picture) -> None:
        self.pose = UNMOVED
        self._refer_to(first)

    def follow(self, grey: Picture) -> Pose | None:
        """Update `pose`. If the camera was knocked aside, return how far, and count from there instead."""
        were, are = self._agreeing(grey)
        wide = len(are) >= _FEWEST_WIDE and cv2.contourArea(cv2.convexHull(are)) > _WIDE * grey.size
        pose = _fitted(were, are) @ self._reference_pose if len(are) else self._reference_pose
        off = _furthest_shift(pose, grey)
        jolted = wide and off > _JOLT
        astray = not wide and off > _TREMBLE
        self.pose = UNMOVED if jolted or astray else pose
        self._age += 1
        worn = len(are) < _RENEW_BELOW * len(self._corners) or (not wide and self._age >= _RENEW_AFTER)
        if jolted or astray or worn:
            self._refer_to(grey)
        return pose if jolted else None

    def _refer_to(self, grey: Picture) -> None:
        self._reference, self._reference_pose, self._age = grey, self.pose, 0
        self._corners = _corners(grey)

    def _agreeing(self, grey: Picture) -> tuple[Points, Points]:
        """The largest set of corners that moved as one: where they were, and where they are.

        After a hard knock only a few are found from afar, and those say where to look for the rest.
        """
        found = self._followed(grey, self._corners, _LEVELS)
        were, are = found
        if not _FEWEST <= len(are) < _RENEW_BELOW * len(self._corners):
            return found
        expected = cv2.transform(self._corners[None], _fitted(were, are)[:2])[0]
        again = self._followed(grey, np.asarray(expected, np.float32), levels=1)
        return again if len(again[1]) > len(are) else found

    def _followed(self, grey: Picture, expected: Points, levels: int) -> tuple[Points, Points]:
        none = self._corners[:0], self._corners[:0]
        if len(self._corners) < _FEWEST:
            return none
        moved, found, unlike = cv2.calcOpticalFlowPyrLK(
            self._reference,
            grey,
            self._corners,
            expected.copy(),
            winSize=_WINDOW,
            maxLevel=levels,
            flags=cv2.OPTFLOW_USE_INITIAL_FLOW,
        )
        followed = (found.ravel() > 0) & (unlike.ravel() < _UNLIKE)
        were, are = self._corners[followed], np.asarray(moved, np.float32)[followed]
        if len(are) < _FEWEST:
            return none
        agree = cv2.estimateAffinePartial2D(were, are, ransacReprojThreshold=_AGREE, maxIters=100)[1]
        return were[agree.ravel() > 0], are[agree.ravel() > 0]


def _corners(grey: Picture) -> Points:
    strongest = float(cv2.cornerMinEigenVal(grey, 3).max())
    if strongest <= _FAINTEST_CORNER:
        return np.empty((0, 2), np.float32)
    corners = cv2.goodFeaturesToTrack(grey, _MOST_CORNERS, _FAINTEST_CORNER / strongest, _CORNER_GAP)
    return np.asarray([] if corners is None else corners, np.float32).reshape(-1, 2)


def _fitted(were: Points, are: Points) -> Pose:
    """Least squares, with shear and stretch as well, which a rolling shutter makes of a tremble."""
    middle, shift = were.mean(axis=0), (are - were).mean(axis=0)
    spread, rest = were - middle, are - were - shift
    bend = np.linalg.solve(spread.T @ spread + _STIFFNESS * np.eye(2), spread.T @ rest).T
    pose = np.eye(3)
    pose[:2, :2] += bend
    pose[:2, 2] = shift - bend @ middle
    return pose


def _furthest_shift(pose: Pose, grey: Picture) -> float:
    height, width = grey.shape
    corners = np.array([[0, width, 0, width], [0, 0, height, height], [1, 1, 1, 1]])
    return float(np.linalg.norm(pose @ corners - corners, axis=0).max())
