"""The counter's second network: whether a piece's outline is one circle, or another piece shows past it.

A piece's shadow and its thickness make a crescent too, but they make the same one on every piece. So the
net sees each rim beside the mean rim of the plainest others.
"""

import math
from functools import cached_property
from pathlib import Path

import cv2
import numpy as np

from companion.vision.boxes import cut_out, inside
from companion.vision.counter.detector import Detection
from companion.vision.reader.model import Net
from companion.vision.reader.patches import Floats, normalised, shrink
from companion.vision.reading import Picture

RADII = np.linspace(0.25, 0.85, 24)  # in widths, so that the rim is at 0.5
TURNS = np.arange(56) * 2 * np.pi / 48  # a little more than once around, so that the seam hides nothing
FINEST = 56  # pixels to a piece; any finer, and the samples would alias
PLAIN, ZOOMS = -1.0, (0.93, 1.07)  # a logit over this gets two mirrored looks, at these sizes
EXAMPLES = 5  # pieces whose rims show what is usual
_ACROSS, _DOWN = (np.outer(RADII, wave(TURNS)).astype(np.float32) for wave in (np.cos, np.sin))


class Rims:
    """The rims of the pieces in one picture, as the net takes them."""

    def __init__(self, picture: Picture, pieces: list[Detection]) -> None:
        self._picture, self._pieces = picture, pieces

    def beside_the_usual(self, piece: Detection, zoom: float = 1) -> Picture:
        """The piece's rim, and under it the mean of the others'. A piece with no others has a blank there."""
        zoomed = piece._replace(width=zoom * piece.width, height=zoom * piece.height)
        rim = self._examples[zoomed] if zoomed in self._examples else unrolled(self._picture, zoomed)
        others = len(self._examples) - (piece in self._examples)
        if not others:
            return np.vstack([rim, np.full(rim.shape, rim.mean((0, 1)), np.uint8)])
        return np.vstack([rim, ((self._total - self._examples.get(piece, 0)) // others).astype(np.uint8)])

    @cached_property
    def _total(self) -> Floats:
        return np.asarray(np.sum(list(self._examples.values()), 0, np.uint16))

    @cached_property
    def _examples(self) -> dict[Detection, Picture]:
        plainest = sorted((each for each in self._pieces if each.evidence > 0), key=lambda each: each.heap)
        return {each: unrolled(self._picture, each) for each in plainest[:EXAMPLES]}


class OutlineChecker:
    """Looks along the rim of one piece."""

    def __init__(self, model: Path) -> None:
        self._net = Net(model)

    def heap(self, rims: Rims, piece: Detection) -> float:
        """The logit that it lies on or under a piece too close to be counted apart, or tops a stack."""
        first = self._ask(rims.beside_the_usual(piece))
        if first < PLAIN:
            return first
        mirrored = [self._ask(cv2.flip(rims.beside_the_usual(piece, zoom), 1)) for zoom in ZOOMS]
        return float(np.mean([first, *mirrored]))

    def _ask(self, rims: Picture) -> float:
        return float(self._net.run(normalised(rims))[0])


def unrolled(picture: Picture, piece: Detection) -> Picture:
    """The band around a piece's rim, with a row for each radius. A lone piece's rim is one level line."""
    box = inside(piece._replace(width=1.8 * piece.width, height=1.8 * piece.height).box, picture)
    part = cut_out(picture, box)
    height, width = part.shape[:2]
    if piece.size > FINEST:
        part = shrink(part, math.ceil(width * FINEST / piece.size), math.ceil(height * FINEST / piece.size))
    across = (_ACROSS * piece.width + (piece.x - box[0])) * (part.shape[1] / width) - 0.5
    down = (_DOWN * piece.height + (piece.y - box[1])) * (part.shape[0] / height) - 0.5
    return cv2.remap(part, across, down, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
