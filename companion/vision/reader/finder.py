"""The first network: where in a picture dice might be. It should miss none, and may point at too much."""

import math
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from companion.vision.boxes import cut_out
from companion.vision.reader.model import Net
from companion.vision.reader.patches import STRIDE, Floats, Spot, normalised, shrink
from companion.vision.reading import Box, Picture

AREA = 384 * 216  # pixels in the overview, whatever the picture's size
GLANCE = 256 * 144  # pixels in the first look, which is enough for most dice
LONGEST = 1024
SPARSE = 0.25  # at this scale or less, every other row is enough for the overview
USUAL_SIZE = 24  # sizes are given as the log of a ratio to this
LARGEST = 60  # larger dice are found in a smaller copy
NEAR = 112  # the side of a look around one die
OVERLAP = 16  # by which each quarter reaches past the middle
STEP_DOWN = 0.3
MOST_LEADS = 48


class Lead(NamedTuple):
    """A place that is worth a closer look."""

    spot: Spot
    strength: float  # a logit


class Overview:
    """A picture, and a small `copy` of it. `scale` is the copy's, and `glance` that of the first look."""

    def __init__(self, picture: Picture) -> None:
        height, width = picture.shape[:2]
        self.picture = picture
        self.scale = min(1, math.sqrt(AREA / (width * height)), LONGEST / max(width, height))
        self.glance = min(self.scale, math.sqrt(GLANCE / (width * height)))
        rows = picture[::2] if self.scale <= SPARSE else picture
        self.copy = shrink(rows, *_sides(picture, self.scale))


class Finder:
    """Finds leads whose logit is over `faintest`, in copies of a picture at several scales."""

    def __init__(self, model: Path, faintest: float) -> None:
        self._model, self._faintest = model, faintest
        self._nets = {0: Net(model)}  # one to a level, so that each keeps its shape

    def find(self, view: Overview) -> Iterator[tuple[float, list[Lead]]]:
        """For each of ever smaller copies: the largest die that it shows, and leads, strongest first."""
        picture, copy, scale = view.picture, view.copy, view.glance / view.scale
        for level in range(3):
            copy, scale = _scaled(copy, scale), STEP_DOWN
            yield LARGEST * picture.shape[1] / copy.shape[1], self._look(level, copy, picture)
            if min(copy.shape[:2]) <= LARGEST:
                break

    def find_closer(self, view: Overview) -> list[Lead]:
        """Leads from the whole overview, if that shows more than the first look did."""
        return self._look(-3, view.copy, view.picture) if view.scale > view.glance else []

    def find_small(self, view: Overview) -> list[Lead]:
        """Leads from twice as close, at four times the cost. It goes by quarters, to save memory."""
        picture = view.picture
        scale, (height, width) = min(1, 2 * view.scale), picture.shape[:2]
        wide, high = (min(side, round(side / 2 + OVERLAP / scale)) for side in (width, height))
        quarters = [(x, y, x + wide, y + high) for x in (0, width - wide) for y in (0, height - high)]
        return _distinct([lead for box in quarters for lead in self._look_in(-1, picture, box, scale)])

    def find_near(self, picture: Picture, die: Spot) -> list[Lead]:
        """Leads around one place, at the scale that the net knows best."""
        box = die._replace(size=die.size * NEAR / USUAL_SIZE).box(picture)
        return self._look_in(-2, picture, box, USUAL_SIZE / die.size)

    def _look_in(self, level: int, picture: Picture, box: Box, scale: float) -> list[Lead]:
        part = cut_out(picture, box)
        leads = self._look(level, _scaled(part, scale), part)
        return [Lead(Spot(x + box[0], y + box[1], size), strength) for (x, y, size), strength in leads]

    def _look(self, level: int, copy: Picture, picture: Picture) -> list[Lead]:
        if level not in self._nets:
            self._nets[level] = Net(self._model)
        maps = self._nets[level].run(_padded(copy))
        across, down = picture.shape[1] / copy.shape[1], picture.shape[0] / copy.shape[0]
        rows, columns = np.nonzero(maps[0] > self._faintest)
        cells = np.vstack([maps[:, rows, columns], rows, columns]).T.tolist()
        leads = []
        for strength, right, below, size, row, column in sorted(cells, reverse=True)[: 8 * MOST_LEADS]:
            x, y = (column + 0.5 + right) * STRIDE * across, (row + 0.5 + below) * STRIDE * down
            leads.append(Lead(Spot(x, y, USUAL_SIZE * math.exp(min(size, 2)) * across), strength))
        return _distinct(leads)


def _scaled(picture: Picture, scale: float) -> Picture:
    return shrink(picture, *_sides(picture, scale))


def _sides(picture: Picture, scale: float) -> tuple[int, int]:
    return max(1, round(picture.shape[1] * scale)), max(1, round(picture.shape[0] * scale))


def _padded(copy: Picture) -> Floats:
    height, width = copy.shape[:2]
    planes = np.empty((3, height + -height % 16, width + -width % 16), np.float32)
    planes[:, height:] = planes[:, :, width:] = 0
    normalised(copy, planes[:, :height, :width])
    return planes


def _distinct(leads: list[Lead]) -> list[Lead]:
    """One lead to a place. Leads of very different sizes both stay: they may be a pip and its die."""
    kept: list[Lead] = []
    for lead in sorted(leads, key=lambda lead: -lead.strength):
        alike = (other.spot for other in kept if 0.55 < other.spot.size / lead.spot.size < 1.8)
        if len(kept) < MOST_LEADS and not any(lead.spot.overlaps(spot) for spot in alike):
            kept.append(lead)
    return kept
