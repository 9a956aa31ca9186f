"""Reads the dice in one picture.

The finder points at leads, the face net looks at each, a second opinion is asked about those that are not
plain, and the thresholds say what is sure. Whatever else has the dice's colour and size is looked at too.
"""

import math
import statistics
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import numpy as np

from companion.vision.reader.candidates import Candidate, Thresholds
from companion.vision.reader.faces import FaceClassifier, SecondOpinion, reconsidered
from companion.vision.reader.finder import Finder, Lead, Overview
from companion.vision.reader.model import MODELS, load_settings, load_tuning
from companion.vision.reader.patches import Floats, Spot
from companion.vision.reader.twins import is_twin, twins
from companion.vision.reading import Picture, Reading

SMALLEST_DIE = 20  # pixels in the picture
FEW = 4  # dice: the first look is not trusted with more, nor with only one, nor with any that touch
MOST_TWINS = 6  # more are a pattern on the table
LIKELY = 2.0  # evidence enough for the search to look around a die
STRONG_LEAD = -0.75  # the finder's logit over which a lead that came to nothing is followed up
PIP_SIZES = 0.35, 0.8  # of a lead on a large pip, as shares of its die
Looks = dict[Candidate, Lead]  # each candidate, with the lead that it came from
Opinions = list[tuple[Candidate, Floats | None]]  # each candidate, with any second opinion on it


