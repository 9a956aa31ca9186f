"""Counts the pieces in one picture: a survey finds their size, a look at that size finds them all, and
whatever is still in doubt gets a close look."""

import json
import math
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from companion.vision import boxes
from companion.vision.counter.count import Count, Piece, Trouble
from companion.vision.counter.detector import FAINTEST, SAME_PLACE, USUAL_SIZE, Candidate, PieceDetector
from companion.vision.reading import Box, Picture

MODELS = Path(__file__).parent / "models"
SURVEY_AREA, MAIN_AREA = 110_000, 220_000  # the most pixels that the net looks at; they set the time
STEP_DOWN, STEP_UP = 0.35, 1.6  # to the surveys for very large and very small pieces
TINY = 12  # pixels in the survey: smaller pieces may be missed
CONVINCING = 4.0  # evidence that needs no close look
CLOSE_SIZE, CLOSE_SIDE, MOST_CLOSE_LOOKS = 34, 112, 10
SIZE_LEEWAY, SIZE_PENALTY = 1.6, 8.0  # a ratio to the others' size, and the evidence lost past it
CUT_OFF = 0.15  # the share of a piece's width that may be out of the picture
DARKEST = 12  # of 255: a picture with no brighter colour on average shows nothing


@dataclass(frozen=True)
class CountThresholds:
    """Evidence under `doubt` is nothing, and over `piece` is surely a piece. Over `heap`, it is in a heap."""

    doubt: float
    piece: float
    heap: float

    def count(self, candidates: list[Candidate], picture: Picture) -> Count:
        likely = (self.doubt + self.piece) / 2
        ordered = sorted(candidates)
        pieces = [self._piece(each, picture) for each in ordered if each.evidence >= likely]
        doubts = [self._piece(each, picture) for each in ordered if self.doubt <= each.evidence < likely]
        return Count(tuple(pieces), tuple(doubts))

    def _piece(self, candidate: Candidate, picture: Picture) -> Piece:
        whole, seen = candidate.box, boxes.inside(candidate.box, picture)
        if np.abs(np.subtract(whole, seen)).max() > CUT_OFF * candidate.size:
            return Piece(seen, Trouble.EDGE)
        if candidate.heap > self.heap:
            return Piece(seen, Trouble.HEAP)
        return Piece(seen, Trouble.UNCLEAR if candidate.evidence < self.piece else None)


class Counter:
    """Counts pieces. It is not thread-safe: give each thread its own."""

    def __init__(self, models: Path = MODELS) -> None:
        self._detector = PieceDetector(models / "pieces.onnx")
        self._thresholds = CountThresholds(**json.loads((models / "thresholds.json").read_text()))

    def count(self, picture: Picture) -> Count:
        """The pieces, from left to right."""
        count = self._thresholds.count(self.candidates(picture), picture)
        if not count.pieces and max(cv2.mean(picture)) < DARKEST:
            return Count((), (Piece(_whole(picture), Trouble.DARK),))
        return count

    def candidates(self, picture: Picture) -> list[Candidate]:
        """All that might be a piece, before any threshold. Calibration works from these."""
        if picture.ndim != 3 or picture.shape[2] != 3 or picture.dtype != np.uint8 or not picture.size:
            raise ValueError(
                f"A picture has three 8-bit colours, not {picture.dtype} in shape {picture.shape}."
            )
        surveyed = self._survey(picture)
        if not surveyed:
            return []
        size = _usual_size(surveyed)
        surveyed = _plausible(surveyed, size)
        area = boxes.inside(boxes.around(boxes.grown(each.box, 1) for each in surveyed), picture)
        scale = min(USUAL_SIZE / size, _scale_to(MAIN_AREA, area))
        seen = [
            each
            for each in self._detector.look(picture, area, scale, turned=True)
            if _clear_of(each, area, picture)
        ]
        size = _usual_size(seen or surveyed)
        missed = [each._replace(evidence=FAINTEST) for each in surveyed if each.evidence > 0]
        return _one_to_a_place(_plausible(self._settle(picture, _one_to_a_place(seen + missed), size), size))

    def _survey(self, picture: Picture) -> list[Candidate]:
        """Candidates from the scale at which the most is found."""
        whole = _whole(picture)
        scale = min(2, _scale_to(SURVEY_AREA, whole))
        found = max(
            (self._detector.look(picture, whole, each) for each in (scale, scale * STEP_DOWN)), key=_worth
        )
        sure = [each for each in found if each.evidence > 0]
        if scale < 1 and (not sure or _usual_size(sure) * scale < TINY):
            return max(found, self._detector.look(picture, whole, scale * STEP_UP), key=_worth)
        return found

    def _settle(self, picture: Picture, candidates: list[Candidate], size: float) -> list[Candidate]:
        """Give the most doubtful candidates a close look each."""
        by_doubt = sorted(candidates, key=lambda each: abs(each.evidence - _misfit(each, size)))
        doubtful = [each for each in by_doubt if FAINTEST <= each.evidence - _misfit(each, size) < CONVINCING]
        chosen = doubtful[:MOST_CLOSE_LOOKS]
        return [self._look_closely(picture, each) if each in chosen else each for each in candidates]

    def _look_closely(self, picture: Picture, candidate: Candidate) -> Candidate:
        side = candidate.size * CLOSE_SIDE / CLOSE_SIZE
        area = candidate._replace(width=side, height=side).box
        again = self._detector.look(picture, area, CLOSE_SIZE / candidate.size)
        gone = candidate._replace(evidence=FAINTEST - 1)
        same = next((each for each in again if candidate.apart(each) < SAME_PLACE), gone)
        return Candidate(*((np.array(candidate) + same) / 2).tolist())


def _whole(picture: Picture) -> Box:
    return 0, 0, picture.shape[1], picture.shape[0]


def _scale_to(pixels: int, area: Box) -> float:
    return math.sqrt(pixels / ((area[2] - area[0]) * (area[3] - area[1])))


def _weight(candidate: Candidate) -> float:
    """Large and likely things count for most, so that a coin outweighs the dots on it."""
    return candidate.size / (1 + math.exp(2 - candidate.evidence))


def _worth(candidates: list[Candidate]) -> float:
    return sum(map(_weight, candidates))


def _usual_size(candidates: list[Candidate]) -> float:
    """The weighted median."""
    ordered = sorted(candidates, key=lambda each: each.size)
    totals = np.cumsum([_weight(each) for each in ordered])
    return ordered[int(totals.searchsorted(totals[-1] / 2))].size


def _misfit(candidate: Candidate, size: float) -> float:
    return SIZE_PENALTY * max(0, abs(math.log(candidate.size / size)) - math.log(SIZE_LEEWAY))


def _plausible(candidates: list[Candidate], size: float) -> list[Candidate]:
    """Things far from the size of the rest count for less, or for nothing."""
    discounted = (each._replace(evidence=each.evidence - _misfit(each, size)) for each in candidates)
    return [each for each in discounted if each.evidence >= FAINTEST]


def _clear_of(candidate: Candidate, area: Box, picture: Picture) -> bool:
    """Whether the area shows as much of it as the picture does. Half of a key may look like half a coin."""
    seen = boxes.inside(candidate.box, picture)
    return boxes.around([seen, area]) == area


def _one_to_a_place(candidates: list[Candidate]) -> list[Candidate]:
    kept: list[Candidate] = []
    for candidate in sorted(candidates, key=lambda each: -each.evidence):
        if all(other.apart(candidate) >= SAME_PLACE for other in kept):
            kept.append(candidate)
    return kept
