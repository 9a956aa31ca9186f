"""Sets what "sure" means, and the weight of the second opinion, from pictures that no net was trained on."""

import itertools
import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np

from companion.vision.reader.candidates import Candidate, Thresholds
from companion.vision.reader.dice_reader import SMALLEST_DIE, Opinions, Reader
from companion.vision.reader.faces import reconsidered
from companion.vision.reader.model import MODELS, Tuning, load_tuning
from training import hard_set
from training.render.chance import Chance
from training.render.trials import TRIALS, LabelledPicture, trial
from training.scoring import outcome
from training.source_images import SourceImages

# In asks.
COSTS = {"right": 0, "asks": 1, "imagined": 1, "wrong": 8, "numerals mistaken": 0.5}
WEIGHTS = (0.5, 0.75, 1.0, 1.5)
DOUBTS = (-3, -2, -1, 0)
DICE = (1, 2, 3, 4)
CLARITIES = (0.9, 0.95, 0.98)  # none lower, since a misread face is a wrong verdict
NUMERALS = (1, 2, 3)
TOUCHING = (2.5,)  # it mends best guesses, which the costs do not see
TWINS = (-6, -4)
ANY_PICTURE = np.zeros((1, 1, 3), np.uint8)  # boxes play no part in the outcome


@dataclass(frozen=True)
class Case:
    """One held-out picture: its true faces, and what the nets made of it."""

    kind: str
    faces: list[int]
    opinions: Opinions

    def candidates(self, tuning: Tuning) -> list[Candidate]:
        return [reconsidered(first, second, tuning) for first, second in self.opinions]


def held_out_pictures(held_out: SourceImages, each: int) -> Iterator[tuple[str, LabelledPicture]]:
    """Pictures with their kinds: `each` of every hard kind, half as many of the others, and real photos."""
    sources, _ = hard_set.halves(held_out)
    for kind, number in itertools.product(TRIALS, range(-(-each // 2))):
        chance = Chance(f"calibration {kind} {number}")
        yield "rendered", trial(kind, chance, surface=partial(hard_set.any_ground, sources))
    for kind, number in itertools.product(hard_set.KINDS, range(each)):
        yield kind, hard_set.hard_picture(kind, sources, Chance(f"calibration {kind} {number}"))
    for picture in sources.clutter:
        yield "photos without dice", LabelledPicture(picture, [])
    for photo in sources.photos:
        if len(photo.dice) <= 6 and photo.dice[:, 2:4].max(1).min() >= SMALLEST_DIE:
            yield "photos of dice", LabelledPicture(photo.pixels, sorted(map(int, photo.dice[:, 4])))


def tally(cases: list[Case], tuning: Tuning, choices: list[Thresholds]) -> list[Counter[str]]:
    """The outcomes under each choice of thresholds. An unsure die in a picture of none is `imagined`.

    Besides its outcome, a picture counts as `numerals mistaken` if numeral dice are all missed, or imagined.
    """
    counts = [Counter[str]() for _ in choices]
    for case in cases:
        candidates = case.candidates(tuning)
        for count, thresholds in zip(counts, choices, strict=True):
            reading = thresholds.reading(candidates, ANY_PICTURE)
            imagined = reading.dice and not case.faces and not reading.sure
            count["imagined" if imagined else outcome(case.faces, reading)] += 1
            if bool(reading.numeral_dice) != ("numerals" in case.kind):
                count["numerals mistaken"] += 1
    return counts


def best_settings(cases: list[Case], tuning: Tuning) -> tuple[Tuning, Thresholds]:
    """The weight and the thresholds whose outcomes cost least."""
    choices = [
        Thresholds(*each) for each in itertools.product(DOUBTS, DICE, CLARITIES, NUMERALS, TOUCHING, TWINS)
    ]
    costs = {
        (weighted, thresholds): sum(COSTS[name] * number for name, number in count.items())
        for weighted in (replace(tuning, second_opinion_weight=weight) for weight in WEIGHTS)
        for thresholds, count in zip(choices, tally(cases, weighted, choices), strict=True)
    }
    return min(costs, key=costs.__getitem__)


def calibrate(held_out: SourceImages, models: Path, each: int) -> None:
    """Write the folder's `thresholds.json` and `tuning.json`. Other tuned numbers stay as packaged."""
    _save(models, load_tuning(MODELS), Thresholds(0, 0, 0))
    reader = Reader(models)
    cases = [
        Case(kind, made.faces, reader.opinions(made.picture))
        for kind, made in held_out_pictures(held_out, each)
    ]
    tuning, thresholds = best_settings(cases, load_tuning(MODELS))
    _save(models, tuning, thresholds)
    print(f"{thresholds}, and a weight of {tuning.second_opinion_weight} for the second opinion")
    for kind in sorted({case.kind for case in cases}):
        print(kind, dict(tally([case for case in cases if case.kind == kind], tuning, [thresholds])[0]))


def _save(models: Path, tuning: Tuning, thresholds: Thresholds) -> None:
    (models / "tuning.json").write_text(json.dumps(asdict(tuning), indent=2) + "\n")
    (models / "thresholds.json").write_text(json.dumps(asdict(thresholds), indent=2) + "\n")
