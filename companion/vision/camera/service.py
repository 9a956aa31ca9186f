"""Runs the camera for the table: a capture thread and a reader thread around the watcher."""

import logging
import math
import threading
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from companion.cues import Report
from companion.sensors import Observation, Question, Tell
from companion.vision.camera.capture import Capture
from companion.vision.camera.clock import Clock
from companion.vision.camera.protocol import Aim, Camera, CameraError, Frame
from companion.vision.counter import Count, Counter
from companion.vision.fairness.throws import Throw, ThrowCounter
from companion.vision.reader.shared import Read, SharedReader, load_reader
from companion.vision.reading import Picture, Reading
from companion.vision.scene.scene import STALE
from companion.vision.watching.finding import Finding, NoVerdict, find_pair
from companion.vision.watching.news import AskedQuestion
from companion.vision.watching.spill import count_in_photo
from companion.vision.watching.watcher import COINS, DICE, KINDS, Watcher

__all__ = ["Aim", "CameraService", "Status"]

log = logging.getLogger(__name__)

_TICK = 0.15  # seconds between looks at the clock when no new picture comes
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


@dataclass(frozen=True)
class CameraSensor:
    """The camera as the table's sensor for one kind of question."""

    service: "CameraService"
    kind: str

    def watch(self, question: Question, tell: Tell) -> None:
        self.service.ask(self.kind, question, tell)

    def rest(self) -> None:
        self.service.rest(self.kind)

    def settled(self) -> None:
        self.service.settled(self.kind)


