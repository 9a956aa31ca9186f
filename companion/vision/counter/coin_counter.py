"""Counts the pieces in one picture: a survey finds their size, a look at that size finds them all,
whatever is still in doubt gets a close look, and outlines are checked for pieces underneath."""

import math
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import cv2
import numpy as np

from companion.vision import boxes
from companion.vision.counter.count import Count, CountTrouble, Piece
from companion.vision.counter.detector import FAINTEST, SAME_PLACE, USUAL_SIZE, Detection, PieceDetector
from companion.vision.counter.likeness import compared, misfit, plausible, usual_size, weight
from companion.vision.counter.outline import OutlineChecker, Rims
from companion.vision.reader.model import load_settings
from companion.vision.reader.patches import Floats
from companion.vision.reading import Box, Picture

MODELS = Path(__file__).parent / "models"
SURVEY_AREAS, MAIN_AREA = (5000, 36_000, 100_000, 256_000), 170_000  # pixels looked at; they set the time
SEVERAL = 3  # convincing pieces, from which a coarse survey can tell their size
TINY = 12  # pixels in the survey: smaller pieces may be missed
MISJUDGED = 1.4  # pieces this many times smaller than the survey said get another main look
CONVINCING = 3.0  # evidence that needs no close look
ALONE = -3.0  # a piece whose logit of a heap is under this needs no look at its outline
OUTLINE_WEIGHT = 0.8  # of that look, beside the detector's
CROWDED = 0.65  # in widths: a piece with the centres of two others this near may hide a fourth
BURIED = 2.0  # over this logit of a heap, even the faintest candidate may be a piece under others
CLOSE_SIZE, CLOSE_SIDE, MOST_CLOSE_LOOKS = 34, 80, 12
CUT_OFF = 0.15  # the share of a piece's width that may be out of the picture
DARKEST = 12  # of 255: a picture with no brighter colour on average shows nothing


@dataclass(frozen=True)
class CountThresholds:
    """Evidence under `doubt` is nothing, and over `piece` is surely a piece. Over `heap`, it is in a heap."""

    doubt: float
    piece: float
    heap: float

    def count(self, candidates: list[Detection], picture: Picture) -> Count:
        likely = (self.doubt + self.piece) / 2
        if sum(each.evidence >= likely for each in candidates) == 1:
            likely = self.piece  # an unclear thing that lies alone is seldom a piece
        counted = sorted(each for each in candidates if each.evidence >= likely)
        crowded = (_distances(counted) < CROWDED).sum(1) > 2  # each is near itself
        pieces = [self._piece(each, picture, close) for each, close in zip(counted, crowded, strict=True)]
        left_out = sorted(each for each in candidates if each.evidence < likely)
        doubts = [self._piece(each, picture) for each in left_out if self._is_a_doubt(each)]
        return Count(tuple(pieces), tuple(doubts))

    def _is_a_doubt(self, faint: Detection) -> bool:
        return faint.evidence >= self.doubt or faint.heap > BURIED

    def _piece(self, candidate: Detection, picture: Picture, crowded: bool = False) -> Piece:
        whole, seen = candidate.box, boxes.inside(candidate.box, picture)
        if whole != seen and np.abs(np.subtract(whole, seen)).max() > CUT_OFF * candidate.size:
            return Piece(seen, CountTrouble.EDGE)
        if crowded or candidate.heap > self.heap:
            return Piece(seen, CountTrouble.HEAP)
        return Piece(seen, CountTrouble.UNCLEAR if candidate.evidence < self.piece else None)


