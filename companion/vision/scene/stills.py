"""A few small pictures of the last minutes, which show what lay on the table before a cup was tipped."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import cv2
import numpy as np

from companion.vision import boxes
from companion.vision.pictures import jpeg
from companion.vision.reading import Box, Picture
from companion.vision.scene.steady import SteadyFrame

_SIDE, _MOST = 1152, 14  # pixels, and stills
_FORGET = 300.0  # seconds
_EVERY = 0.85  # seconds between stills, while anything changes
_PATCH, _SLACK = 18, 2  # pixels across a thing as it is compared, and how far it may have crept
_ALIKE = 0.8  # correlation


@dataclass(frozen=True, eq=False)
class Still:
    """The zone as it has looked `since` a time. Its frame's picture is the bytes of a JPEG.

    It is `cut` if the scene was swapped since the still before, so that nothing in that one is merely hidden.
    """

    since: float
    frame: SteadyFrame
    cut: bool

    def unpacked(self, later: SteadyFrame) -> SteadyFrame:
        return replace(self.frame.rebased(later), picture=_decoded(self))


@lru_cache(maxsize=2)
def _decoded(still: Still) -> Picture:
    return np.asarray(cv2.imdecode(still.frame.picture, cv2.IMREAD_COLOR))


def with_still(stills: tuple[Still, ...], frame: SteadyFrame, since: float, cut: bool) -> tuple[Still, ...]:
    """The stills after a frame that has looked so `since` then. They stay in memory, and are never shown."""
    if stills and not cut and (since <= stills[-1].since or frame.at - stills[-1].frame.at < _EVERY):
        return stills
    small = frame.shrunk(min(1, _SIDE / max(frame.picture.shape)))
    packed = replace(small, picture=np.frombuffer(jpeg(small.picture, quality=85), np.uint8))
    return _thinned([*stills, Still(since if stills else -math.inf, packed, cut)], frame.at)


def _thinned(stills: list[Still], now: float) -> tuple[Still, ...]:
    """The older they are, the further apart."""

    def gap_without(number: int) -> float:
        before, after = stills[number - 1].frame.at, stills[number + 1].frame.at
        return (after - before) / (now - before + 1)

    if len(stills) > _MOST:
        worn = now - stills[1].since > _FORGET
        number = 0 if worn else min(range(1, len(stills) - 1), key=gap_without)
        gone = stills.pop(number)
        stills[number] = replace(stills[number], cut=stills[number].cut or gone.cut)
    return tuple(stills)


def lies_in(other: SteadyFrame, box: Box, frame: SteadyFrame) -> bool:
    """Whether a thing in this frame lies in the same place in the other, whatever the light has done."""
    around, patch = _patch(other, box, _PATCH + 2 * _SLACK), _patch(frame, box, _PATCH)
    return bool(cv2.matchTemplate(around, patch, cv2.TM_CCOEFF_NORMED).max() >= _ALIKE)


def lined_up(other: SteadyFrame, heap: Sequence[Box], frame: SteadyFrame) -> SteadyFrame:
    """The other frame, moved by up to a thing's width to where it is most like this frame's heap.

    On a plain table, the table's coordinates can drift by half that in a minute.
    """
    left, top, right, bottom = area = boxes.around(heap)
    step = (width := round(boxes.side(heap[0]))) / _PATCH
    wide, high = round((right - left) / step), round((bottom - top) / step)
    around = other.cut_out((left - width, top - width, right + width, bottom + width))
    fits = cv2.matchTemplate(
        cv2.resize(around, (wide + 2 * _PATCH, high + 2 * _PATCH), interpolation=cv2.INTER_AREA),
        cv2.resize(frame.cut_out(area), (wide, high), interpolation=cv2.INTER_AREA),
        cv2.TM_CCOEFF_NORMED,
    )
    shift = np.eye(3)
    shift[:2, 2] = np.subtract(cv2.minMaxLoc(fits)[3], _PATCH) * step
    return replace(other, pose=other.pose @ shift)


def _patch(frame: SteadyFrame, box: Box, side: int) -> Picture:
    area = boxes.square(boxes.centre(box), 0.55 * boxes.side(box) * side / _PATCH)
    return cv2.resize(frame.cut_out(area), (side, side), interpolation=cv2.INTER_AREA)
