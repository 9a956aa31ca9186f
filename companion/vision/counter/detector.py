"""The counter's network: one look at part of a picture, at one scale."""

import math
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from companion.vision.boxes import cut_out, inside
from companion.vision.reader.model import Net
from companion.vision.reader.patches import Floats, normalised, shrink
from companion.vision.reading import Box, Picture

STRIDE = 4  # pixels to a cell of the net's maps
BLOCK = 16  # the net takes sides that are a multiple of this
USUAL_SIZE = 28  # the width of piece that the net knows best; its boxes are ratios to this
SMALLEST, LARGEST = 8, 72  # the widths that it was taught
FAINTEST = -3.0  # the logit below which a cell is nothing
SAME_PLACE = 0.36  # in widths: two pieces that are closer are a stack
MOST_CANDIDATES = 300


class Detection(NamedTuple):
    """A candidate for a piece: its centre and size, and the logits that it is one and is in a heap."""

    x: float
    y: float
    width: float
    height: float
    evidence: float
    heap: float

    @property
    def size(self) -> float:
        return max(self.width, self.height)

    @property
    def box(self) -> Box:
        """It may reach past the picture."""
        across, down = self.width / 2, self.height / 2
        return round(self.x - across), round(self.y - down), round(self.x + across), round(self.y + down)

    def apart(self, other: "Detection") -> float:
        """How far away the other's centre is, in this one's widths and heights."""
        return math.hypot((other.x - self.x) / self.width, (other.y - self.y) / self.height)


class PieceDetector:
    """Runs the network, and turns its maps into one candidate for each place."""

    def __init__(self, model: Path) -> None:
        self._net = Net(model)

    def look(self, picture: Picture, area: Box, scale: float, turned: bool = False) -> list[Detection]:
        """The candidates in an area, strongest first. A look `turned` upside down is a second opinion."""
        left, top, right, bottom = inside(area, picture)
        sides = np.array([right - left, bottom - top])
        width, height = (BLOCK * max(1, round(side * scale / BLOCK)) for side in sides.tolist())
        copy = shrink(cut_out(picture, area), width, height)
        found = decode_maps(self._net.run(normalised(cv2.flip(copy, -1) if turned else copy)))
        if turned:
            found[:, :2] = (width, height) - found[:, :2]
        found[:, :4] *= np.tile(sides / (width, height), 2)
        found[:, :2] += (left, top)
        return [Detection(*row) for row in found.tolist()]


def decode_maps(maps: Floats) -> Floats:
    """Rows of `Detection`'s fields. The cells that point at one place vote on it, the central ones most."""
    rows, columns = np.nonzero(maps[0] > FAINTEST)
    evidence, heap, width, height, across, down = maps[:, rows, columns]
    sizes = USUAL_SIZE * np.exp(np.stack([width, height]).clip(-2, 2))
    offsets = USUAL_SIZE * np.stack([across, down])
    centres = (np.stack([columns, rows]) + 0.5) * STRIDE + offsets
    votes = np.vstack([centres, sizes, evidence, heap])
    weights = np.exp(-((offsets / (0.12 * sizes + 1)) ** 2).sum(0) / 2) + 1e-6
    order = np.argsort(-evidence - np.log(weights))
    places = _places(centres[:, order], sizes[:, order])
    voters = order[places >= 0]
    totals = [np.bincount(places[places >= 0], each) for each in votes[:, voters] * weights[voters]]
    found = np.transpose(totals / np.bincount(places[places >= 0], weights[voters]))
    return np.asarray(found[np.argsort(-found[:, 4])])


def _places(centres: Floats, sizes: Floats) -> Floats:
    """The number of the place that each cell votes on, or -1. The first free cell starts the next place."""
    (across, down), places = centres, np.full(centres.shape[1], -1)
    free, number = np.ones(len(places), bool), 0
    for cell, (x, y, width, height) in enumerate(np.vstack([centres, sizes]).T.tolist()):
        if free[cell] and number < MOST_CANDIDATES:
            squared = np.square((across - x) / width) + np.square((down - y) / height)
            places[free & (squared < (SAME_PLACE / 2) ** 2)] = number
            free &= squared >= SAME_PLACE**2
            number += 1
    return places
