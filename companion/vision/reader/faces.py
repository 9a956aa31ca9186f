"""The two nets that look at a patch: whether it shows a die, and which face is up.

Both give the same answers, whose places are named below.
"""

import math
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from companion.vision.reader.candidates import Candidate
from companion.vision.reader.finder import Lead
from companion.vision.reader.model import ModelError, Net, Tuning
from companion.vision.reader.patches import (
    FACE_PATCH,
    SECOND_OPINION_PATCH,
    Floats,
    Framing,
    Spot,
    cut,
    normalised,
)
from companion.vision.reading import Picture

PIPS, FACES, NUMERALS = 0, slice(1, 7), 10  # logits
BOX = slice(7, 10)  # across, down and log size
MIRRORED_ZOOMS = (0.9, 1.12)  # of the last looks, as ratios to the size of the die


class FaceClassifier:
    """The small net that looks at every lead."""

    def __init__(self, model: Path, tuning: Tuning) -> None:
        self._net, self._tuning = _patch_net(model, FACE_PATCH), tuning

    def classify(self, picture: Picture, lead: Lead) -> Candidate:
        """One look settles most leads. The rest get a centred look, and two mirrored ones if need be."""
        answer = self._ask(picture, lead.spot)
        first = self._candidate(_centred(lead.spot, answer), lead, answer)
        well_framed = float(np.abs(answer[BOX]).max()) < self._tuning.well_framed
        if first.is_hopeless(self._tuning) or (first.is_plain(self._tuning) and well_framed):
            return first
        spot = first.spot if max(answer[PIPS], first.numeral) > -2 else lead.spot  # only a die has a box
        answer = self._ask(picture, spot)
        second = self._candidate(_centred(spot, answer), lead, answer)
        if second.is_hopeless(self._tuning) or second.is_plain(self._tuning):
            return second
        others = [self._ask(picture, spot, zoom, mirrored=True) for zoom in MIRRORED_ZOOMS]
        return self._candidate(second.spot, lead, np.mean([answer, *others], 0))

    def _ask(self, picture: Picture, spot: Spot, zoom: float = 1, mirrored: bool = False) -> Floats:
        patch = cut(picture, spot._replace(size=spot.size * zoom))
        return self._net.run(normalised(cv2.flip(patch, 1) if mirrored else patch))

    def _candidate(self, spot: Spot, lead: Lead, answer: Floats) -> Candidate:
        seen = Candidate(spot, float(answer[PIPS]), tuple(answer[FACES].tolist()), float(answer[NUMERALS]))
        support = self._tuning.finder_weight * lead.strength + _for_clarity(seen, self._tuning)
        return replace(seen, evidence=seen.evidence + support)


class SecondOpinion:
    """The large net, which began by learning real photographs."""

    def __init__(self, model: Path) -> None:
        self._net = _patch_net(model, SECOND_OPINION_PATCH)

    def ask(self, picture: Picture, spot: Spot) -> Floats:
        return self._net.run(normalised(cut(picture, spot, SECOND_OPINION_PATCH)))


def reconsidered(first: Candidate, opinion: Floats | None, tuning: Tuning) -> Candidate:
    """A candidate with a second opinion weighed in. Where the nets differ on the face, it is not clear."""
    if opinion is None:
        return first
    faces = tuning.joint_face_weight * (opinion[FACES] + first.face_logits)
    both = replace(first, face_logits=tuple(faces.tolist()))
    clearer = _for_clarity(both, tuning) - _for_clarity(first, tuning)
    evidence = first.evidence + tuning.second_opinion_weight * float(opinion[PIPS]) + clearer
    return replace(both, evidence=evidence, numeral=first.numeral + float(opinion[NUMERALS]))


def _patch_net(model: Path, framing: Framing) -> Net:
    """Load a net and run it once. That refuses another kind of net, and spares the first picture a wait."""
    net = Net(model)
    answer = net.run(np.zeros((3, framing.side, framing.side), np.float32))
    if answer.shape != (NUMERALS + 1,):
        raise ModelError(f"The model's {model} is another kind of net.")
    return net


def _for_clarity(candidate: Candidate, tuning: Tuning) -> float:
    return tuning.clarity_weight * math.log(candidate.clarity)


def _centred(spot: Spot, answer: Floats) -> Spot:
    across, down, growth = answer[BOX].clip(-0.4, 0.4).tolist()
    return Spot(spot.x + across * spot.size, spot.y + down * spot.size, spot.size * math.exp(growth))
