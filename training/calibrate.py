"""Sets what "sure" means, from pictures that neither net was trained on."""

import itertools
import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path

import cv2
import numpy as np

from companion.vision.reader.dice_reader import SMALLEST_DIE, Reader, Thresholds
from companion.vision.reader.faces import Sighting
from training.render.chance import Array, Chance, floats
from training.render.tables import drawn_table
from training.render.trials import TRIALS, LabelledPicture, trial
from training.scoring import outcome
from training.source_images import SourceImages

ASKS_PER_WRONG = 5  # nearly all wrong readings are miscounts, for which the watcher gives no verdict
DOUBTS = (-3, -2.5, -2, -1.5, -1, 0)
DICE = (1, 1.5, 2, 3, 4)
CLARITIES = (0.9, 0.95, 0.98)  # none lower, since a misread face is a wrong verdict
ANY_PICTURE = np.zeros((1, 1, 3), np.uint8)  # boxes play no part in the outcome


@dataclass(frozen=True)
class Case:
    kind: str
    faces: list[int]
    sightings: list[Sighting]


def held_out_trials(sources: SourceImages, each: int) -> Iterator[tuple[str, LabelledPicture]]:
    for kind, number in itertools.product(TRIALS, range(each)):
        yield (
            "rendered",
            trial(kind, Chance(f"calibration {kind} {number}"), surface=partial(_surface, sources)),
        )
    for picture in sources.clutter:
        yield "clutter", LabelledPicture(picture, [])
    for photo in sources.photos:
        if len(photo.dice) <= 6 and photo.dice[:, 2:4].max(1).min() >= SMALLEST_DIE:
            yield "real", LabelledPicture(photo.pixels, sorted(int(face) for face in photo.dice[:, 4]))


def _surface(sources: SourceImages, chance: Chance, height: int, width: int, zoom: float) -> Array:
    if chance.odds(0.3):
        return drawn_table(chance, height, width, zoom)
    return floats(
        cv2.resize(chance.choice(chance.choice([sources.clutter, sources.surfaces])), (width, height))
    )


def tally(cases: list[Case], thresholds: Thresholds) -> Counter[str]:
    return Counter(outcome(case.faces, thresholds.reading(case.sightings, ANY_PICTURE)) for case in cases)


def best_thresholds(cases: list[Case]) -> Thresholds:
    def cost(thresholds: Thresholds) -> int:
        counts = tally(cases, thresholds)
        return counts["asks"] + ASKS_PER_WRONG * counts["wrong"]

    return min(itertools.starmap(Thresholds, itertools.product(DOUBTS, DICE, CLARITIES)), key=cost)


def calibrate(held_out: SourceImages, models: Path, each: int) -> None:
    path = models / "thresholds.json"
    if not path.exists():
        path.write_text(json.dumps(asdict(Thresholds(0, 0, 0))))
    reader = Reader(models)
    cases = [
        Case(kind, made.faces, reader.sightings(made.picture))
        for kind, made in held_out_trials(held_out, each)
    ]
    best = best_thresholds(cases)
    path.write_text(json.dumps(asdict(best)) + "\n")
    print(best)
    for kind in sorted({case.kind for case in cases}):
        print(kind, dict(tally([case for case in cases if case.kind == kind], best)))