class Reader:
    """Reads dice with the model in a folder. Not thread-safe: give each thread its own."""

    def __init__(self, models: Path = MODELS) -> None:
        self._thresholds = load_settings(Thresholds, models / "thresholds.json")
        self._tuning = load_tuning(models)
        # The largest net loads first, so that the others reuse the memory that its loading frees.
        self._second_opinion = SecondOpinion(models / "second_opinion.onnx")
        self._finder = Finder(models / "finder.onnx", self._tuning.faintest_lead)
        self._faces = FaceClassifier(models / "faces.onnx", self._tuning)

    def read(self, picture: Picture) -> Reading:
        """The dice, from left to right."""
        return self._thresholds.reading(self.candidates(picture), picture)

    def candidates(self, picture: Picture) -> list[Candidate]:
        """All that might be a die, before any threshold."""
        return [reconsidered(first, second, self._tuning) for first, second in self.opinions(picture)]

    def opinions(self, picture: Picture) -> Opinions:
        """The candidates before second opinions are weighed in. Calibration works from these."""
        if picture.ndim != 3 or picture.shape[2] != 3 or picture.dtype != np.uint8:
            raise ValueError(
                f"A picture has three 8-bit colours, not {picture.dtype} in shape {picture.shape}."
            )
        if min(picture.shape[:2]) < SMALLEST_DIE / 2:
            return []
        tuning, view = self._tuning, Overview(picture)
        found = self._beside_the_dice(self._with_twins(view, self._one_to_a_place(self._search(view))))
        unsettled = [each for each in found if not each.is_plain(tuning) and not each.is_hopeless(tuning)]
        asked = sorted(unsettled, key=lambda each: abs(each.evidence))[: tuning.most_second_opinions]
        ask = self._second_opinion.ask
        return [(each, ask(picture, each.spot) if each in asked else None) for each in found]

    def _search(self, view: Overview) -> list[Candidate]:
        picture, seen = view.picture, Looks()
        for largest, leads in self._finder.find(view):
            seen = self._follow(leads, picture, seen)
            if (self._die_size(seen) or math.inf) * self._tuning.size_range < largest:
                break
        dice = self._convincing(seen)
        if not 1 < len(dice) <= FEW or _heaps(dice) or self._may_be_missed(seen, view.glance):
            seen = self._follow(self._finder.find_closer(view), picture, seen)
        if self._may_be_missed(seen, view.scale):
            seen = self._follow(self._finder.find_small(view), picture, seen)
        for place in self._crowded_places(seen):
            seen = self._follow(self._finder.find_near(picture, place), picture, seen)
        pips = _grown_to_dice(self._unexplained(seen), self._likely(seen))
        return [*seen, *(self._faces.classify(picture, lead) for lead in pips)]

    def _crowded_places(self, seen: Looks) -> list[Spot]:
        """Where a die may hide against another: in a heap, by a lone die, or by an unexplained lead."""
        dice, leads = self._likely(seen), self._unexplained(seen)
        places = _heaps(self._convincing(self._one_to_a_place(seen)))
        for die in dice:
            suspect = len(dice) == 1 or any(_spills_past(lead.spot, die) for lead in leads)
            if suspect and not any(map(die.touches, places)):
                places.append(die)
        return places

    def _unexplained(self, seen: Looks) -> list[Lead]:
        """The strong leads at which no convincing die was found."""
        faint = (lead for each, lead in seen.items() if each.evidence <= self._tuning.convincing)
        return [lead for lead in faint if lead.strength > STRONG_LEAD]

    def _may_be_missed(self, seen: Looks, scale: float) -> bool:
        """Whether the dice may be too small for the finder at this scale."""
        return max(self._die_size(seen) or 0, SMALLEST_DIE) * scale < self._tuning.easily_found

    def _with_twins(self, view: Overview, seen: list[Candidate]) -> list[Candidate]:
        """Mark the dice's twins as such, and look at those that the finder passed over."""
        size, dice = self._die_size(seen), self._convincing(seen)
        spots = twins(view.copy, view.scale, dice, size) if size else []
        spots = spots if len(spots) <= MOST_TWINS else []
        numerals = [each.spot for each in seen if each.numeral > 0]  # a logo or glare can pass for a numeral
        for spot in spots + [
            each for each in numerals if any(is_twin(view.picture, each, die) for die in dice)
        ]:
            known = next((each for each in seen if each.spot.overlaps(spot)), None)
            found = known or self._faces.classify(view.picture, Lead(spot, self._tuning.faintest_lead))
            if not any(found.spot.overlaps(die) for die in dice):
                seen = [*(each for each in seen if each is not known), replace(found, twin=True)]
        return seen

    def _follow(self, leads: list[Lead], picture: Picture, seen: Looks) -> Looks:
        for lead in leads:
            if lead.spot.size < min(picture.shape[:2]) and self._worth_a_look(lead, seen):
                seen = seen | {self._faces.classify(picture, lead): lead}
        return seen

    def _worth_a_look(self, lead: Lead, seen: Looks) -> bool:
        """Looks take most of the time, so pass over a die already read, and faint leads of the wrong size."""
        if any(lead.spot.overlaps(die) for die in self._convincing(seen)):
            return False
        penalty = self._tuning.lead_penalty * self._misfit(lead.spot, self._die_size(seen))
        return lead.strength - penalty > self._tuning.faintest_lead

    def _likely(self, seen: Looks) -> list[Spot]:
        return [each.spot for each in self._one_to_a_place(seen) if each.evidence > LIKELY]

    def _convincing(self, seen: Iterable[Candidate]) -> list[Spot]:
        return [each.spot for each in seen if each.evidence > self._tuning.convincing]

    def _die_size(self, seen: Iterable[Candidate]) -> float | None:
        sizes = [die.size for die in self._convincing(seen)]
        return statistics.median(sizes) if sizes else None

    def _misfit(self, spot: Spot, size: float | None) -> float:
        return max(0, abs(math.log(spot.size / size)) - math.log(self._tuning.size_leeway)) if size else 0

    def _one_to_a_place(self, seen: Iterable[Candidate]) -> list[Candidate]:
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


def _spills_past(lead: Spot, die: Spot) -> bool:
    """Whether a lead lies against a die, or takes in more than that die."""
    return die.touches(lead) and (not die.overlaps(lead) or lead.size > 1.3 * die.size)


def _grown_to_dice(leads: list[Lead], dice: list[Spot]) -> list[Lead]:
    """The leads that may be only a die's one large pip, at the size of the other dice."""
    if not dice:
        return []
    size = statistics.median(die.size for die in dice)
    return [
        Lead(spot._replace(size=size), strength)
        for spot, strength in leads
        if PIP_SIZES[0] < spot.size / size < PIP_SIZES[1] and not any(map(spot.overlaps, dice))
    ]


def _heaps(dice: list[Spot]) -> list[Spot]:
    """The middle of each place where dice touch, since the finder may have run two of them together."""
    middles: list[Spot] = []
    for die in dice:
        heap = [other for other in dice if die.touches(other)]
        if len(heap) > 1 and not any(map(die.touches, middles)):
            middles.append(Spot(*np.mean(heap, 0).tolist()))
    return middles
