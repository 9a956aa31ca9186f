"""The pieces from one cup are alike, so each candidate is also judged by the others in its picture."""

import math

import cv2
import numpy as np

from companion.vision.boxes import cut_out
from companion.vision.counter.detector import FAINTEST, Detection
from companion.vision.reading import Picture

SIZE_LEEWAY, SIZE_PENALTY = 1.6, 8.0  # a ratio to the usual size, and the evidence lost past it
SAY = -2.0  # evidence enough to have a say in the usual size
EXAMPLE = 3.0  # evidence enough for others to be compared with it
MOST_GAINED, MOST_LOST = 1.0, 1.0  # evidence, by the twin of an example and by a thing like none
TRAIT_WEIGHTS = np.array([4.0, 3.0, 1.1, 3.3, 3.3, 0.55])  # evidence lost for each unit of `_traits`


def weight(candidate: Detection) -> float:
    """Large and likely things count for most, so that a coin outweighs the dots on it."""
    return candidate.size / (1 + math.exp(2 - candidate.evidence))


def usual_size(candidates: list[Detection]) -> float:
    """The weighted median. The hundreds of faint candidates on bare cloth must not outvote a piece."""
    voters = [each for each in candidates if each.evidence > SAY] or candidates
    ordered = sorted(voters, key=lambda each: each.size)
    totals = np.cumsum([weight(each) for each in ordered])
    return ordered[int(totals.searchsorted(totals[-1] / 2))].size


def misfit(candidate: Detection, size: float) -> float:
    """The evidence that it loses by being far from the usual size."""
    return SIZE_PENALTY * max(0, abs(math.log(candidate.size / size)) - math.log(SIZE_LEEWAY))


def plausible(candidates: list[Detection], size: float) -> list[Detection]:
    """Things far from the usual size count for less, or for nothing."""
    discounted = (each._replace(evidence=each.evidence - misfit(each, size)) for each in candidates)
    return [each for each in discounted if each.evidence >= FAINTEST]


def compared(candidates: list[Detection], picture: Picture) -> list[Detection]:
    """Doubtful things gain evidence by looking like a plain piece, and lose it by looking like none."""
    plain = [each for each in candidates if each.evidence >= EXAMPLE]
    if len(plain) in (0, len(candidates)):
        return candidates
    examples = np.array([_traits(each, picture) for each in plain])

    def judged(candidate: Detection) -> Detection:
        if candidate.evidence >= EXAMPLE:
            return candidate
        unlike = float(np.linalg.norm((examples - _traits(candidate, picture)) * TRAIT_WEIGHTS, axis=1).min())
        return candidate._replace(evidence=candidate.evidence + max(MOST_GAINED - unlike, -MOST_LOST))

    return [judged(each) for each in candidates]


def _traits(candidate: Detection, picture: Picture) -> list[float]:
    """The logs of its size, its shape, its brightness, its blueness, its redness and its contrast."""
    middle = candidate._replace(width=0.7 * candidate.width, height=0.7 * candidate.height)
    means, spreads = cv2.meanStdDev(cut_out(picture, middle.box))
    blue, green, red = (means[:, 0] + 10).tolist()
    level, shape = (blue + green + red) / 3, candidate.width / candidate.height
    ratios = candidate.size, shape, level, blue / green, red / green, float(spreads.mean()) / level + 0.03
    return [math.log(each) for each in ratios]
