"""Runs the camera for the table: a capture thread and a reader thread around the watcher."""

import logging
import math
import threading
from collections.abc import Callable
from dataclasses import dataclass, replace

from companion.cues import Report
from companion.sensors import Observation, Question, Tell
from companion.vision.camera.capture import Capture
from companion.vision.camera.clock import Clock
from companion.vision.camera.protocol import Aim, Camera, CameraError, Frame
from companion.vision.fairness.throws import Throw, ThrowCounter
from companion.vision.reader.shared import Read, SharedReader, load_reader
from companion.vision.reading import Picture, Reading
from companion.vision.tracking.finding import Finding, NoVerdict, find_pair
from companion.vision.tracking.news import AskedQuestion
from companion.vision.tracking.places import Places
from companion.vision.tracking.scene import Glance
from companion.vision.tracking.watcher import STALE, Watcher

__all__ = ["Aim", "CameraService", "Status"]

log = logging.getLogger(__name__)

_TICK, _IDLE_TICK = 0.05, 0.5  # seconds between looks at the clock when no frame comes
_READER_RETRY = 1.0

CountThrow = Callable[[Throw], bool]


@dataclass(frozen=True)
class Status:
    """How the camera and the reader are doing. `camera` is None when there is meant to be none."""

    camera: str | None
    size: tuple[int, int] | None
    frame_age: float | None  # seconds
    reading_ms: float | None
    fault: str | None


