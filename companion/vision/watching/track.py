"""One thing on the table, a die or a look-alike, and when it has been in view."""

import math
from dataclasses import dataclass, field, replace
from itertools import product

import cv2
import numpy as np

from companion.vision import boxes
from companion.vision.reading import Box, Die, Picture
from companion.vision.scene.steady import SteadyFrame

PASSING = 1.5  # seconds: a die hidden for less was under a passing hand, not under a cup
STANDING = 4.0  # seconds: a die in view for longer was lying in the open, not being peeked at
TOGETHER = 0.8  # seconds within which dice appeared at once
_ONE_CUP = 4.0  # die widths
_LOOK = (16, 16)
_SLIP = 1.2  # pixels: how far out the steadying may be
_WAYS = (0, 1, -1, 1j, -1j, 1 + 1j, 1 - 1j, -1 + 1j, -1 - 1j)
_SHAKY = 0.85  # confidence
_MOST_SPELLS, _MOST_VOTES, _MOST_WAVERS = 32, 8, 2


def look_of(frame: SteadyFrame, box: Box, shift: complex = 0) -> Picture:
    """What is in the box, whatever its size and however bright the light."""
    patch = cv2.resize(frame.cut_out(box, shift), _LOOK, interpolation=cv2.INTER_AREA)
    grey = cv2.GaussianBlur(patch.astype(np.float32).sum(axis=2), (3, 3), 0)
    mean, spread = cv2.meanStdDev(grey)
    look: Picture = (grey - mean[0, 0]) / (spread[0, 0] + 1)
    return look


def tint_of(frame: SteadyFrame, box: Box) -> Picture:
    """The colour in the middle of the box, as logarithms, so that a change of light adds the same to each."""
    middle = frame.cut_out(boxes.grown(box, -0.25))
    tint: Picture = np.log(np.array(cv2.mean(middle)[:3]) + 15)
    return tint


@dataclass
class Spell:
    """A stretch of time in view. `until` is infinite while it lasts."""

    since: float
    until: float = math.inf


@dataclass(eq=False)
class Track:
    """One thing that the reader has pointed at, with its `box` in the table's coordinates.

    `votes` are the readings since it last moved, with None where the reader did not take it for a die.
    """

    box: Box
    look: Picture
    tint: Picture
    face: int | None = None  # as it was last read
    numeral: bool = False  # it was last read as a die without pips
    spells: list[Spell] = field(default_factory=list)
    votes: list[Die | None] = field(default_factory=list)
    wavers: int = 0  # how many were None or shaky, counting those that have made way for later ones
    spent: bool = False
    cut_at: float | None = None  # when it vanished in a cut
    born: float = -math.inf  # when it came back after a cut, as another die that looks the same
    shown_at: float = -math.inf  # since when nothing at all has been over it, not even a passing hand
    placed_at: float = -math.inf  # since when it has lain just so, covered or not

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
        """The best reading. A tremble blurs some frames, so not every vote need be sure.

        It is sure if two votes are, no sure one disagrees, and two thirds of all name that face. A die
        that the reader keeps wavering over is never sure, or enough tries would make it so by luck.
        """
        sure = [vote for vote in self.votes if vote and vote.sure]
        if len(sure) > 1 and len({vote.face for vote in sure}) == 1 and self.wavers <= _MOST_WAVERS:
            agreeing = [vote for vote in self.votes if vote and vote.face == sure[0].face]
            if 3 * len(agreeing) >= 2 * len(self.votes):
                return sure[-1]
        latest = self.votes[-1] if self.votes else None
        return latest and replace(latest, sure=False)

    @property
    def sure(self) -> bool:
        return (die := self.die) is not None and die.sure

    def lies_in(self, frame: SteadyFrame) -> bool:
        """It is there, just as it was: one pip more or less is too much."""
        looks = (look_of(frame, self.box, _SLIP * way) for way in _WAYS)
        return any(float(np.abs(look - self.look).max()) < 0.9 for look in looks)

    def resembles(self, look: Picture, least: float = 0.6) -> bool:
        """Much the same, allowing for a small turn or another light. `least` is a correlation."""
        return float((look * self.look).mean()) > least

    def tinted_like(self, other: "Track") -> bool:
        """Not plainly of another colour, even if one of them lies in shadow."""
        change = self.tint - other.tint
        return bool(np.ptp(change) < 0.45 and abs(change.mean()) < 1)

    def shares_cup(self, other: "Track") -> bool:
        """The two are close enough to have lain under one cup."""
        return boxes.apart(self.box, other.box) <= _ONE_CUP

    def lay_with(self, other: "Track") -> bool:
        """The two have been in view at the same time."""
        spells = product(self.spells, other.spells)
        return any(ours.since < theirs.until and theirs.since < ours.until for ours, theirs in spells)

    def was_showing(self, at: float) -> bool:
        """It cannot have been under a cup then: it was in view, or it had been lying in the open."""
        if any(spell.since <= at <= spell.until for spell in self.spells):
            return True
        return self.lay_open_before(at)

    def lay_open_before(self, at: float) -> bool:
        """It came into view before then, and stayed for longer than a peek."""
        earlier = (spell for spell in self.spells if self.born <= spell.since < at)
        return any(spell.until - spell.since >= STANDING for spell in earlier)

    def appear(self, since: float) -> None:
        """It is in view, and has not moved `since` then."""
        reborn = self.cut_at is not None and since > self.cut_at
        if not (self.spells and self.in_view):
            self.shown_at = since
        if reborn:
            self.spent, self.born, self.placed_at = False, since, since
        if self.spells and not reborn and since - self.left < PASSING:
            self.spells[-1].until = math.inf
        else:
            self.spells = [*self.spells[-_MOST_SPELLS:], Spell(since)]
        self.cut_at = None

    def vote(self, die: Die | None) -> None:
        self.votes = [*self.votes[-_MOST_VOTES:], die]
        if die is None or die.confidence < _SHAKY:
            self.wavers += 1

    def vanish(self, at: float) -> None:
        self.spells[-1].until = min(self.left, at)
        self.votes, self.wavers = [], 0

    def copy(self) -> "Track":
        """As it is now, whatever happens to it later."""
        return replace(self, spells=[replace(spell) for spell in self.spells])