class CameraService:
    """The table's `sensors` for dice, coins and places, and the way to the camera for everything else.

    On the reader's thread it calls `when_moved` with an aim whose places have moved and should be stored,
    and `when_placed` with the people who have a place, whenever they change.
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
        self.sensors = {kind: CameraSensor(self, kind) for kind in KINDS}
        self.when_moved: Callable[[Aim], None] = lambda _: None
        self.when_placed: Callable[[frozenset[str]], None] = lambda _: None
        self._report, self._clock = report, clock or Clock()
        self._capture = Capture(open_camera, aim, self._see, self._clock) if open_camera else None
        self.settled_at = -math.inf  # when the last challenge was
        self._reader = SharedReader(load)
        self._watcher = Watcher(aim, self._count)
        self._kept, self._may_keep, self._placed = aim, False, frozenset[str]()
        self._counting: tuple[ThrowCounter, CountThrow] | None = None
        self._judged_at = -math.inf  # when news was last looked for
        self._reported: str | None = None
        self._state = threading.Condition()  # guards the above, and is notified of each frame
        self._counter_in_use = threading.Lock()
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
        for kind in KINDS:
            self.rest(kind)
        self._closing.set()
        self._wake.set()
        if self._capture:
            self._capture.stop()
        for finished in self._finished:
            self._clock.wait(finished, 3)

    @property
    def aim(self) -> Aim:
        return self._watcher.scene.aim

    def set_aim(self, aim: Aim) -> None:
        with self._state:
            if aim.zone != self.aim.zone:
                self._begin_afresh()
            self._watcher.scene.aim = self._kept = aim
            if self._capture:
                self._capture.aim = aim
        self._wake.set()

    def look_through(self, open_camera: Callable[[], Camera]) -> None:
        """Changes to another camera, or tries this one again at once if it has failed."""
        if self._capture and (self._capture.open_camera != open_camera or self._capture.fault):
            self._capture.open_camera = open_camera
            self._capture.hurry()

    def ask(self, kind: str, question: Question, tell: Tell) -> None:
        """Look for the answer until `rest`, or until a sure pair or place has been told.

        Meanwhile tell why there is none, within three seconds for dice, and again when that changes.
        """
        with self._state:
            self._watcher.ask(kind, question, tell)
            self.count_throws(None)
            self._set_pace()
        self._wake.set()
        if self._capture:
            self._capture.hurry()

    def rest(self, kind: str) -> None:
        with self._state:
            self._watcher.rest(kind)
            self._set_pace()

    def settled(self, kind: str) -> None:
        """The question was answered, by any means: stop looking, and never judge what lies there now."""
        with self._state:
            self.settled_at, self._may_keep = self._clock.now(), True
            self._watcher.settled(kind, self.settled_at)
            self._set_pace()

    def count_photo(self, picture: Picture) -> Observation:
        """All the coins in a photo."""
        try:
            return count_in_photo(picture, self._count(picture))
        except Exception:  # the keys can still settle the game
            log.exception("A photo could not be counted")
            return Observation(trouble=NoVerdict.NO_COUNTER.value)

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
            self._watcher.counts_throws = tell is not None

    @property
    def counting(self) -> bool:
        return self._counting is not None

    def read_now(self) -> Reading | None:
        """All the dice in the zone, in the zone's pixels. None if the camera or the reader is out."""
        picture = self.picture_now()
        return None if picture is None else self.read(self.aim.crop(picture))

    def read(self, picture: Picture) -> Reading | None:
        return self._reader.read(picture)

    def picture_now(self) -> Picture | None:
        """A fresh picture of all that the camera sees. It may show a peek: never send it out during play."""
        with self._state:
            return whole.picture if self._await_frame() and (whole := self._watcher.scene.whole) else None

    def _await_frame(self) -> bool:
        if self._capture is None or self._capture.fault:
            return False
        asked_at = self._clock.now()
        self._capture.hurry()
        return bool(
            self._state.wait_for(lambda: (f := self._watcher.scene.whole) and f.at >= asked_at, 2 * STALE)
        )

    def focus(self) -> Aim:
        """Focus once and keep it, returning the aim to store. Raises CameraError if that cannot be done."""
        if self._capture is None:
            raise CameraError(NoVerdict.NO_CAMERA.value)
        position = self._capture.focus()
        self.set_aim(self.aim.model_copy(update={"lens_position": position}))
        return self.aim

    def status(self) -> Status:
        frame = self._watcher.scene.whole
        return Status(
            camera=self._capture.name if self._capture else None,
            size=(frame.picture.shape[1], frame.picture.shape[0]) if frame else None,
            frame_age=self._clock.now() - frame.at if frame else None,
            reading_ms=self._reader.ms,
            fault=self._fault(),
        )

    def _fault(self) -> str | None:
        return (self._capture.fault if self._capture else None) or self._reader.fault

    def _set_pace(self) -> None:
        if self._capture:
            self._capture.urgent = (asked := self._watcher.asked) is not None and asked.kind == DICE
            self._capture.relaxed = not (asked or self._counting) and bool(self.aim.places)

    @cached_property
    def _counter(self) -> Counter:
        """Loaded for the first count, so that other games pay nothing for it."""
        return Counter()

    def _count(self, picture: Picture) -> Count:
        with self._counter_in_use:
            return self._counter.count(picture)

    def _begin_afresh(self) -> None:
        """Another view begins, so whatever lies in its first frame is of unknown age."""
        old, self._watcher = self._watcher, Watcher(self.aim, self._count)
        self._watcher.asked, self._watcher.counts_throws = old.asked, old.counts_throws

    def _see(self, frame: Frame, from_another_camera: bool) -> None:
        """On the capture thread."""
        with self._state:
            if from_another_camera:
                self._begin_afresh()
            before = self._watcher.scene.whole
            self._watcher.see(frame)
            self._set_pace()
            self._state.notify_all()
            if self._watcher.asked or before is None or frame.picture is not before.picture or self._counting:
                self._wake.set()
        self._tell_news()

    def _keep_reading(self) -> None:
        while not self._closing.is_set():
            self._wake.clear()
            try:
                has_read = self._read_a_seat()
                self._count_coins()
                self._report_fault()
                self._tell_throw()
                if has_read or self._clock.now() - self._judged_at >= _TICK:
                    self._tell_news()
                self._keep_places()
            except Exception:
                log.exception("The watcher stumbled, and carries on")
                self._clock.wait(self._closing, _READER_RETRY)
            else:
                self._clock.wait(self._wake, 0 if has_read else _TICK)

    def _read_a_seat(self) -> bool:
        with self._state:
            watcher = self._watcher
            job = watcher.job()
        if job:
            reading = self._reader.read(job.glance.frame.picture)
            with self._state:
                watcher.dice.learn(job, reading)
        return job is not None

    def _count_coins(self) -> None:
        with self._state:
            watcher, asked, glance = self._watcher, self._watcher.asked, self._watcher.scene.glance
            if not (asked and asked.kind == COINS and glance and glance.frame.at >= asked.question.asked_at):
                return
            places = watcher.scene.places(asked.question.company)
        try:
            told = watcher.coins.see(asked, glance, places)
        except Exception:  # the keys can still settle the game
            log.exception("The coins could not be counted")
            told = Observation(trouble=NoVerdict.NO_COUNTER.value) if asked.is_first() else None
            self.rest(COINS)
        _tell(asked, told)

    def _report_fault(self) -> None:
        if (fault := self._fault()) != self._reported:
            self._reported = fault
            self._report("camera", fault)

    def _tell_throw(self) -> None:
        with self._state:
            if self._counting is None:
                return
            counter, tell = self._counting
            throw = counter.watch(self._watcher.dice)
        if throw and not tell(throw):
            self.count_throws(None)

    def _tell_news(self) -> None:
        with self._telling:
            with self._state:
                if (asked := self._watcher.asked) is None:
                    return
                self._judged_at = self._clock.now()
                told = self._watcher.news(self._judged_at, self._blindness(asked.kind))
                self._may_keep |= told is not None and told.sure
                self._set_pace()
            _tell(asked, told)

    def _keep_places(self) -> None:
        """Places move with every peek, and are stored only when a question has been answered."""
        with self._state:
            aim, placed = self.aim, frozenset(self._watcher.scene.shares)
            has_moved, self._may_keep = self._may_keep and aim != self._kept, False
            self._kept = aim if has_moved else self._kept
        if placed != self._placed:
            self._placed = placed
            self.when_placed(placed)
        if has_moved:
            self.when_moved(aim)

    def _blindness(self, kind: str) -> NoVerdict | None:
        if self._capture is None:
            return NoVerdict.NO_CAMERA
        if self._capture.fault:
            return NoVerdict.NO_PICTURE
        return NoVerdict.NO_READER if self._reader.fault and kind != COINS else None


def _tell(asked: AskedQuestion, told: Observation | None) -> None:
    try:
        if told:
            asked.tell(told)
    except Exception:  # not the camera's fault, so the camera stays open
        log.exception("An observation could not be told")
