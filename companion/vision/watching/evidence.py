"""The picture that goes with a verdict: the pair cut out closely, with other dice painted over."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from companion.vision import boxes
from companion.vision.reading import Box, Die, Picture

_DIE_PIXELS = 120  # a die's width in the evidence
_MARGIN = 0.45  # of a die's width: room for its mark, and little else
_ONE_CROP = 3.5  # dice further apart than this are cut out singly, leaving out the table between them


def crop_pair(picture: Picture, pair: Sequence[Die], others: Sequence[Box]) -> tuple[Picture, list[Die]]:
    """The cut-out, and the pair with their boxes in it."""
    if boxes.apart(pair[0].box, pair[1].box) <= _ONE_CROP:
        return _tile(picture, pair, others)
    (left, [first]), (right, [second]) = (_tile(picture, [die], others) for die in pair)
    both = np.zeros((max(len(left), len(right)), left.shape[1] + right.shape[1], 3), np.uint8)
    both[: len(left), : left.shape[1]] = left
    both[: len(right), left.shape[1] :] = right
    return both, [first, replace(second, box=boxes.moved(second.box, left.shape[1]))]


def _tile(picture: Picture, dice: Sequence[Die], others: Sequence[Box]) -> tuple[Picture, list[Die]]:
    window = boxes.inside(boxes.around(boxes.grown(die.box, _MARGIN) for die in dice), picture)
    shift = -complex(window[0], window[1])
    seen = boxes.cut_out(picture, window)
    own = [boxes.moved(die.box, shift) for die in dice]
    tile = _blanked(seen, [boxes.moved(box, shift) for box in others], own)
    zoom = _DIE_PIXELS / max(boxes.side(box) for box in own)
    tile = cv2.resize(
        tile, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_CUBIC if zoom > 1 else cv2.INTER_AREA
    )
    return tile, [replace(die, box=boxes.scaled(box, zoom, zoom)) for die, box in zip(dice, own, strict=True)]


def _blanked(seen: Picture, others: Sequence[Box], own: Sequence[Box]) -> Picture:
    tile, table = seen.copy(), cv2.mean(seen)
    for box in others:
        cv2.rectangle(tile, box[:2], box[2:], table, cv2.FILLED)
    for box in own:
        boxes.cut_out(tile, box)[:] = boxes.cut_out(seen, box)
    return tile
