"""Tells a cup that was taken away from one that is only tilted back, however still it is held.

Whatever hid the pair a moment ago has a colour, and so has the table around them. In a peek, table close by
has taken on the cover's colour. The pictures kept for this are too coarse to show a die's face.
"""

from collections import deque
from collections.abc import Sequence

import cv2
import numpy as np

from companion.vision import boxes
from companion.vision.reading import Box, Picture
from companion.vision.tracking.motion import Changes
from companion.vision.tracking.track import STANDING, Track

_EVERY, _BEFORE = 0.3, 1.2  # seconds between the pictures kept, and before the pair showed
_SHRINK = 3  # spots of the thumbnail to one here
_AROUND, _BESIDE = 0.6, 2.5  # die widths: of table that is sampled, and within which a cup is held
_DIFFERENT = 18  # levels, which are per cent
_LEAST_AREA = 1.0  # dice
_NEW_SCENE = 0.5  # of the picture: when more has changed, nothing can be followed through it


class CoverWatch:
    """Keeps the last few seconds of the zone, very small."""

    def __init__(self) -> None:
        self._kept: deque[tuple[float, Picture]] = deque(maxlen=round((STANDING + _BEFORE) / _EVERY) + 2)
        self._now: Picture = np.empty(0, np.float32)

    def note(self, levels: Picture, at: float, cut: bool) -> None:
        """`levels` are those of the steadied thumbnail. Nothing is followed through a `cut`."""
        size = max(1, levels.shape[1] // _SHRINK), max(1, len(levels) // _SHRINK)
        self._now = cv2.resize(levels, size, interpolation=cv2.INTER_AREA)
        if cut or (self._kept and self._kept[-1][1].shape != self._now.shape):
            self._kept.clear()
        if not self._kept or at - self._kept[-1][0] >= _EVERY:
            self._kept.append((at, self._now))

    def is_beside(self, pair: Sequence[Track], changes: Changes) -> bool:
        """What covered the pair has moved only a little way off."""
        since = max(track.arrived for track in pair) - _BEFORE
        earlier = [picture for at, picture in self._kept if at <= since]
        if not earlier:
            return False
        now, then = self._now, earlier[-1] + np.median(self._now - earlier[-1], axis=(0, 1))
        dice = self._mask([track.box for track in pair], 0, changes)
        around = self._mask([track.box for track in pair], _AROUND, changes) & ~dice
        changed = np.abs(now - then).max(axis=2) > _DIFFERENT
        if changed.mean() > _NEW_SCENE or not around.any():
            return False
        cover, table = np.median(then[dice], axis=0), np.median(now[around], axis=0)
        if _unlikeness(cover - table) < _DIFFERENT:
            return False
        moved = cv2.dilate((changes.times > since).astype(np.uint8), np.ones((9, 9), np.uint8))
        covered = changed & _more_like(cover, table, now)  # though it may overlap the place where it stood
        covered &= cv2.resize(moved, now.shape[1::-1], interpolation=cv2.INTER_NEAREST) > 0
        beside = self._mask([track.box for track in pair], _BESIDE, changes) & ~dice
        return bool((covered & beside).sum() >= _LEAST_AREA * dice.sum() / len(pair))

    def _mask(self, dice: list[Box], widths: float, changes: Changes) -> Picture:
        mask: Picture = np.zeros(self._now.shape[:2], bool)
        across, down = mask.shape[1] / changes.shape[1], len(mask) / changes.shape[0]
        for box in dice:
            boxes.cut_out(mask, boxes.scaled(boxes.grown(box, widths), across, down))[:] = True
        return mask


def _more_like(one: Picture, other: Picture, levels: Picture) -> Picture:
    return _unlikeness(levels - one) < _unlikeness(levels - other)


def _unlikeness(difference: Picture) -> Picture:
    """Hue counts for more than brightness, since a cup has a lit side and a dark one."""
    return np.asarray(np.ptp(difference, axis=-1) + 0.4 * np.abs(difference.mean(axis=-1)))
