"""What the nets make of one place in a picture, and the thresholds that turn that into a reading."""

import math
from dataclasses import dataclass
from functools import cached_property

from companion.vision.reader.model import Tuning
from companion.vision.reader.patches import Spot
from companion.vision.reading import Box, Die, Picture, Reading


@dataclass(frozen=True)
class Candidate:
    """Something that might be a die."""

    spot: Spot
    evidence: float  # log odds that it is a die with pips
    face_logits: tuple[float, ...]
    numeral: float = -math.inf  # log odds that it is a die with numerals

    @property
    def face(self) -> int:
        return self.face_logits.index(max(self.face_logits)) + 1

    @cached_property
    def clarity(self) -> float:
        """The chance that a die here shows that face."""
        best = max(self.face_logits)
        return 1 / sum(math.exp(logit - best) for logit in self.face_logits)

    def is_plain(self, tuning: Tuning) -> bool:
        """It is so clearly a die, with so clear a face, that no further look would change the reading."""
        clear = self.clarity > tuning.plain_clarity and self.numeral < tuning.plain_numeral
        return self.evidence > tuning.plain and clear

    def is_hopeless(self, tuning: Tuning) -> bool:
        """It is clearly no die of either kind."""
        return self.evidence < tuning.hopeless and self.numeral < 0


@dataclass(frozen=True)
class Thresholds:
    """`thresholds.json`: evidence under `doubt` is nothing, and over `die` is surely a die.

    A sure face has `clarity`. Over `numeral`, a thing is a die with numerals, or a doubt if it may have pips.
    """

    doubt: float
    die: float
    clarity: float
    numeral: float = 0

    def reading(self, candidates: list[Candidate], picture: Picture) -> Reading:
        dice, doubts, numeral_dice = list[Die](), list[Box](), list[Box]()
        for each in candidates:
            likely = each.evidence >= (self.doubt + self.die) / 2
            if each.numeral >= self.numeral:
                (doubts if likely else numeral_dice).append(each.spot.box(picture))
            elif likely:
                dice.append(self._die(each, picture))
            elif each.evidence >= self.doubt:
                doubts.append(each.spot.box(picture))
        return Reading(
            tuple(sorted(dice, key=lambda die: die.box)), tuple(doubts), tuple(sorted(numeral_dice))
        )

    def _die(self, candidate: Candidate, picture: Picture) -> Die:
        confidence = candidate.clarity / (1 + math.exp(-candidate.evidence))
        sure = candidate.evidence >= self.die and candidate.clarity >= self.clarity
        return Die(candidate.face, confidence, candidate.spot.box(picture), sure)
