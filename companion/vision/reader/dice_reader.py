"""Reads the dice in one picture.

The finder points at leads, the face net looks at each, a second opinion is asked about those that are not
plain, and the thresholds say what is sure.
"""

import math
import statistics
from dataclasses import replace
from pathlib import Path

import numpy as np

from companion.vision.reader.candidates import Candidate, Thresholds
from companion.vision.reader.faces import FaceClassifier, SecondOpinion, reconsidered
from companion.vision.reader.finder import Finder, Lead, usual_scale
from companion.vision.reader.model import MODELS, load_settings, load_tuning
from companion.vision.reader.patches import Floats, Spot
from companion.vision.reading import Picture, Reading

SMALLEST_DIE = 20  # pixels in the picture
Opinions = list[tuple[Candidate, Floats | None]]  # each candidate, with any second opinion on it


class Reader:
    """Reads dice with the model in a folder. Not thread-safe: give each thread its own."""

    def __init__(self, models: Path = MODELS) -> None:
        self._thresholds = load_settings(Thresholds, models / "thresholds.json")
        self._tuning = load_tuning(models)
        self._finder = Finder(models / "finder.onnx", self._tuning.faintest_lead)
        self._faces = FaceClassifier(models / "faces.onnx", self._tuning)
        second = models / "second_opinion.onnx"
        self._second_opinion = SecondOpinion(second) if second.exists() else None  # as in the first release

    def read(self, picture: Picture) -> Reading:
        """The dice, from left to right."""
        return self._thresholds.reading(self.candidates(picture), picture)

    def candidates(self, picture: Picture) -> list[Candidate]:
        """All that might be a die, before any threshold."""
        return [reconsidered(first, second, self._tuning) for first, second in self.opinions(picture)]

    sightings = candidates  # its name in the first release

    def opinions(self, picture: Picture) -> Opinions:
        """The candidates before second opinions are weighed in. Calibration works from these."""
        if picture.ndim != 3 or picture.shape[2] != 3 or picture.dtype != np.uint8:
            raise ValueError(
                f"A picture has three 8-bit colours, not {picture.dtype} in shape {picture.shape}."
            )
        if min(picture.shape[:2]) < SMALLEST_DIE / 2:
            return []
        tuning, found = self._tuning, self._beside_the_dice(self._one_to_a_place(self._search(picture)))
        unsettled = [each for each in found if not each.is_plain(tuning) and not each.is_hopeless(tuning)]
        asked = sorted(unsettled, key=lambda each: abs(each.evidence))[: tuning.most_second_opinions]
        second = self._second_opinion
        return [
            (each, second.ask(picture, each.spot) if second and each in asked else None) for each in found
        ]

    def _search(self, picture: Picture) -> list[Candidate]:
        seen: list[Candidate] = []
        for largest, leads in self._finder.find(picture):
            seen = self._follow(leads, picture, seen)
            if (self._die_size(seen) or math.inf) * self._tuning.size_range < largest:
                break
        if max(self._die_size(seen) or 0, SMALLEST_DIE) * usual_scale(picture) < self._tuning.easily_found:
            seen = self._follow(self._finder.find_small(picture), picture, seen)
        for die in _one_from_each_heap(self._convincing(self._one_to_a_place(seen))):
            seen = self._follow(self._finder.find_near(picture, die), picture, seen)
        return seen

    def _follow(self, leads: list[Lead], picture: Picture, seen: list[Candidate]) -> list[Candidate]:
        for lead in leads:
            if lead.spot.size < min(picture.shape[:2]) and self._worth_a_look(lead, seen):
                seen = [*seen, self._faces.classify(picture, lead)]
        return seen

    def _worth_a_look(self, lead: Lead, seen: list[Candidate]) -> bool:
        """Looks take most of the time, so pass over a die already read, and faint leads of the wrong size."""
        if any(lead.spot.overlaps(die) for die in self._convincing(seen)):
            return False
        penalty = self._tuning.lead_penalty * self._misfit(lead.spot, self._die_size(seen))
        return lead.strength - penalty > self._tuning.faintest_lead

    def _convincing(self, seen: list[Candidate]) -> list[Spot]:
        return [each.spot for each in seen if each.evidence > self._tuning.convincing]

    def _die_size(self, seen: list[Candidate]) -> float | None:
        sizes = [die.size for die in self._convincing(seen)]
        return statistics.median(sizes) if sizes else None

    def _misfit(self, spot: Spot, size: float | None) -> float:
        return max(0, abs(math.log(spot.size / size)) - math.log(self._tuning.size_leeway)) if size else 0

    def _one_to_a_place(self, seen: list[Candidate]) -> list[Candidate]:
        kept: list[Candidate] = []
        for each in sorted(seen, key=lambda each: -max(each.evidence, each.numeral)):
            if not each.is_hopeless(self._tuning) and not any(each.spot.overlaps(old.spot) for old in kept):
                kept.append(each)
        return kept

    def _beside_the_dice(self, seen: list[Candidate]) -> list[Candidate]:
        """A faint candidate counts for less if it is far from the size of the dice, or is half on one."""
        tuning, size, dice = self._tuning, self._die_size(seen), self._convincing(seen)

        def discounted(faint: Candidate) -> Candidate:
            penalty = tuning.size_penalty * self._misfit(faint.spot, size)
            if any(math.dist(faint.spot[:2], die[:2]) < 0.6 * die.size for die in dice):
                penalty += tuning.astride_penalty
            return replace(faint, evidence=faint.evidence - penalty)

        return [each if each.evidence > tuning.convincing else discounted(each) for each in seen]


def _one_from_each_heap(dice: list[Spot]) -> list[Spot]:
    """One die from each place where dice touch, since the finder may have run two of them together."""
    chosen: list[Spot] = []
    for die in dice:
        if sum(map(die.touches, dice)) > 1 and not any(map(die.touches, chosen)):
            chosen.append(die)
    return chosen
