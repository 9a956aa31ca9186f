"""Sets what "sure" means, from pictures that the net was not trained on."""

import itertools
import json
from collections import Counter as Tally
from dataclasses import asdict
from pathlib import Path

import numpy as np

from companion.vision.counter import Counter, CountThresholds
from companion.vision.counter.detector import Detection
from training.coins.sources import CoinSources
from training.coins.trials import SPILLS, CoinTrial, coin_trial, count_outcome
from training.render.chance import Chance

COSTS = {"right": 0, "asks": 1, "wrong": 4}  # less than for dice: a count is shown, and waits for a press
SHARES = {
    "coins": 3,
    "overlapping": 3,
    "heaped": 0.3,
    "stacked": 1,
}  # of `each`: what a tipped cup most often leaves
DOUBTS, PIECES, HEAPS = np.arange(-2.5, 0.6, 0.5), np.arange(0.5, 3.1, 0.5), np.arange(-1, 3.1, 0.5)


Seen = list[tuple[CoinTrial, list[Detection]]]


def calibrate_counter(held_out: CoinSources, models: Path, each: int) -> None:
    """Write the thresholds that cost least on the held-out photos and about `each` renders of a kind."""
    path, chance = models / "thresholds.json", Chance("calibration")
    path.write_text(json.dumps(asdict(CountThresholds(0, 0, 0))))
    counter = Counter(models)
    kinds = [kind for kind in SPILLS for _ in range(round(each * SHARES.get(kind, 1)))]
    trials = [coin_trial(kind, held_out, chance) for kind in kinds]
    trials += [CoinTrial(photo.pixels, len(photo.coins)) for photo in held_out.photos if all(photo.clean)]
    seen = [(trial, counter.candidates(trial.picture)) for trial in trials]
    best = cheapest_thresholds(seen)
    path.write_text(json.dumps(asdict(best)) + "\n")
    print(f"{best} gives {dict(_outcomes(best, seen))} on the held-out pictures.")


def cheapest_thresholds(seen: Seen) -> CountThresholds:
    """The thresholds at which these pictures, with the candidates found in each, cost least."""

    def cost(thresholds: CountThresholds) -> int:
        return sum(COSTS[outcome] * times for outcome, times in _outcomes(thresholds, seen).items())

    pairs = itertools.product(DOUBTS.tolist(), PIECES.tolist())
    best = min((CountThresholds(doubt, piece, 1) for doubt, piece in pairs), key=cost)
    return min((CountThresholds(best.doubt, best.piece, heap) for heap in HEAPS.tolist()), key=cost)


def _outcomes(thresholds: CountThresholds, seen: Seen) -> Tally[str]:
    return Tally(count_outcome(trial.number, thresholds.count(found, trial.picture)) for trial, found in seen)