class CameraService:
    """The table's sensor for dice, and the way to the camera for everything else.

    Every method may be called from any thread. Only those that return a result wait for anything.
    """

    def __init__(
        self,
        open_camera: Callable[[], Camera] | None,
        report: Report,
        aim: Aim,
        load: Callable[[], Read] = load_reader,
        clock: Clock | None = None,
    ) -> None:
        self.own_camera = open_camera
        self._report, self._aim, self._clock = report, aim, clock or Clock()
        self._capture = Capture(open_camera, aim, self._see, self._clock) if open_camera else None
        self.settled_at = -math.inf  # when the last challenge was
        self._reader = SharedReader(load)
        self._watcher = Watcher()
        self._whole: Frame | None = None
        self._asked: AskedQuestion | None = None
        self._counting: tuple[ThrowCounter, CountThrow] | None = None
        self._reported: str | None = None
        self._state = threading.Condition()  # guards the above, and is notified of each frame
        self._telling = threading.Lock()  # keeps observations in order
        self._wake, self._closing = threading.Event(), threading.Event()
        self._finished: list[threading.Event] = []

    def start(self) -> None:
        self._run("reader", self._keep_reading)
        if self._capture:
            self._run("capture", self._capture.run)

    def _run(self, name: str, job: Callable[[], None]) -> None:
        def run() -> None:
            job()
            finished.set()

        self._finished.append(finished := threading.Event())
        self._clock.start(name, run)

    def close(self) -> None:
        self.rest()
        self._closing.set()
        self._wake.set()
        if self._capture:
            self._capture.stop()
        for finished in self._finished:
            self._clock.wait(finished, 3)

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

    def look_through(self, open_camera: Callable[[], Camera]) -> None:
        """Changes to another camera, or tries this one again at once if it has failed."""
        if self._capture and (self._capture.open_camera != open_camera or self._capture.fault):
            self._capture.open_camera = open_camera
            self._capture.hurry()

    def watch(self, question: Question, tell: Tell) -> None:
        """Tell one sure observation of the challenged pair, and stop.

        Failing that, tell an unsure one within three seconds, go on looking, and tell again when it changes.
        """
        self._ask(AskedQuestion(question, tell))

    def rest(self) -> None:
        self._ask(None)

    def settled(self) -> None:
        """The challenge was settled, by any means: stop looking, and never judge what lies there now."""
        with self._state:
            self.rest()
            self.settled_at = self._clock.now()
            self._watcher.judged(self.settled_at)

    def read_photo(self, picture: Picture) -> Observation:
        """The pair in a photo, which must show exactly two dice."""
        reading = self._reader.read(picture)
        return (find_pair(reading, picture) if reading else Finding(NoVerdict.NO_READER)).observation()

    def count_throws(self, tell: CountThrow | None) -> None:
        """Tell each throw from now on, once, on the reader's thread, until `tell` returns False.

        None stops it. So does a challenge: the dice of a game are never counted.
        """
        with self._state:
            self._counting = (ThrowCounter(self._clock.now()), tell) if tell else None

    @property
    def counting(self) -> bool:
        return self._counting is not None

    def read_now(self) -> Reading | None:
        """All the dice in the zone, in the zone's pixels. None if the camera or the reader is out."""
        picture = self.picture_now()
        return None if picture is None else self.read(self._aim.crop(picture))

    def read(self, picture: Picture) -> Reading | None:
        return self._reader.read(picture)

    def picture_now(self) -> Picture | None:
        """A fresh picture of all that the camera sees. It may show a peek: never send it out during play."""
        with self._state:
            return self._whole.picture if self._await_frame() and self._whole else None

    def zone_now(self) -> Glance | None:
        """A fresh frame of the zone, with when each spot last moved, for another sensor's own thread.

        None if the camera is out. Asking again and again raises the frame rate, and disturbs nothing.
        """
        with self._state:
            frame = self._watcher.frame if self._await_frame() else None
            return Glance(frame, self._watcher.changes) if frame else None

    def _await_frame(self) -> bool:
        if self._capture is None or self._capture.fault:
            return False
        asked_at = self._clock.now()
        self._capture.hurry()
        return bool(self._state.wait_for(lambda: self._whole and self._whole.at >= asked_at, 2 * STALE))

    def focus(self) -> Aim:
        """Focus once and keep it, returning the aim to store. Raises CameraError if that cannot be done."""
        if self._capture is None:
            raise CameraError(NoVerdict.NO_CAMERA.value)
        position = self._capture.focus()
        self.set_aim(self._aim.model_copy(update={"lens_position": position}))
        return self._aim

    def status(self) -> Status:
        frame = self._whole
        return Status(
            camera=self._capture.name if self._capture else None,
            size=(frame.picture.shape[1], frame.picture.shape[0]) if frame else None,
            frame_age=self._clock.now() - frame.at if frame else None,
            reading_ms=self._reader.ms,
            fault=self._fault(),
        )

    def _fault(self) -> str | None:
        return (self._capture.fault if self._capture else None) or self._reader.fault

    def _ask(self, asked: AskedQuestion | None) -> None:
        with self._state:
            self._asked = asked
            if asked:
                self._counting = None
            if self._capture:
                self._capture.urgent = asked is not None
        if asked:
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
            if self._counting or self._watcher.wants_reading(self._asked_at()):
                self._wake.set()
        self._tell_news()

    def _asked_at(self) -> float | None:
        return self._asked.question.asked_at if self._asked else None

    def _keep_reading(self) -> None:
        while not self._closing.is_set():
            self._wake.clear()
            try:
                self._read_zone()
                self._report_fault()
                self._tell_throw()
                self._tell_news()
            except Exception:
                log.exception("The watcher stumbled, and carries on")
                self._clock.wait(self._closing, _READER_RETRY)
            self._clock.wait(self._wake, _TICK if self._asked else _IDLE_TICK)

    def _read_zone(self) -> None:
        with self._state:
            watcher = self._watcher
            glance = watcher.glance() if watcher.wants_reading(self._asked_at()) else None
        if glance:
            reading = self._reader.read(glance.frame.picture)
            with self._state:
                watcher.learn(glance, reading)

    def _report_fault(self) -> None:
        if (fault := self._fault()) != self._reported:
            self._reported = fault
            self._report("camera", fault)

    def _tell_throw(self) -> None:
        with self._state:
            if self._counting is None:
                return
            counter, tell = self._counting
            throw = counter.watch(self._watcher)
        if throw and not tell(throw):
            self.count_throws(None)

    def _tell_news(self) -> None:
        with self._telling:
            with self._state:
                if (asked := self._asked) is None:
                    return
                now, blind = self._clock.now(), self._blindness()
                whole, company = self._whole, asked.question.company
                places = Places.of(self._aim, whole.picture, company) if whole else Places()
                finding = blind or self._watcher.find(asked.question, places, now)
                if not asked.is_news(finding, now, hopeless=blind is not None):
                    return
                if finding.trouble is None:
                    self.rest()
            try:
                asked.tell(finding.observation())
            except Exception:  # not the camera's fault, so the camera stays open
                log.exception("An observation could not be told")

    def _blindness(self) -> Finding | None:
        if self._capture is None:
            return Finding(NoVerdict.NO_CAMERA)
        if self._capture.fault:
            return Finding(NoVerdict.NO_PICTURE)
        return Finding(NoVerdict.NO_READER) if self._reader.fault else None
