"""Hands, arms, cups and tankards: whatever is much bigger than a die or a coin, and is not the table.

Lengths are in widths of the small things that were seen, so nothing depends on the camera's height.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from companion.vision import boxes
from companion.vision.reading import Box, Picture
from companion.vision.scene.scene import Glance
from companion.vision.scene.steady import SteadyFrame, inverted
from companion.vision.scene.stills import Still

_DETAIL = 3  # spots to a width
_LEVELS = np.round(100 * np.log1p(np.arange(256) / 24)).astype(np.uint8)  # so a level is one per cent
_TABLE = 13  # widths over which the commonest colour is the table's
_UNLIKE, _FAINT = 17, 12  # levels
_DISC = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (4, 4))  # spots: nothing thinner is a lump
_TOUCHING = 0.35  # widths
_WRIST = 1.7  # widths: less of a lump at the picture's edge is no arm
_DARKEST_SHADOW, _FAINT_SHADOW = 0.45, 0.75  # of the light that is left
_SAME_HUE = 0.1  # of each colour
_CUP_WIDTH, _CUP_AREA = 2.6, (6, 60)  # widths, and their squares: a tall cup leans away from the lens
_WHOLE, _SQUARE = 0.85, 0.9  # of its hull and of its rectangle, that a cup fills more and less than
_NEAR_END, _NEW = 3.0, 0.15  # widths of a lump, and the share of them that differs if it is new
_COVERS = (15, 21, 27)  # spots: the least of these that shows a cup's outline is compared
_MORE_THAN_DICE = 0.2  # of that patch, which must have changed
_TWINS = 0.64  # correlation
_GROUND = 0.7  # widths around the things, which show what they lie on
_AROUND = 10  # widths of table that are looked at beside the things


@dataclass(frozen=True)
class Lump:
    """One big thing, with its `gap` in widths from the nearest small one."""

    gap: float
    is_new: bool  # it was not there, or not so, at the time that was asked about
    beyond: float  # widths by which the nearest things lie past its middle, seen from the lens
    is_round: bool  # it has a cup's or a tankard's size and shape, as far as it shows
    cut: float  # widths of it that lie along the picture's edge

    @property
    def is_cup(self) -> bool:
        """It is round, and no arm leads to it."""
        return self.is_round and self.cut < _WRIST

    @property
    def may_hide_one(self) -> bool:
        """It stands against the things, or leans towards them: a cup hides the table on its far side."""
        return self.is_round and self.gap < _TOUCHING * min(1 + self.beyond, 2)


def new_beside(
    glance: Glance, things: Sequence[Box], stills: Sequence[Still], neighbours: Sequence[complex] = ()
) -> list[Lump]:
    """The lumps that have come near these dice or coins since the `stills`, and not to a neighbour's place.

    It looks keenly, since a hand can have the table's own hue.
    """
    around = boxes.around(boxes.square(boxes.centre(box), _AROUND * boxes.side(box)) for box in things)
    found = lumps(glance.part(around), things, stills, keenly=True, neighbours=neighbours)
    return [lump for lump in found if lump.is_new]


def lumps(
    glance: Glance,
    things: Sequence[Box],
    stills: Sequence[Still],
    others: Sequence[Box] = (),
    keenly: bool = False,
    neighbours: Sequence[complex] = (),
) -> list[Lump]:
    """All the lumps in a glance, given the dice or coins in it: the `things` that matter, and `others`.

    `keenly`, a deep shadow counts as a change, and what has changed need only be faintly unlike the table.
    Nor is a lump then excused because its new part is round, as that of an arm that has shifted can be.
    """
    shadow, if_new = (_FAINT_SHADOW, _FAINT) if keenly else (_DARKEST_SHADOW, _UNLIKE)
    frame, gaps = _around(things, glance)
    levels, differs = cv2.LUT(frame.picture, _LEVELS), _differs_since_covered(frame, stills, gaps, shadow)
    for place in neighbours:
        differs &= _distances(place, frame) > _distances(boxes.centre(boxes.around(things)), frame)
    unlike = np.minimum(_unlikeness(levels, _table(levels)), _unlike_ground(levels, gaps))
    solid = _solid_parts((unlike > np.where(differs, if_new, _UNLIKE)) * _all_but(others, frame))
    found: list[Lump] = []
    lens = boxes.centre(frame.in_picture((0, 0, glance.changes.shape[1], glance.changes.shape[0])))
    for spots in solid:
        # An arm or a cup may have run into a mat's edge or a tankard.
        whole = _lump(spots, gaps, differs, lens)
        parts = (
            []
            if whole.is_cup
            else [_lump(part, gaps, differs, lens) for part in _solid_parts(spots & differs)]
        )
        is_explained = not keenly and bool(parts) and all(part.is_cup for part in parts)
        found += [replace(whole, is_new=False), *parts] if is_explained or not whole.is_new else [whole]
    return found


def cup_stood(glance: Glance, dice: Sequence[Box], since: float) -> bool:
    """Whether some cup has stood in the glance `since` then.

    It must show whole, since the bare table between a mat and the picture's edge can look round.
    A cup that has the table's colour, or touches others, is known by its likeness to the lifted one.
    """
    [still] = glance.stills_from(since)
    is_seen = any(lump.is_round and not (lump.cut or lump.is_new) for lump in lumps(glance, dice, [still]))
    return is_seen or _twin_stood(glance, dice, still)


def _twin_stood(glance: Glance, dice: Sequence[Box], still: Still) -> bool:
    """Whether what covered the dice in the still had a twin, which is still where it was."""
    frame, gaps = _around(dice, glance)
    then = still.unpacked(frame)
    differs, before = _differs(frame, then, _FAINT_SHADOW), _redrawn(then, frame)
    middle = boxes.centre(frame.in_picture(boxes.around(dice))) - (0.5 + 0.5j)

    def patch(picture: Picture, side: int) -> Picture:
        return cv2.getRectSubPix(picture, (side, side), (middle.real, middle.imag))

    shares = {side: patch(differs.astype(np.float32), side).mean() for side in _COVERS}
    if not (side := next((side for side in _COVERS if _MORE_THAN_DICE < shares[side] < _WHOLE), 0)):
        return False
    padded = (np.pad(each, [(side // 2,) * 2] * 2 + [(0, 0)], "edge") for each in (before, frame.picture))
    likeness = np.minimum(
        *(cv2.matchTemplate(each, patch(before, side), cv2.TM_CCOEFF_NORMED) for each in padded)
    )
    return bool(0 < ((likeness > _TWINS) & (gaps > _CUP_WIDTH)).mean() < 0.25)  # more is only the table


def _around(things: Sequence[Box], glance: Glance) -> tuple[SteadyFrame, Picture]:
    """The frame at the scale of the things, and each spot's gap from the nearest of them."""
    frame = glance.frame.shrunk(_DETAIL / float(np.median([boxes.side(box) for box in things])))
    return frame, cv2.distanceTransform(_all_but(things, frame), cv2.DIST_L2, 3) / _DETAIL