class Counter:
    """Counts pieces. It is not thread-safe. Making one raises `ModelError` if `models` holds no model."""

    def __init__(self, models: Path = MODELS) -> None:
        self._detector = PieceDetector(models / "pieces.onnx")
        self._outlines = OutlineChecker(models / "outline.onnx")
        self._thresholds = load_settings(CountThresholds, models / "thresholds.json")

    def count(self, picture: Picture) -> Count:
        """The pieces, from left to right."""
        count = self._thresholds.count(self.candidates(picture), picture)
        if not count.pieces and max(cv2.mean(picture)) < DARKEST:
            return Count((), (Piece(_whole(picture), CountTrouble.DARK),))
        return count

    def candidates(self, picture: Picture) -> list[Detection]:
        """All that might be a piece, before any threshold. Calibration works from these."""
        if picture.ndim != 3 or picture.shape[2] != 3 or picture.dtype != np.uint8 or not picture.size:
            raise ValueError(
                f"A picture has three 8-bit colours, not {picture.dtype} in shape {picture.shape}."
            )
        surveyed = self._survey(picture)
        if not surveyed:
            return []
        expected = usual_size(surveyed)
        surveyed = plausible(surveyed, expected)
        seen = self._look_over(picture, surveyed, expected)
        size = usual_size(seen or surveyed)
        if size < expected / MISJUDGED:  # the survey took clumps of small pieces for large ones
            seen = self._look_over(picture, seen, size)
            size = usual_size(seen or surveyed)
        missed = [each._replace(evidence=FAINTEST) for each in surveyed if each.evidence > 0]
        settled = self._settle(picture, _one_to_a_place(seen + missed), size)
        found = compared(_one_to_a_place(plausible(settled, size)), picture)
        rims = Rims(picture, found)
        return [self._with_outline(rims, each) for each in found]

    def _survey(self, picture: Picture) -> list[Detection]:
        """Candidates from the scale at which the most is found. It looks closer only while it has to."""
        whole = _whole(picture)
        far, coarse, usual, fine = (min(2, _scale_to(area, whole)) for area in SURVEY_AREAS)
        look = partial(self._detector.look, picture, whole)
        found = max(look(coarse), look(far), key=_worth)
        if not _shows(found, coarse, SEVERAL):
            found = max(found, look(usual), key=_worth)
        if usual < 1 and not _shows(found, usual, 1):
            found = max(found, look(fine), key=_worth)
        return found

    def _look_over(self, picture: Picture, leads: list[Detection], size: float) -> list[Detection]:
        """The main look: at the area around the leads, scaled for pieces of this size."""
        area = boxes.inside(boxes.around(boxes.grown(each.box, 1) for each in leads), picture)
        scale = min(USUAL_SIZE / size, _scale_to(MAIN_AREA, area))
        found = self._detector.look(picture, area, scale, turned=True)
        return [each for each in found if _clear_of(each, area, picture)]

    def _settle(self, picture: Picture, candidates: list[Detection], size: float) -> list[Detection]:
        """Give the most doubtful candidates a close look each."""

        def margin(candidate: Detection) -> float:
            return abs(candidate.evidence - misfit(candidate, size))

        possible = (each for each in candidates if each.evidence - misfit(each, size) >= FAINTEST)
        chosen = sorted((each for each in possible if margin(each) < CONVINCING), key=margin)[
            :MOST_CLOSE_LOOKS
        ]
        return [self._look_closely(picture, each) if each in chosen else each for each in candidates]

    def _look_closely(self, picture: Picture, candidate: Detection) -> Detection:
        side = candidate.size * CLOSE_SIDE / CLOSE_SIZE
        area = candidate._replace(width=side, height=side).box
        again = self._detector.look(picture, area, CLOSE_SIZE / candidate.size)
        gone = candidate._replace(evidence=FAINTEST - 1)
        near = (each for each in again if candidate.apart(each) < SAME_PLACE)
        same = min(near, key=candidate.apart, default=gone)
        return Detection(*((np.array(candidate) + same) / 2).tolist())

    def _with_outline(self, rims: Rims, candidate: Detection) -> Detection:
        if candidate.heap < ALONE or candidate.evidence < -1:
            return candidate
        second = self._outlines.heap(rims, candidate)
        return candidate._replace(heap=candidate.heap + OUTLINE_WEIGHT * (second - candidate.heap))


def _whole(picture: Picture) -> Box:
    return 0, 0, picture.shape[1], picture.shape[0]


def _scale_to(pixels: int, area: Box) -> float:
    return math.sqrt(pixels / ((area[2] - area[0]) * (area[3] - area[1])))


def _shows(candidates: list[Detection], scale: float, pieces: int) -> bool:
    """Whether so many are convincing, and are large enough at this scale for none to be missed."""
    sure = [each for each in candidates if each.evidence > CONVINCING]
    return len(sure) >= pieces and usual_size(sure) * scale >= TINY


def _worth(candidates: list[Detection]) -> float:
    return sum(map(weight, candidates))


def _clear_of(candidate: Detection, area: Box, picture: Picture) -> bool:
    """Whether the area shows as much of it as the picture does. Half of a key may look like half a coin."""
    seen = boxes.inside(candidate.box, picture)
    return area[0] <= seen[0] and area[1] <= seen[1] and seen[2] <= area[2] and seen[3] <= area[3]


def _distances(candidates: list[Detection]) -> Floats:
    """A row for each candidate, of how far `apart` from it every one is."""
    x, y, width, height = np.array(candidates).reshape(-1, len(Detection._fields)).T[:4, :, None]
    return np.asarray(np.hypot((x.T - x) / width, (y.T - y) / height))


def _one_to_a_place(candidates: list[Detection]) -> list[Detection]:
    """The strongest of each group that lie within `SAME_PLACE` of each other."""
    ordered = sorted(candidates, key=lambda each: -each.evidence)
    close = _distances(ordered) < SAME_PLACE
    kept, taken = [], np.zeros(len(ordered), bool)
    for number, candidate in enumerate(ordered):
        if not taken[number]:
            kept.append(candidate)
            taken |= close[number]
    return kept
