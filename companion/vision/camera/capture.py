"""The capture thread's work: keep one camera open, pass its frames on, and reopen it when it fails."""

import contextlib
import logging
import threading
from collections.abc import Callable

from companion.vision.camera.clock import Clock
from companion.vision.camera.protocol import Aim, Camera, CameraError, Frame

log = logging.getLogger(__name__)

URGENT_INTERVAL = 0.08  # seconds between captures while somebody is waiting
_RELAXED = 1.5  # times the camera's own interval
_FIRST_RETRY, _SLOWEST_RETRY = 0.25, 5.0
_SILENCE = 3.0  # seconds without a frame or an error after which the camera counts as hung
_OPENING = 10.0  # the same, while it opens or focuses


class Capture:
    """Delivers one camera's frames. A camera that hangs is reported and waited for, never opened twice.

    With each frame, `deliver` is told whether it is the first from another camera.
    """

    def __init__(
        self,
        open_camera: Callable[[], Camera],
        aim: Aim,
        deliver: Callable[[Frame, bool], None],
        clock: Clock,
    ) -> None:
        self.aim = aim
        self.urgent = False
        self.relaxed = False  # every cup has its place and nothing is asked, so fewer frames will do
        self.name = ""
        self.open_camera = self._opened_by = self._delivered_by = (
            open_camera  # another may be set at any time
        )
        self._deliver, self._clock = deliver, clock
        self._camera: Camera | None = None
        self._adjusted: Aim | None = None
        self._error: str | None = None
        self._due = self._clock.now() + _OPENING
        self._in_use = threading.Lock()
        self._wake, self._stopping = threading.Event(), threading.Event()

    @property
    def fault(self) -> str | None:
        """What is wrong, in one sentence."""
        hung = self._clock.now() > self._due
        return self._error or ("The camera has stopped answering: check its cable." if hung else None)

    def hurry(self) -> None:
        """Take the next frame now."""
        self._wake.set()

    def stop(self) -> None:
        self._stopping.set()
        self._wake.set()

    def focus(self) -> float:
        if not self._in_use.acquire(timeout=_SILENCE):
            raise CameraError("The camera is not answering.")
        try:
            if self._camera is None:
                raise CameraError(self.fault or "The camera is not open yet.")
            self._due, self._adjusted = self._clock.now() + _OPENING, None
            return self._camera.focus()
        finally:
            self._in_use.release()

    def run(self) -> None:
        retry = _FIRST_RETRY
        while not self._stopping.is_set():
            self._wake.clear()
            try:
                pause, retry = self._take_frame(), _FIRST_RETRY
            except Exception as error:  # drivers raise anything, and the game goes on without them
                self._fail(error)
                pause, retry = retry, min(retry * 2, _SLOWEST_RETRY)
            self._clock.wait(self._wake, 0 if self._stopping.is_set() else pause)
        self._close_camera()

    def _take_frame(self) -> float:
        """Returns the time until the next is due."""
        began = self._clock.now()
        if self._opened_by != self.open_camera:
            self._close_camera()
        with self._in_use:
            camera = self._ready_camera()
            frame = camera.capture()
        self._error, self._due = None, self._clock.now() + _SILENCE
        is_another, self._delivered_by = self._delivered_by != self._opened_by, self._opened_by
        self._deliver(frame, is_another)
        interval = camera.interval * (_RELAXED if self.relaxed else 1)
        interval = min(interval, URGENT_INTERVAL) if self.urgent else interval
        return max(0.005, began + interval - self._clock.now())

    def _ready_camera(self) -> Camera:
        if self._camera is None:
            self._opened_by = self.open_camera
            self._camera, self._adjusted = self._opened_by(), None
            self.name = self._camera.name
        if self._adjusted is not (aim := self.aim):
            self._camera.adjust(aim)
            self._adjusted = aim
        return self._camera

    def _fail(self, error: Exception) -> None:
        sentence = str(error) if isinstance(error, CameraError) else f"The camera failed: {error!r}."
        if sentence != self._error:
            log.debug("The camera failed", exc_info=error)
        self._error = sentence
        self._close_camera()

    def _close_camera(self) -> None:
        with self._in_use, contextlib.suppress(Exception):  # a broken camera may not even close
            camera, self._camera = self._camera, None
            if camera:
                camera.close()