def _distances(place: complex, frame: SteadyFrame) -> Picture:
    x, y, _ = frame.pose @ (place.real, place.imag, 1)
    rows, columns = np.indices(frame.picture.shape[:2]) + 0.5
    return np.asarray(np.hypot(columns - x, rows - y))


def _all_but(things: Sequence[Box], frame: SteadyFrame) -> Picture:
    spots = np.ones(frame.picture.shape[:2], np.uint8)
    for box in things:
        boxes.cut_out(spots, boxes.grown(frame.in_picture(box), 0.1))[:] = 0
    return spots


def _solid_parts(spots: Picture) -> list[Picture]:
    solid = cv2.morphologyEx(spots.astype(np.uint8), cv2.MORPH_OPEN, _DISC)
    number, labels = cv2.connectedComponents(solid)
    return [labels == label for label in range(1, number)]


def _unlike_ground(levels: Picture, gaps: Picture) -> Picture:
    """How unlike each spot is to the table, mat or coaster that the things lie on."""
    ring = (gaps > 0) & (gaps < _GROUND)
    unlike = _unlikeness(levels, np.median(levels[ring], axis=0)) if ring.any() else np.inf
    return np.where(gaps > 0, unlike, 0)


def _table(levels: Picture) -> Picture:
    """The commonest colour around each spot. Beyond the picture's edge lies table, and not more of an arm."""
    coarse, rim = levels[::_DETAIL, ::_DETAIL], _TABLE // 2
    usual = np.median(coarse, axis=(0, 1)).tolist()
    wider = cv2.copyMakeBorder(coarse, rim, rim, rim, rim, cv2.BORDER_CONSTANT, value=usual)
    return cv2.resize(cv2.medianBlur(wider, _TABLE)[rim:-rim, rim:-rim], levels.shape[1::-1])


