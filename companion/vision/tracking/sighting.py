"""What the eye tells the table, and the evidence that goes with it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum

import cv2
import numpy as np

from companion.vision import boxes
from companion.vision.pictures import annotate, jpeg
from companion.vision.reading import Box, Die, Picture, Reading

_DIE_PIXELS = 120  # a die's width in the evidence
_MARGIN = 0.45  # of a die's width: room for its mark, and little else
_ONE_CROP = 3.5  # dice further apart than this are cut out singly, leaving out the table between them


class Trouble(StrEnum):
    """Why there is no verdict."""

    NO_CAMERA = "There is no camera."
    NO_PICTURE = "The camera is giving no picture."
    NO_READER = "The dice reader is not working."
    NO_DICE = "I see no dice."
    CUP_DOWN = "I see no new dice: lift the cup."
    OLD_DICE = "I see only dice that were there before: lift the cup."
    MOVED = "These may be the dice from before, moved."
    ONE_DIE = "I see only one die."
    TOO_MANY = "I see more than two new dice."
    CLUTTER = "Something else there might be a die."
    UNREADABLE = "One of the dice cannot be read."
    MOVING = "The dice are not yet clear and still."


@dataclass(frozen=True)
class Sighting:
    """Two faces, higher first, as a verdict if `sure` and otherwise as a best guess; or no faces at all.

    `evidence` is a JPEG of just that pair with the faces marked, and `plain` is the same unmarked.
    """

    dice: tuple[int, ...] = ()
    sure: bool = False
    trouble: str = ""
    evidence: bytes | None = field(default=None, repr=False)
    plain: bytes | None = field(default=None, repr=False)


@dataclass(frozen=True)
class Finding:
    """A sighting before any picture is cut: the `pair` is a verdict unless there is `trouble`."""

    trouble: Trouble | None
    pair: tuple[Die, ...] = ()
    others: tuple[Box, ...] = ()  # other people's dice, which the evidence must not show

    @property
    def faces(self) -> tuple[int, ...]:
        return tuple(sorted((die.face for die in self.pair), reverse=True))

    def sighting(self, picture: Picture | None = None) -> Sighting:
        told = Sighting(self.faces, self.trouble is None, str(self.trouble or ""))
        if picture is None or not self.pair:
            return told
        crop, dice = _crop(picture, self.pair, self.others)
        return replace(told, evidence=jpeg(annotate(crop, dice)), plain=jpeg(crop, quality=92))


def find_pair(reading: Reading) -> Finding:
    """The two-dice rule for a single photo, which has no past to tell old dice from new."""
    if len(reading.dice) > 2:
        return Finding(Trouble.TOO_MANY)
    if len(reading.dice) == 2:
        doubt = Trouble.CLUTTER if all(die.sure for die in reading.dice) else Trouble.UNREADABLE
        return Finding(None if reading.sure else doubt, reading.dice, reading.doubts)
    if reading.doubts:
        return Finding(Trouble.UNREADABLE)
    return Finding(Trouble.ONE_DIE if reading.dice else Trouble.NO_DICE)


def _crop(picture: Picture, pair: Sequence[Die], others: Sequence[Box]) -> tuple[Picture, list[Die]]:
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
