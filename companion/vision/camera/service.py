"""The table's eye: a capture thread and a reader thread around the watcher."""

import logging
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, replace

from companion.cues import Report
from companion.vision.camera.capture import Capture
from companion.vision.camera.protocol import Aim, Camera, CameraError, Frame
from companion.vision.fairness.throws import ThrowCounter
from companion.vision.reader.shared import Read, SharedReader, load_reader
from companion.vision.reading import Picture, Reading
from companion.vision.tracking.challenge import Challenge
from companion.vision.tracking.sighting import Finding, Sighting, Trouble, find_pair
from companion.vision.tracking.watcher import STALE, Watcher

__all__ = ["Aim", "CameraService", "Sighting", "Status"]

log = logging.getLogger(__name__)

_TICK, _IDLE_TICK = 0.05, 0.5  # seconds between looks at the clock when no frame comes
_READER_RETRY = 1.0


@dataclass(frozen=True)
class Status:
    """For the doctor. `camera` is None when there is meant to be none; ages are in seconds."""

    camera: str | None
    size: tuple[int, int] | None
    frame_age: float | None
    reading_ms: float | None
    fault: str | None


class CameraService:
    """Every method may be called from any thread. Only those that return a result wait for anything."""

    def __init__(
        self,
        open_camera: Callable[[], Camera] | None,
        report: Report,
        aim: Aim,
        load: Callable[[], Read] = load_reader,
    ) -> None:
        self._report, self._aim = report, aim
        self._capture = Capture(open_camera, aim, self._see) if open_camera else None
        self._reader = SharedReader(load)
        self._watcher = Watcher()
        self._whole: Frame | None = None
        self._challenge: Challenge | None = None
        self._throws: ThrowCounter | None = None
        self._reported: str | None = None
        self._state = threading.Condition()  # guards the above, and is notified of each frame
        self._telling = threading.Lock()  # keeps sightings in order
        self._wake, self._closing = threading.Event(), threading.Event()
        self._threads: list[threading.Thread] = []

    def start(self) -> None:
        jobs = {"reader": self._keep_reading} | ({"capture": self._capture.run} if self._capture else {})
        self._threads = [threading.Thread(target=job, name=name, daemon=True) for name, job in jobs.items()]
        for thread in self._threads:
            thread.start()

    def close(self) -> None:
        self.rest()
        self._closing.set()
        self._wake.set()
        if self._capture:
            self._capture.stop()
        for thread in self._threads:
            thread.join(timeout=3)

    @property
    def aim(self) -> Aim:
        return self._aim

    def set_aim(self, aim: Aim) -> None:
        with self._state:
            if aim.zone != self._aim.zone:
                self._watcher = Watcher()
            self._aim = aim
            if self._capture:
                self._capture.aim = aim

    def look(self, hidden_at: float, tell: Callable[[Sighting], None]) -> None:
        """A challenge is open, of a pair that was under its cup at `hidden_at` on the monotonic clock.

        Tells one sure sighting and stops. Failing that it tells an unsure one within three seconds, goes on
        looking, and tells again when that changes. A sighting may cross a call to `rest` on its way.
        """
        self._set_challenge(Challenge(hidden_at, time.monotonic(), tell))

    def rest(self) -> None:
        self._set_challenge(None)

    def judged(self) -> None:
        """The challenge was settled, by any means: stop looking, and never judge what lies there now."""
        with self._state:
            self.rest()
            self._watcher.judged(time.monotonic())

    def count_throws(self, tell: Callable[[tuple[int, ...]], None] | None) -> None:
        """Tell the faces of each throw from now on, once, or none if it cannot be read. None stops it.

        So does a challenge: the dice of a game are never counted.
        """
        with self._state:
            self._throws = ThrowCounter(time.monotonic(), tell) if tell else None

    @property
    def counting(self) -> bool:
        return self._throws is not None

    def judge_photo(self, picture: Picture) -> Sighting:
        reading = self._reader.read(picture)
        return (find_pair(reading) if reading else Finding(Trouble.NO_READER)).sighting(picture)

    def read_now(self) -> Reading | None:
        """All the dice in the zone, in the zone's pixels. None if the camera or the reader is out."""
        picture = self.picture_now()
        return None if picture is None else self.read(self._aim.crop(picture))

    def read(self, picture: Picture) -> Reading | None:
        return self._reader.read(picture)

    def picture_now(self) -> Picture | None:
        """A fresh picture of all that the camera sees. It may show a peek: never send it out during play."""
        if self._capture is None or self._capture.fault:
            return None
        asked_at = time.monotonic()
        self._capture.hurry()
        with self._state:
            fresh = self._state.wait_for(lambda: self._whole and self._whole.at >= asked_at, 2 * STALE)
            return self._whole.picture if fresh and self._whole else None

    def focus(self) -> Aim:
        """Focus once and keep it, returning the aim to store. Raises CameraError if that cannot be done."""
        if self._capture is None:
            raise CameraError(Trouble.NO_CAMERA.value)
        position = self._capture.focus()
        self.set_aim(self._aim.model_copy(update={"lens_position": position}))
        return self._aim

    def status(self) -> Status:
        frame = self._whole
        return Status(
            camera=self._capture.name if self._capture else None,
            size=(frame.picture.shape[1], frame.picture.shape[0]) if frame else None,
            frame_age=time.monotonic() - frame.at if frame else None,
            reading_ms=self._reader.ms,
            fault=self._fault(),
        )

    def _fault(self) -> str | None:
        return (self._capture.fault if self._capture else None) or self._reader.fault

    def _set_challenge(self, challenge: Challenge | None) -> None:
        with self._state:
            self._challenge = challenge
            if challenge:
                self._throws = None
            if self._capture:
                self._capture.urgent = challenge is not None
        if challenge:
            self._wake.set()
            if self._capture:
                self._capture.hurry()

    def _see(self, frame: Frame) -> None:
        """On the capture thread."""
        with self._state:
            seen = self._watcher.frame
            same = seen and self._whole and frame.picture is self._whole.picture
            self._watcher.see(
                replace(frame, picture=seen.picture if seen and same else self._aim.crop(frame.picture))
            )
            self._whole = frame
            self._state.notify_all()
            if self._throws:
                self._throws.watch(self._watcher)
            if self._watcher.wants_reading(self._asked_at()):
                self._wake.set()
        self._tell_news()

    def _asked_at(self) -> float | None:
        return self._challenge.asked_at if self._challenge else None

    def _keep_reading(self) -> None:
        while not self._closing.is_set():
            self._wake.clear()
            try:
                self._read_zone()
                self._report_fault()
                self._tell_news()
            except Exception:
                log.exception("The watcher stumbled, and carries on")
                self._closing.wait(_READER_RETRY)
            self._wake.wait(_TICK if self._challenge else _IDLE_TICK)

    def _read_zone(self) -> None:
        with self._state:
            watcher = self._watcher
            glance = watcher.glance() if watcher.wants_reading(self._asked_at()) else None
        if glance:
            reading = self._reader.read(glance.picture)
            with self._state:
                watcher.learn(glance, reading)

    def _report_fault(self) -> None:
        if (fault := self._fault()) != self._reported:
            self._reported = fault
            self._report("camera", fault)

    def _tell_news(self) -> None:
        with self._telling:
            with self._state:
                challenge, frame, now = self._challenge, self._watcher.frame, time.monotonic()
                if challenge is None:
                    return
                blind = self._blindness()
                finding = blind or self._watcher.find(challenge.hidden_at, challenge.asked_at, now)
                if not challenge.is_news(finding, now, hopeless=blind is not None):
                    return
                if finding.trouble is None:
                    self.rest()
            try:
                challenge.tell(finding.sighting(frame.picture if frame else None))
            except Exception:  # not the camera's fault, so the camera stays open
                log.exception("A sighting could not be told")

    def _blindness(self) -> Finding | None:
        if self._capture is None:
            return Finding(Trouble.NO_CAMERA)
        if self._capture.fault:
            return Finding(Trouble.NO_PICTURE)
        return Finding(Trouble.NO_READER) if self._reader.fault else None
