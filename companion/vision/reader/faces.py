"""The second network: whether a lead is a die, and which face is up."""

import math
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from companion.vision.reader.finder import Lead
from companion.vision.reader.patches import Floats, Spot, cut, normalised
from companion.vision.reading import Picture

FINDER_SAY = 1.5  # the weight of the finder's logit beside the face net's
FACE_SAY = 2.0  # of the log of the clarity: shadows and clutter seldom show one plain face
HOPELESS, PLAIN = -4.0, 4.0  # evidence outside these needs no second look
PLAIN_FACE, WELL_FRAMED = 0.97, 0.25
SECOND_LOOKS = ((0.9, True), (1.0, False), (1.12, True))  # zoom out, and whether mirrored


@dataclass(frozen=True)
class Sighting:
    spot: Spot
    evidence: float  # log odds that it is a die
    face: int
    clarity: float  # the chance that a die here shows that face


class FaceClassifier:
    def __init__(self, model: Path) -> None:
        self._net = cv2.dnn.readNetFromONNX(str(model))

    def judge(self, picture: Picture, lead: Lead) -> Sighting:
        """One look settles most leads. The rest are centred, and looked at again in several ways."""
        answer = self._ask(cut(picture, lead.spot))
        first = _sighting(_centred(lead.spot, answer), lead, answer)
        well_framed = float(np.abs(answer[7:10]).max()) < WELL_FRAMED
        if first.evidence < HOPELESS or (
            first.evidence > PLAIN and first.clarity > PLAIN_FACE and well_framed
        ):
            return first
        spot = first.spot if answer[0] > -2 else lead.spot
        answers = [self._ask_again(picture, spot, zoom, mirrored) for zoom, mirrored in SECOND_LOOKS]
        return _sighting(_centred(spot, answers[1]), lead, np.mean(answers, 0))

    def _ask_again(self, picture: Picture, spot: Spot, zoom: float, mirrored: bool) -> Floats:
        patch = cut(picture, spot._replace(size=spot.size * zoom))
        return self._ask(cv2.flip(patch, 1) if mirrored else patch)

    def _ask(self, patch: Picture) -> Floats:
        self._net.setInput(normalised(patch)[None])
        return np.array(self._net.forward()[0])


def _centred(spot: Spot, answer: Floats) -> Spot:
    across, down, growth = answer[7:10].clip(-0.4, 0.4).tolist()
    return Spot(spot.x + across * spot.size, spot.y + down * spot.size, spot.size * math.exp(growth))


def _sighting(spot: Spot, lead: Lead, answer: Floats) -> Sighting:
    faces = answer[1:7]
    clarity = 1 / float(np.exp(faces - faces.max()).sum())
    evidence = float(answer[0]) + FINDER_SAY * lead.strength + FACE_SAY * math.log(clarity)
    return Sighting(spot, evidence, int(faces.argmax()) + 1, clarity)
