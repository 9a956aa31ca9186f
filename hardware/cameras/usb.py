"""A USB webcam, through Video4Linux."""

import time
from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np

from companion.vision.camera.protocol import Camera, CameraError, Frame
from companion.vision.reading import Picture

_SIZE = (1920, 1080)  # asked for; a webcam gives the nearest that it has
_BUFFERED = 0.004  # seconds: a frame that comes sooner than this was waiting in the driver
_MOST_BUFFERS = 5
_FROZEN = 2.0


def webcams(devices: Path = Path("/sys/class/video4linux")) -> list[int]:
    """The numbers of the USB video devices. A Pi's own codecs and camera port are video devices too."""
    on_usb = (entry for entry in devices.glob("video*") if "/usb" in str(entry.resolve()))
    return sorted(int(entry.name.removeprefix("video")) for entry in on_usb)


class UsbCamera(Camera):
    """The webcam at /dev/video`number`."""

    def __init__(self, number: int, clock: Callable[[], float] = time.monotonic) -> None:
        self.name = f"USB camera {number}"
        self._clock = clock
        self._sample: Picture | None = None
        self._video = _open(number)
        self._video.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))  # raw frames would swamp USB 2
        self._video.set(cv2.CAP_PROP_FRAME_WIDTH, _SIZE[0])
        self._video.set(cv2.CAP_PROP_FRAME_HEIGHT, _SIZE[1])
        self._video.set(cv2.CAP_PROP_BUFFERSIZE, 1)

    def capture(self) -> Frame:
        """A sensor's noise never repeats, so the same pixels twice are a frozen camera, not a still table."""
        give_up = self._clock() + _FROZEN
        while (asked_at := self._clock()) < give_up:
            picture = self._fresh_picture()
            before, self._sample = self._sample, picture[::8, ::8].copy()
            if before is None or not np.array_equal(before, self._sample):
                return Frame(picture, asked_at)
        raise CameraError(f"{self.name} is frozen or covered: it repeats one picture.")

    def _fresh_picture(self) -> Picture:
        for _ in range(_MOST_BUFFERS):
            began = self._clock()
            if not self._video.grab():  # gives up by itself after ten seconds
                raise CameraError(f"{self.name} has stopped answering: check its cable.")
            if self._clock() - began > _BUFFERED:
                break
        decoded, picture = self._video.retrieve()
        if not decoded:
            raise CameraError(f"{self.name} sent a damaged picture: check its cable.")
        return picture

    def close(self) -> None:
        self._video.release()


def _open(number: int) -> cv2.VideoCapture:
    device = Path(f"/dev/video{number}")
    if not device.exists():  # asked first, or OpenCV would fill the log at every retry
        raise CameraError(f"There is no USB camera {number}: check its cable.")
    video = cv2.VideoCapture(number, cv2.CAP_V4L2)
    if not video.isOpened():
        raise CameraError(f"{device} is in use, is not a camera, or needs this user in the group 'video'.")
    return video
