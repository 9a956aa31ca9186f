"""Watches the zone over time. Pure logic: frames and readings come in with their times, findings go out.

The networks are dear, so the watcher asks for a reading only when the picture has changed. It keeps no
past frames, only the time at which each spot last changed and a small likeness of each die.
"""

import math

from companion.vision.camera.protocol import Frame
from companion.vision.reading import Picture, Reading
from companion.vision.tracking.motion import Changes, Motion
from companion.vision.tracking.reveal import find_reveal
from companion.vision.tracking.scene import Glance, Scene
from companion.vision.tracking.sighting import Finding, Trouble

STALE = 1.0  # seconds after which a frame no longer shows the present
_BUSY_PACE, _URGENT_PACE = 1.0, 0.4  # seconds between readings of a moving picture: idle, and in a challenge
_SECOND_LOOK = 0.15  # seconds between two readings that are to agree


class Watcher:
    def __init__(self) -> None:
        self.scene = Scene()
        self.frame: Frame | None = None
        self._motion = Motion()
        self._read_at = -math.inf  # of the frame that was read last
        self._stirred_at = -math.inf  # of the last frame that differed from the one before
        self._unread = self._failed = False

    @property
    def changes(self) -> Changes:
        return self._motion.changes

    @property
    def up_to_date(self) -> bool:
        """Nothing has changed since the frame that was last read, or hardly any time has passed."""
        return self.frame is not None and self._read_at >= min(self._stirred_at, self.frame.at - _URGENT_PACE)

    def see(self, frame: Frame) -> None:
        """Take the next frame of the zone. The very same picture again costs nothing."""
        before, self.frame = self.frame, frame
        if before and frame.picture is before.picture:
            return
        if before and frame.picture.shape != before.picture.shape:
            (height, width), (was_high, was_wide) = frame.picture.shape[:2], before.picture.shape[:2]
            self.scene.resize(width / was_wide, height / was_high)
        if frame.cut:
            self.scene.cut(frame.picture, frame.at)
        changed_at = _when_changed(before, frame)
        if self._motion.see(frame.picture, changed_at) or frame.cut:
            self.scene.disturb(self.changes, math.nextafter(changed_at, -math.inf))
            self._stirred_at, self._unread = frame.at, True

    def wants_reading(self, asked_at: float | None = None) -> bool:
        """Whether the present frame is worth reading. `asked_at` is when the open challenge began."""
        if (frame := self.frame) is None or (waited := frame.at - self._read_at) <= 0:
            return False
        if self._failed:
            return waited >= _BUSY_PACE
        if self._unread:
            at_rest = frame.cut or frame.at > self._stirred_at
            just_asked = asked_at is not None and self._read_at < asked_at <= frame.at
            return at_rest or just_asked or waited >= (_BUSY_PACE if asked_at is None else _URGENT_PACE)
        if any(len(track.votes) == 1 and track.face and not track.spent for track in self.scene.in_view):
            return waited >= _SECOND_LOOK
        return asked_at is not None and frame.at - max(asked_at, self._read_at) >= _BUSY_PACE

    def glance(self) -> Glance:
        """The present frame, to be read while further frames come in."""
        assert self.frame
        self._unread = False
        return Glance(self.frame.picture, self.frame.at, self.changes)

    def learn(self, glance: Glance, reading: Reading | None) -> None:
        """Take the reading of a glance, or None if the reader failed."""
        self._read_at, self._failed = glance.at, reading is None
        if reading is None or self.frame is None or glance.picture.shape != self.frame.picture.shape:
            return
        self.scene.learn(glance, reading)
        if self.frame.picture is not glance.picture:
            self.scene.disturb(self.changes, glance.changes.latest)

    def judged(self, at: float) -> None:
        """A challenge was settled: whatever lies there now is spent."""
        self.scene.judged(at)

    def find(self, hidden_at: float, asked_at: float, now: float) -> Finding:
        """The challenged pair. Only a frame taken after the challenge can show that it is there now."""
        frame = self.frame
        if frame is None or now - frame.at > STALE:
            return Finding(Trouble.NO_PICTURE)
        finding = find_reveal(self.scene, self.changes, hidden_at, frame.at)
        fresh = frame.at >= asked_at and self._read_at >= min(asked_at, self._stirred_at)
        if finding.pair and not (fresh and self._still_there(finding, frame.picture)):
            return Finding(Trouble.MOVING)
        return finding

    def _still_there(self, finding: Finding, picture: Picture) -> bool:
        """A last look at full size, since a small die is only a few spots to the motion check."""
        pair = [track for track in self.scene.in_view if track.die in finding.pair]
        return all(track.lies_in(picture) for track in pair if track.sure)


def _when_changed(before: Frame | None, frame: Frame) -> float:
    """What changed while the camera was blind counts from when it went blind: it may be that old."""
    if frame.cut:
        return frame.at
    if before is None:
        return -math.inf
    return frame.at if frame.at - before.at <= STALE else before.at
