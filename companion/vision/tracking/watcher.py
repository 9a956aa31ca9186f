"""Watches the zone over time. Pure logic: frames and readings come in with their times, findings go out.

The networks are dear, so the watcher asks for a reading only when the picture has changed. Of the past it
keeps the time at which each spot last changed, a small likeness of each die, and the frames of `recall`.
"""

import math

from companion.sensors import Question
from companion.vision.camera.protocol import Frame
from companion.vision.reading import Reading
from companion.vision.tracking.cover import CoverWatch
from companion.vision.tracking.finding import Finding, NoVerdict
from companion.vision.tracking.motion import Changes, Motion
from companion.vision.tracking.places import Places
from companion.vision.tracking.recall import Recall
from companion.vision.tracking.reveal import choose_pair, not_yet, read_pair
from companion.vision.tracking.scene import Glance, TrackedScene
from companion.vision.tracking.steady import SteadyFrame

STALE = 1.0  # seconds after which a frame no longer shows the present
_IDLE_PACE, _ASKED_PACE = 1.0, 0.4  # seconds between readings of a moving picture: idle, and in a challenge
_QUICK_PACE = 0.15  # the same just after the press, and between readings that are to agree
_JUST_ASKED = 4.0  # seconds
_MOST_TRIES = 6  # readings at the quick pace of a die that stays unsure


class Watcher:
    """Knows what lies in the zone and since when, and finds the pair that a question is about."""

    def __init__(self) -> None:
        self.scene = TrackedScene()
        self.frame: SteadyFrame | None = None
        self._motion, self._recall, self._cover = Motion(), Recall(), CoverWatch()
        self._read_at = -math.inf  # of the frame that was read last
        self._stirred_at = -math.inf  # of the last frame that differed from the one before
        self._unread = self._failed = self._cut = False

    @property
    def changes(self) -> Changes:
        return self._motion.changes

    @property
    def up_to_date(self) -> bool:
        """Nothing has changed since the frame that was last read, or hardly any time has passed."""
        return self.frame is not None and self._read_at >= min(self._stirred_at, self.frame.at - _ASKED_PACE)

    def see(self, frame: Frame) -> None:
        """Take the next frame of the zone. The very same picture again costs nothing."""
        before = self.frame
        if before and frame.picture is before.picture:
            self.frame = SteadyFrame(frame.picture, frame.at, before.pose, before.epoch)
            return
        changed_at = _when_changed(before, frame)
        changed = self._motion.see(frame.picture, changed_at)
        self.frame = SteadyFrame(frame.picture, frame.at, self._motion.pose, self._follow(before, frame))
        self._cover.note(self._motion.levels, frame.at, frame.cut)
        if frame.cut:
            self.scene.cut(self.frame)
        if changed or frame.cut:
            self.scene.disturb(self.changes, math.nextafter(changed_at, -math.inf), self.frame)
            self._stirred_at, self._unread = frame.at, True
        self._cut = frame.cut

    def _follow(self, before: SteadyFrame | None, frame: Frame) -> int:
        """Take the tracks along if the table's coordinates have changed, and return the frame's epoch."""
        if before is None:
            return 0
        if frame.picture.shape != before.picture.shape:
            (height, width), (was_high, was_wide) = frame.picture.shape[:2], before.picture.shape[:2]
            self.scene.resize(width / was_wide, height / was_high)
        elif self._motion.jolt is not None:
            self.scene.carry(self._motion.jolt)
        else:
            return before.epoch
        return before.epoch + 1

    def wants_reading(self, asked_at: float | None = None) -> bool:
        """Whether the present frame is worth reading. `asked_at` is when the open question was asked."""
        if (frame := self.frame) is None or (waited := frame.at - self._read_at) <= 0:
            return False
        if self._failed:
            return waited >= _IDLE_PACE
        if waited >= _QUICK_PACE and self._unconfirmed(2 if asked_at is None else _MOST_TRIES):
            return True
        if self._unread:
            at_rest = self._cut or frame.at > self._stirred_at
            just_asked = asked_at is not None and self._read_at < asked_at <= frame.at
            return at_rest or just_asked or waited >= _pace(asked_at, frame.at)
        return asked_at is not None and frame.at - max(asked_at, self._read_at) >= _IDLE_PACE

    def _unconfirmed(self, tries: int) -> bool:
        dice = (track for track in self.scene.in_view if track.face and not track.spent)
        return any(len(track.votes) < tries and not track.sure for track in dice)

    def glance(self) -> Glance:
        """The present frame, to be read while further frames come in."""
        assert self.frame
        self._unread = False
        return Glance(self.frame, self.changes)

    def learn(self, glance: Glance, reading: Reading | None) -> None:
        """Take the reading of a glance, or None if the reader failed."""
        self._read_at, self._failed = glance.frame.at, reading is None
        if reading is None or self.frame is None or glance.frame.epoch != self.frame.epoch:
            return
        self.scene.learn(glance, reading)
        self._recall.note(self.scene.tracks, glance.frame)
        if self.frame.picture is not glance.frame.picture:
            self.scene.disturb(self.changes, glance.changes.latest, self.frame)

    def judged(self, at: float) -> None:
        """A challenge was settled: whatever lies there now is spent."""
        self.scene.judged(at)
        self._recall.forget()

    def find(self, question: Question, places: Places, now: float) -> Finding:
        """The challenged pair. Only a frame taken after the press can show that it is there now, or gone."""
        frame = self.frame
        if frame is None or now - frame.at > STALE:
            return Finding(NoVerdict.NO_PICTURE)
        choice = choose_pair(self.scene.tracks, frame.at, question, places)
        fresh = frame.at >= question.asked_at and self._read_at >= min(question.asked_at, self._stirred_at)
        emptied = choice.overtaken or not any(track.face for track in choice.group)
        may_recall = emptied and fresh and self.up_to_date
        if may_recall and (recalled := self._recall.find(frame, self.changes, question, places)):
            return recalled
        if trouble := not_yet(choice, self.changes, self._cover, frame.at, question):
            return Finding(trouble)
        # A last look at full size, since a small die is only a few spots to the motion check.
        if not (fresh and all(track.lies_in(frame) for track in choice.dice if track.sure)):
            return Finding(NoVerdict.MOVING)
        return read_pair(choice, self.scene.tracks, frame, question, places)


def _pace(asked_at: float | None, now: float) -> float:
    if asked_at is None:
        return _IDLE_PACE
    return _QUICK_PACE if now - asked_at < _JUST_ASKED else _ASKED_PACE


def _when_changed(before: SteadyFrame | None, frame: Frame) -> float:
    """What changed while the camera was blind counts from when it went blind: it may be that old."""
    if frame.cut:
        return frame.at
    if before is None:
        return -math.inf
    return frame.at if frame.at - before.at <= STALE else before.at