def _differs_since_covered(
    frame: SteadyFrame, stills: Sequence[Still], gaps: Picture, shadow: float
) -> Picture:
    """Where the frame differs from any still, up to the first in which the things were covered.

    One before that may show an earlier peek, with the hand just where it is now.
    """
    differs, ground = np.zeros(gaps.shape, bool), (gaps > 0) & (gaps < _GROUND)
    for still in stills:
        differs |= (unlike := _differs(frame, still.unpacked(frame), shadow))
        if 2 * unlike[ground].sum() > ground.sum():
            break
    return differs


def _redrawn(before: SteadyFrame, frame: SteadyFrame) -> Picture:
    """An earlier picture, spot for spot with this frame's."""
    part = before.part(frame.bounds)
    part = part.shrunk(min(1, frame.pose[0, 0] / part.pose[0, 0]))
    onto = (frame.pose @ inverted(part.pose))[:2]
    return cv2.warpAffine(part.picture, onto, frame.picture.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)


def _differs(frame: SteadyFrame, before: SteadyFrame, shadow: float = _DARKEST_SHADOW) -> Picture:
    """Where the frame is not as it was before, leaving out exposure and any `shadow` up to that depth."""
    now, then = (each.astype(np.float32) + 4 for each in (frame.picture, _redrawn(before, frame)))
    then *= np.median(now[::4, ::4] / then[::4, ::4], axis=(0, 1))
    light = now.sum(axis=2) / then.sum(axis=2)
    is_recoloured = (np.abs(now - light[..., None] * then) > _SAME_HUE * now + 2).any(axis=2)
    return np.asarray(is_recoloured | (light < shadow) | (light > 1 + 3 * _SAME_HUE))


def _unlikeness(levels: Picture, other: Picture) -> Picture:
    """Hue counts for more than brightness, since a shadow is no lump."""
    blue, green, red = cv2.split(np.subtract(levels, other, dtype=np.float32))
    hue = cv2.max(cv2.max(blue, green), red) - cv2.min(cv2.min(blue, green), red)
    return np.asarray(hue + 0.4 / 3 * np.abs(blue + green + red))


def _lump(spots: Picture, gaps: Picture, differs: Picture, lens: complex) -> Lump:
    """It is new if a fair part of its near end is: a tilted cup still covers much of where it stood."""
    gap = float(gaps[spots].min())
    is_new = bool(differs[spots & (gaps < gap + _NEAR_END)].mean() > _NEW)
    rows, columns = np.nonzero(spots)
    off_centre = np.abs(columns + 1j * rows - lens)
    beyond = float(off_centre[gaps[spots] < gap + 0.5].max() - off_centre.mean()) / _DETAIL
    cut = float(spots[[0, -1]].sum() + spots[:, [0, -1]].sum()) / _DETAIL
    return Lump(gap, is_new, beyond, _is_round(spots), cut)


def _is_round(spots: Picture) -> bool:
    if not _CUP_AREA[0] <= spots.sum() / _DETAIL**2 <= _CUP_AREA[1]:
        return False
    outline = cv2.findContours(spots.astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0][0]
    area, (short, long) = cv2.contourArea(outline), sorted(cv2.minAreaRect(outline)[1])
    is_round = _WHOLE * cv2.contourArea(cv2.convexHull(outline)) < area < _SQUARE * short * long
    return is_round and short + 1 >= _CUP_WIDTH * _DETAIL
