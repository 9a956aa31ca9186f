"""What the nets make of one place in a picture, and the thresholds that turn that into a reading."""

import math
from dataclasses import dataclass
from functools import cached_property

from companion.vision.reader.model import Tuning
from companion.vision.reader.patches import Spot
from companion.vision.reading import Box, Die, Picture, Reading

GUESS = 1.5  # a face is offered with this much less evidence than makes it sure


@dataclass(frozen=True)
class Candidate:
    """Something that might be a die."""

    spot: Spot
    evidence: float  # log odds that it is a die with pips
    face_logits: tuple[float, ...]
    numeral: float  # log odds that it is a die with numerals
    twin: bool = False  # it has the colour and the size of a die beside it

    @property
    def face(self) -> int:
        return self.face_logits.index(max(self.face_logits)) + 1

    @cached_property
    def clarity(self) -> float:
        """The chance that a die here shows that face."""
        best = max(self.face_logits)
        return 1 / sum(math.exp(logit - best) for logit in self.face_logits)

    @property
    def confidence(self) -> float:
        """The chance that it is a die and shows that face."""
        return self.clarity / (1 + math.exp(-self.evidence))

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
    Dice in a tight row look like a domino, so a clear face against a sure die needs `touching` less evidence
    to be offered. That never makes it sure. The twin of a die is a doubt unless its evidence is under `twin`.
    """

    doubt: float
    die: float
    clarity: float
    numeral: float = 0
    touching: float = 0
    twin: float = -6

    def reading(self, candidates: list[Candidate], picture: Picture) -> Reading:
        dice, doubts, numeral_dice = list[Die](), list[Box](), list[Box]()
        likely = (self.doubt + self.die) / 2
        for each in candidates:
            if each.numeral >= self.numeral:
                (doubts if each.evidence >= likely or each.twin else numeral_dice).append(
                    each.spot.box(picture)
                )
            elif each.evidence >= self.die or self._is_worth_a_guess(each, candidates):
                dice.append(self._die(each, picture))
            elif each.evidence >= (self.twin if each.twin else self.doubt):
                doubts.append(each.spot.box(picture))
        return Reading(
            tuple(sorted(dice, key=lambda die: die.box)), tuple(doubts), tuple(sorted(numeral_dice))
        )

    def _is_worth_a_guess(self, faint: Candidate, candidates: list[Candidate]) -> bool:
        """A faint thing whose face is a toss-up, such as coins that lie like pips, is only a doubt."""
        against_a_die = any(self._is_sure(each) and each.spot.touches(faint.spot) for each in candidates)
        needed = self.die - GUESS - (self.touching if against_a_die and faint.clarity >= self.clarity else 0)
        return faint.confidence >= 1 / (1 + math.exp(-needed))

    def _is_sure(self, candidate: Candidate) -> bool:
        return candidate.evidence >= self.die and candidate.clarity >= self.clarity

    def _die(self, candidate: Candidate, picture: Picture) -> Die:
        return Die(
            candidate.face, candidate.confidence, candidate.spot.box(picture), self._is_sure(candidate)
        )
