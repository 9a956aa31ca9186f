"""The one scene that dice, coins and the roll call are looked for in. Pure logic over timestamped frames."""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

import cv2
import numpy as np

from companion.vision.camera.protocol import Aim, Frame
from companion.vision.reading import Box, Picture
from companion.vision.scene.motion import Changes, Motion
from companion.vision.scene.places import REACH, SHORT_REACH, Places
from companion.vision.scene.steady import UNMOVED, Pose, SteadyFrame, sampled
from companion.vision.scene.stills import Still, with_still

STALE = 1.0  # seconds after which a frame no longer shows the present
_OTHER_COLOUR, _OTHER_SCENE = 10, 0.3  # levels, and the share of a picture that differs by more
_FOLLOW = 0.6  # of the way by which a place moves to where its cup was last seen


@dataclass(frozen=True)
class Glance:
    """A frame with all that was known of the table then. It can be worked on while further frames come."""

    frame: SteadyFrame
    changes: Changes
    stills: tuple[Still, ...] = ()

    def quiet(self, area: Box) -> float:
        """For how many seconds nothing has moved there."""
        return self.frame.at - self.changes.within(area)

    def stills_from(self, moment: float, until: float = -math.inf) -> list[Still]:
        """The last still from no later than that moment, or else the oldest, and any more `until` then."""
        first = next((still for still in reversed(self.stills) if still.since <= moment), self.stills[0])
        return [first, *(still for still in self.stills if first.since < still.since <= until)]

    def part(self, area: Box) -> "Glance":
        return replace(self, frame=self.frame.part(area))


@dataclass(frozen=True)
class Change:
    """What a frame brought: what differs in it counts as changed `at` this time.

    With a `move`, the camera was knocked or its picture resized, and that maps old coordinates to new.
    A cut `is_photo` if most of the picture went with it: a script has put one in the camera's place.
    """

    at: float
    cut: bool
    move: Pose | None
    is_photo: bool


class Scene:
    """Steadies the zone of each frame, and keeps the aim's places on their cups."""

    def __init__(self, aim: Aim) -> None:
        self.aim = aim
        self.whole: Frame | None = None
        self.glance: Glance | None = None
        self._motion = Motion()

    def see(self, whole: Frame) -> Change | None:
        """Take the next frame. The very same picture again costs nothing."""
        last, self.whole, before = self.whole, whole, self.glance
        if last and before and whole.picture is last.picture:
            self._note(replace(before.frame, at=whole.at), cut=False)
            return None
        picture, changed_at = self.aim.crop(whole.picture), _when_changed(last, whole)
        changed, move = self._motion.see(picture, changed_at), self._motion.jolt
        if before and picture.shape != (was := before.frame.picture.shape):
            move = np.diag([picture.shape[1] / was[1], len(picture) / was[0], 1])
        elif move is not None and not whole.cut:
            self._carry_places(move)
        origin = before.frame.origin if before else UNMOVED
        origin = origin if move is None else move @ origin
        self._note(SteadyFrame(picture, whole.at, self._motion.pose, origin), whole.cut)
        is_photo = whole.cut and (before is None or _is_other_scene(before.frame.picture, picture))
        return Change(changed_at, whole.cut, move, is_photo) if changed or whole.cut else None

    def _note(self, frame: SteadyFrame, cut: bool) -> None:
        changes, stills = self._motion.changes, self.glance.stills if self.glance else ()
        self.glance = Glance(
            frame, changes, with_still(stills, frame, frame.at if cut else changes.latest, cut)
        )

    @property
    def shares(self) -> Mapping[str, tuple[float, float]]:
        """Everybody's place, in shares of the whole picture."""
        drawn = self.whole.places if self.whole else None
        return self.aim.places if drawn is None else drawn

    def places(self, company: Collection[str] | None = None) -> Places:
        """The places in the zone. Those of people who are not in `company` are free."""
        if self.whole is None:
            return Places()
        (height, width), zone = self.whole.picture.shape[:2], self.aim.box(self.whole.picture)
        spots = {
            person: complex(x * width - zone[0], y * height - zone[1])
            for person, (x, y) in self.shares.items()
            if (company is None or person in company) and self.aim.sees((x, y))
        }
        return Places(spots, REACH if set(company or ()) <= set(spots) else SHORT_REACH)

    def place(self, person: str, spot: complex, displacing: Collection[str] = ()) -> None:
        """Put a person's place at this spot of the table, taking away those of the people it displaces."""
        assert self.whole
        (height, width), zone = self.whole.picture.shape[:2], self.aim.box(self.whole.picture)
        x, y = (spot.real + zone[0]) / width, (spot.imag + zone[1]) / height
        self.aim = self.aim.with_place(person, (x, y), displacing)

    def follow(self, person: str, cup: complex) -> None:
        """This person's cup was seen here."""
        if person in self.aim.places and (spot := self.places().spots.get(person)) is not None:
            self.place(person, spot + _FOLLOW * (cup - spot))

    def _carry_places(self, move: Pose) -> None:
        for person, spot in self.places().spots.items():
            if person in self.aim.places:
                self.place(person, complex(*(move @ (spot.real, spot.imag, 1))[:2]))


def _is_other_scene(before: Picture, now: Picture) -> bool:
    if before.shape != now.shape:
        return True
    then, small = (sampled(picture, 64 / max(now.shape)) for picture in (before, now))
    return bool((cv2.absdiff(then, small).max(axis=2) > _OTHER_COLOUR).mean() > _OTHER_SCENE)


def _when_changed(before: Frame | None, frame: Frame) -> float:
    """What changed while the camera was blind counts from when it went blind: it may be that old."""
    if frame.cut:
        return frame.at
    if before is None:
        return -math.inf
    return frame.at if frame.at - before.at <= STALE else before.at
