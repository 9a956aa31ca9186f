"""The counter's second network: whether a piece's outline is one circle, or another piece shows past it."""

import statistics
from pathlib import Path

import cv2
import numpy as np

from companion.vision.boxes import cut_out, inside
from companion.vision.counter.detector import Detection
from companion.vision.reader.model import Net
from companion.vision.reader.patches import normalised, shrink
from companion.vision.reading import Picture

RADII = np.linspace(0.25, 0.85, 24)  # in widths, so that the rim is at 0.5
TURNS = np.arange(56) * 2 * np.pi / 48  # a little more than once around, so that the seam hides nothing
FINEST = 56  # pixels to a piece; any finer, and the samples would alias
PLAIN, ZOOMS = -1.0, (0.93, 1.07)  # a logit over this gets two mirrored looks, at these sizes
_RINGS = np.stack([np.outer(RADII, np.cos(TURNS)), np.outer(RADII, np.sin(TURNS))], -1)


class OutlineChecker:
    """Looks along the rim of one piece."""

    def __init__(self, model: Path) -> None:
        self._net = Net(model)

    def heap(self, picture: Picture, piece: Detection) -> float:
        """The logit that it lies on or under a piece too close to be counted apart, or tops a stack."""
        first = self._ask(unrolled(picture, piece))
        if first < PLAIN:
            return first
        zoomed = (piece._replace(width=zoom * piece.width, height=zoom * piece.height) for zoom in ZOOMS)
        return statistics.mean([first, *(self._ask(cv2.flip(unrolled(picture, each), 1)) for each in zoomed)])

    def _ask(self, rim: Picture) -> float:
        return float(self._net.run(normalised(rim))[0])


def unrolled(picture: Picture, piece: Detection) -> Picture:
    """The band around a piece's rim, with a row for each radius. A lone piece's rim is one level line."""
    box = inside(piece._replace(width=1.8 * piece.width, height=1.8 * piece.height).box, picture)
    part = cut_out(picture, box)
    sides = np.array(part.shape[1::-1])
    if piece.size > FINEST:
        part = shrink(part, *np.ceil(sides * FINEST / piece.size).astype(int).tolist())
    places = (_RINGS * piece[2:4] + np.subtract(piece[:2], box[:2])) * (part.shape[1::-1] / sides) - 0.5
    across, down = cv2.split(places.astype(np.float32))
    return cv2.remap(part, across, down, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
