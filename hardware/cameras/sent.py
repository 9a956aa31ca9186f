"""A camera that is somewhere else: a browser or a script sends its frames."""

import math
import threading
import time

from companion.vision.camera.protocol import Camera, CameraError, Frame
from companion.vision.reading import Picture

SILENCE = 2.0  # seconds without a frame after which the table is blind
LATE = 1.5  # seconds after which a picture that is still on its way is of no use
NOT_SENDING = "The phone that is the camera has stopped sending: wake it, and keep its page in front."


def awaited() -> Camera:
    """Stands for the camera of `--camera phone` until something is sent."""
    raise CameraError("No phone is the camera yet: choose one on the host's page.")


class SentCamera(Camera):
    """Holds the one newest frame. A sender may `put` at its own pace, or first wait until one is wanted.

    A sender that waits takes its picture after the time that it is given, and hands that time back. So a
    picture is never dated later than it was taken, and the two clocks need not agree.
    """

    name = "a phone's camera"

    def __init__(self) -> None:
        self._waiting: Frame | None = None
        self._picture: Picture | None = None
        self._latest_at = -math.inf
        self._is_wanted = False
        self._change = threading.Condition()

    def open(self) -> Camera:
        return self

    def put(self, picture: Picture | None, at: float) -> bool:
        """Takes a picture, or None for one just like the last. Returns whether it could be used."""
        with self._change:
            is_timely = max(self._latest_at, time.monotonic() - LATE) <= at <= time.monotonic()
            picture = self._picture if picture is None else picture
            if not is_timely or picture is None:
                return False
            self._waiting, self._picture, self._latest_at = Frame(picture, at), picture, at
            self._change.notify_all()
            return True

    def wait_until_wanted(self) -> float:
        """Returns the time, once the table wants another frame or a second has passed."""
        with self._change:
            self._change.wait_for(lambda: self._is_wanted and self._waiting is None, 1.0)
        return time.monotonic()

    def capture(self) -> Frame:
        with self._change:
            self._is_wanted = True
            self._change.notify_all()
            frame = self._change.wait_for(lambda: self._waiting, SILENCE)
            self._is_wanted, self._waiting = False, None
            if frame is None:
                self._picture = None
                raise CameraError(NOT_SENDING)
            return frame
