"""Compares two steadied pictures of the zone, whatever the light has done between them."""

import cv2
import numpy as np

from companion.vision import boxes
from companion.vision.reading import Box, Picture

_PATCH, _SLACK = 24, 3  # pixels across a piece as it is compared, and how far it may have crept
_ALIKE = 0.8  # correlation

_SIDE = 160  # of the thumbnail in which arms are looked for
_LOGARITHM = 100 * np.log1p(np.arange(256, dtype=np.float32) / 24)  # so a level is one per cent of light
_UNLIKE = 18  # levels
_WRIST = 0.1  # of the zone's shorter side: the least of its rim that an arm crosses
_NEW_SCENE = 0.6  # of the zone: where more differs, the camera or the lamp was moved
_OUTLINE = 8  # levels by which an outline must have sharpened: a shadow's does not
_NEIGHBOURS = np.ones((3, 3), np.uint8)


def lies_in(other: Picture, piece: Box, picture: Picture) -> bool:
    """Whether a piece of this picture lies in the same place in the other."""
    if other.shape != picture.shape:
        return False
    around, patch = _patch(other, piece, _PATCH + 2 * _SLACK), _patch(picture, piece, _PATCH)
    return bool(cv2.matchTemplate(around, patch, cv2.TM_CCOEFF_NORMED).max() >= _ALIKE)


def _patch(picture: Picture, piece: Box, side: int) -> Picture:
    centre, pixels = boxes.centre(piece), max(1, round(1.1 * boxes.side(piece) * side / _PATCH))
    cut = cv2.getRectSubPix(picture, (pixels, pixels), (centre.real, centre.imag))
    return cv2.resize(cut, (side, side), interpolation=cv2.INTER_AREA)


def arms_in(picture: Picture, other: Picture) -> list[Box]:
    """Things that reach into this picture from its rim, and are not in the other."""
    if other.shape != picture.shape:
        return []
    here, there = _levels(picture), _levels(other)
    difference = here - there
    unlike = np.abs(difference - np.median(difference, axis=(0, 1))).max(axis=2) > _UNLIKE
    if unlike.mean() > _NEW_SCENE:
        return []
    solid = cv2.morphologyEx(unlike.astype(np.uint8), cv2.MORPH_OPEN, _NEIGHBOURS)
    _, labels, stats, _ = cv2.connectedComponentsWithStats(solid)
    rim = np.bincount(np.concatenate([labels[0], labels[-1], labels[:, 0], labels[:, -1]]).astype(np.intp))
    sharpened, zoom = _edges(here) - _edges(there), picture.shape[1] / labels.shape[1]
    arms = []
    for label in np.flatnonzero(rim[1:] >= _WRIST * min(labels.shape)) + 1:
        outline = cv2.morphologyEx((labels == label).astype(np.uint8), cv2.MORPH_GRADIENT, _NEIGHBOURS)
        if sharpened[outline > 0].mean() > _OUTLINE:
            left, top, width, height = map(int, stats[label, :4])
            arms.append(boxes.scaled((left, top, left + width, top + height), zoom, zoom))
    return arms


def _levels(picture: Picture) -> Picture:
    shrink = _SIDE / max(picture.shape[:2])
    size = max(1, round(picture.shape[1] * shrink)), max(1, round(picture.shape[0] * shrink))
    return cv2.LUT(cv2.resize(picture, size, interpolation=cv2.INTER_AREA), _LOGARITHM)


def _edges(levels: Picture) -> Picture:
    return np.asarray(cv2.morphologyEx(levels, cv2.MORPH_GRADIENT, _NEIGHBOURS).max(axis=2))
