"""One thing on the table, a die or a look-alike, and when it has been in view."""

import math
from dataclasses import dataclass, field, replace
from itertools import product

import cv2
import numpy as np

from companion.vision import boxes
from companion.vision.reading import Box, Die, Picture

PASSING = 1.5  # seconds: a die hidden for less was under a passing hand, not under a cup
STANDING = 4.0  # seconds: a die in view for longer was lying in the open, not being peeked at
_LOOK = (16, 16)
_MOST_SPELLS = 32


def look_of(picture: Picture, box: Box) -> Picture:
    """What is in the box, whatever its size and however bright the light."""
    patch = cv2.resize(boxes.cut_out(picture, box), _LOOK, interpolation=cv2.INTER_AREA)
    grey = cv2.GaussianBlur(patch.astype(np.float32).sum(axis=2), (3, 3), 0)
    mean, spread = cv2.meanStdDev(grey)
    look: Picture = (grey - mean[0, 0]) / (spread[0, 0] + 1)
    return look


def tint_of(picture: Picture, box: Box) -> Picture:
    """The colour in the middle of the box, as logarithms, so that a change of light adds the same to each."""
    middle = boxes.cut_out(picture, boxes.grown(box, -0.25))
    tint: Picture = np.log(np.array(cv2.mean(middle)[:3]) + 15)
    return tint


@dataclass
class Spell:
    """A stretch of time in view. `until` is infinite while it lasts."""

    since: float
    until: float = math.inf


@dataclass(eq=False)
class Track:
    """`votes` are the readings since it last moved, with None where the reader did not take it for a die."""

    box: Box
    look: Picture
    tint: Picture
    face: int | None = None  # as it was last read
    spells: list[Spell] = field(default_factory=list)
    votes: list[Die | None] = field(default_factory=list)
    spent: bool = False
    cut_at: float | None = None  # when it vanished in a cut
    born: float = -math.inf  # when it came back after a cut, as another die that looks the same

    @property
    def in_view(self) -> bool:
        return self.spells[-1].until == math.inf

    @property
    def arrived(self) -> float:
        return self.spells[-1].since

    @property
    def left(self) -> float:
        return self.spells[-1].until

    @property
    def die(self) -> Die | None:
        """The latest reading: sure if it and the one before are sure, and no sure one disagrees."""
        if not self.votes or (latest := self.votes[-1]) is None:
            return None
        twice = len(self.votes) > 1 and all(vote and vote.sure for vote in self.votes[-2:])
        agreed = all(vote.face == latest.face for vote in self.votes if vote and vote.sure)
        return replace(latest, sure=twice and agreed)

    @property
    def sure(self) -> bool:
        return (die := self.die) is not None and die.sure

    def lies_in(self, picture: Picture) -> bool:
        """It is there, just as it was: one pip more or less is too much."""
        return float(np.abs(look_of(picture, self.box) - self.look).max()) < 0.9

    def resembles(self, look: Picture) -> bool:
        """Much the same, allowing for a small turn or another light."""
        return float((look * self.look).mean()) > 0.6

    def tinted_like(self, other: "Track") -> bool:
        """Not plainly of another colour, even if one of them lies in shadow."""
        change = self.tint - other.tint
        return bool(np.ptp(change) < 0.45 and abs(change.mean()) < 1)

    def lay_with(self, other: "Track") -> bool:
        """The two have been in view at the same time."""
        spells = product(self.spells, other.spells)
        return any(ours.since < theirs.until and theirs.since < ours.until for ours, theirs in spells)

    def was_showing(self, at: float) -> bool:
        """It cannot have been under a cup then: it was in view, or it had been lying in the open."""
        if any(spell.since <= at <= spell.until for spell in self.spells):
            return True
        earlier = (spell for spell in self.spells if self.born <= spell.since < at)
        return any(spell.until - spell.since >= STANDING for spell in earlier)

    def appear(self, since: float) -> None:
        """It is in view, and has not moved `since` then."""
        reborn = self.cut_at is not None and since > self.cut_at
        if reborn:
            self.spent, self.born = False, since
        if self.spells and not reborn and since - self.left < PASSING:
            self.spells[-1].until = math.inf
        else:
            self.spells = [*self.spells[-_MOST_SPELLS:], Spell(since)]
        self.cut_at = None

    def vanish(self, at: float) -> None:
        self.spells[-1].until = min(self.left, at)
        self.votes = []
