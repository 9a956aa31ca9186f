"""What the camera has found under the cup, or why it has found nothing."""

from dataclasses import dataclass, field, replace
from enum import StrEnum

from companion.sensors import Observation
from companion.vision.pictures import annotate, jpeg
from companion.vision.reading import Box, Die, Picture, Reading
from companion.vision.watching.evidence import crop_pair


class NoVerdict(StrEnum):
    """Why there is no verdict."""

    NO_CAMERA = "There is no camera."
    NO_PICTURE = "The camera is giving no picture."
    NO_READER = "The dice reader is not working."
    NO_COUNTER = "The coin counter is not working."
    NO_DICE = "I see no dice."
    CUP_DOWN = "I see no new dice: lift the cup."
    OLD_DICE = "I see only dice that were there before: lift the cup."
    MOVED = "These may be the dice from before, moved."
    OVERTAKEN = "These may have lain there before the cup went up."
    ONE_DIE = "I see only one die."
    TOO_MANY = "I see more than two new dice."
    CLUTTER = "Something else there might be a die."
    UNREADABLE = "One of the dice cannot be read."
    MOVING = "The dice are not yet clear and still."
    NUMERALS = "I read only dice with pips: key these."
    NOT_AT_PLACE = "I see no new dice at the caller's place."
    WHOSE = "I cannot tell whose dice these are."
    CROWDED = "I cannot tell whose cup that was: hold 1 for a roll call."
    NO_PLACE = "I do not know the caller's place: hold 1 for a roll call."
    GONE = "These dice were taken up before the press."


@dataclass(frozen=True)
class Finding:
    """The `pair` is a verdict unless there is `trouble`, and then it is a best guess."""

    trouble: NoVerdict | None
    pair: tuple[Die, ...] = ()
    others: tuple[Box, ...] = ()  # other people's dice, which the evidence must not show
    picture: Picture | None = field(default=None, repr=False, compare=False)  # that the boxes are in
    person: str | None = None  # at whose place the pair lies
    lifted_at: float | None = None

    @property
    def faces(self) -> tuple[int, ...]:
        return tuple(sorted((die.face for die in self.pair), reverse=True))

    def observation(self) -> Observation:
        """What the table is told, with the evidence cut out."""
        trouble = str(self.trouble or "")
        told = Observation(self.faces, not trouble, trouble, person=self.person, lifted_at=self.lifted_at)
        if self.picture is None or not self.pair:
            return told
        crop, dice = crop_pair(self.picture, self.pair, self.others)
        return replace(told, evidence=jpeg(annotate(crop, dice)), plain=jpeg(crop, quality=92))


def find_pair(reading: Reading, picture: Picture | None = None) -> Finding:
    """The two-dice rule for a single photo, which has no past to tell old dice from new."""
    if len(reading.dice) > 2:
        return Finding(NoVerdict.TOO_MANY)
    if len(reading.dice) == 2:
        doubt = NoVerdict.CLUTTER if all(die.sure for die in reading.dice) else NoVerdict.UNREADABLE
        return Finding(None if reading.sure else doubt, reading.dice, reading.doubts, picture)
    if reading.numeral_dice:
        return Finding(NoVerdict.NUMERALS)
    if reading.doubts:
        return Finding(NoVerdict.UNREADABLE)
    return Finding(NoVerdict.ONE_DIE if reading.dice else NoVerdict.NO_DICE)
