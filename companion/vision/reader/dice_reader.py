"""Reads the dice in one picture: a finder points, a judge looks, and the thresholds say what is sure."""

import json
import math
import statistics
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from companion.vision.reader.faces import HOPELESS, FaceClassifier, Sighting
from companion.vision.reader.finder import FAINTEST, Finder, Lead, usual_scale
from companion.vision.reader.patches import Spot
from companion.vision.reading import Die, Picture, Reading

MODELS = Path(__file__).parent / "models"
SMALLEST_DIE = 20  # pixels in the picture
EASILY_FOUND = 13.0  # pixels in the finder's copy
CONVINCING = 4.0  # evidence enough to set the size of the other dice
SIZE_RANGE = 2.0  # no die is looked for that is this many times the size of the others
SIZE_LEEWAY, SIZE_PENALTY, LEAD_PENALTY, ASTRIDE_PENALTY = 1.6, 8.0, 3.0, 3.0


@dataclass(frozen=True)
class Thresholds:
    """Evidence under `doubt` is nothing, and over `die` is surely a die. A sure face has `clarity`."""

    doubt: float
    die: float
    clarity: float

    def reading(self, sightings: list[Sighting], picture: Picture) -> Reading:
        likely = (self.doubt + self.die) / 2
        dice = [self._die(each, picture) for each in sightings if each.evidence >= likely]
        doubts = [each.spot.box(picture) for each in sightings if self.doubt <= each.evidence < likely]
        return Reading(tuple(sorted(dice, key=lambda die: die.box)), tuple(doubts))

    def _die(self, sighting: Sighting, picture: Picture) -> Die:
        confidence = sighting.clarity / (1 + math.exp(-sighting.evidence))
        sure = sighting.evidence >= self.die and sighting.clarity >= self.clarity
        return Die(sighting.face, confidence, sighting.spot.box(picture), sure)


class Reader:
    """Not thread-safe: give each thread its own."""

    def __init__(self, models: Path = MODELS) -> None:
        self._finder, self._judge = Finder(models / "finder.onnx"), FaceClassifier(models / "faces.onnx")
        self._thresholds = Thresholds(**json.loads((models / "thresholds.json").read_text()))

    def read(self, picture: Picture) -> Reading:
        """The dice, from left to right."""
        return self._thresholds.reading(self.sightings(picture), picture)

    def sightings(self, picture: Picture) -> list[Sighting]:
        """All that might be a die, before any threshold. Calibration works from these."""
        if picture.ndim != 3 or picture.shape[2] != 3 or picture.dtype != np.uint8:
            raise ValueError(
                f"A picture has three 8-bit colours, not {picture.dtype} in shape {picture.shape}."
            )
        if min(picture.shape[:2]) < SMALLEST_DIE / 2:
            return []
        seen: list[Sighting] = []
        for largest, leads in self._finder.find(picture):
            seen = self._follow(leads, picture, seen)
            if (_die_size(seen) or math.inf) * SIZE_RANGE < largest:
                break
        if _may_hide_small_dice(picture, seen):
            seen = self._follow(self._finder.find_small(picture), picture, seen)
        for die in _in_heaps(seen):
            seen = self._follow(self._finder.find_near(picture, die), picture, seen)
        return _beside_the_dice(_one_to_a_place(seen))

    def _follow(self, leads: list[Lead], picture: Picture, seen: list[Sighting]) -> list[Sighting]:
        for lead in leads:
            if lead.spot.size < min(picture.shape[:2]) and _worth_a_look(lead, seen):
                seen = [*seen, self._judge.judge(picture, lead)]
        return seen


def _worth_a_look(lead: Lead, seen: list[Sighting]) -> bool:
    """Looks take most of the time, so pass over a die already read, and faint leads of the wrong size."""
    if any(lead.spot.overlaps(die) for die in _convincing(seen)):
        return False
    return lead.strength - LEAD_PENALTY * _misfit(lead.spot, _die_size(seen)) > FAINTEST


def _convincing(sightings: list[Sighting]) -> list[Spot]:
    return [each.spot for each in sightings if each.evidence > CONVINCING]


def _die_size(sightings: list[Sighting]) -> float | None:
    sizes = [die.size for die in _convincing(sightings)]
    return statistics.median(sizes) if sizes else None


def _may_hide_small_dice(picture: Picture, seen: list[Sighting]) -> bool:
    return max(_die_size(seen) or 0, SMALLEST_DIE) * usual_scale(picture) < EASILY_FOUND


def _in_heaps(seen: list[Sighting]) -> list[Spot]:
    """One die from each place where dice touch, since the finder may have run two of them together."""
    dice = _convincing(_one_to_a_place(seen))
    chosen: list[Spot] = []
    for die in dice:
        if sum(_touching(die, other) for other in dice) > 1 and not any(_touching(die, c) for c in chosen):
            chosen.append(die)
    return chosen


def _touching(one: Spot, other: Spot) -> bool:
    return math.dist(one[:2], other[:2]) < 0.6 * (one.size + other.size)


def _one_to_a_place(sightings: list[Sighting]) -> list[Sighting]:
    kept: list[Sighting] = []
    for sighting in sorted(sightings, key=lambda each: -each.evidence):
        if sighting.evidence > HOPELESS and not any(sighting.spot.overlaps(other.spot) for other in kept):
            kept.append(sighting)
    return kept


def _beside_the_dice(sightings: list[Sighting]) -> list[Sighting]:
    """A faint sighting counts for less if it is far from the size of the dice, or is half on one of them."""
    size, dice = _die_size(sightings), _convincing(sightings)

    def discounted(faint: Sighting) -> Sighting:
        astride = any(math.dist(faint.spot[:2], die[:2]) < 0.6 * die.size for die in dice)
        penalty = SIZE_PENALTY * _misfit(faint.spot, size) + ASTRIDE_PENALTY * astride
        return replace(faint, evidence=faint.evidence - penalty)

    return [each if each.evidence > CONVINCING else discounted(each) for each in sightings]


def _misfit(spot: Spot, size: float | None) -> float:
    return max(0, abs(math.log(spot.size / size)) - math.log(SIZE_LEEWAY)) if size else 0
