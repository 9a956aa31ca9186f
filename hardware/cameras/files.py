"""Files that stand in for a camera: a picture as a live scene, or a video in real time."""

import os
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import cv2

from companion.vision import pictures
from companion.vision.camera.protocol import Camera, CameraError, Frame
from companion.vision.reading import Picture

_PICTURE_SUFFIXES = {
    ".jpg",
    ".jpeg",
    ".png",
    ".webp",
    ".bmp",
    ".tif",
    ".tiff",
    ".heic",
    ".heif",
    ".avif",
    ".txt",
}


def opener_for(path: Path) -> Callable[[], Camera]:
    """Raises ValueError if the file is neither a picture nor a video."""
    try:
        pictures.load(path)
    except pictures.PictureError as error:
        if path.suffix.lower() in _PICTURE_SUFFIXES:  # FFmpeg would play a broken JPEG, and even plain text
            raise ValueError(f"{path} cannot be the camera. {error}") from error
    else:
        return partial(PictureFile, path)
    try:
        VideoFile(path).close()
    except CameraError as error:
        raise ValueError(str(error)) from error
    return partial(VideoFile, path)


class PictureFile(Camera):
    """Read again whenever it changes. A change is dated by the file, not by when it was noticed, so that
    a picture put there just before a call is told from one put there just after."""

    interval = 0.025

    def __init__(self, path: Path, patience: float = 2.0) -> None:
        self.name = f"the picture {path.name}"
        self._path, self._patience = path, patience
        self._version: tuple[int, ...] = ()
        self._frame: Frame | None = None

    def capture(self) -> Frame:
        give_up = time.monotonic() + self._patience
        while True:
            try:
                self._frame = self._look()
                return self._frame
            except (OSError, pictures.PictureError) as error:  # perhaps it is being written
                if time.monotonic() >= give_up:
                    cause = "It is missing." if isinstance(error, OSError) else error
                    raise CameraError(f"{self._path.name} cannot be the camera. {cause}") from error
                time.sleep(self.interval)

    def _look(self) -> Frame:
        now, wall = time.monotonic(), time.time()
        version = self._version_now()
        if self._frame and version == self._version:
            return Frame(self._frame.picture, now)
        picture = pictures.load(self._path)
        if self._version_now() != version:
            raise pictures.PictureError("It keeps changing.")
        self._version = version
        changed_at = min(now - (wall - version[0] / 1e9), time.monotonic())
        return Frame(picture, max(changed_at, self._frame.at) if self._frame else changed_at, cut=True)

    def _version_now(self) -> tuple[int, ...]:
        file = self._path.stat()  # ctime, because a rename or a copy can bring an old mtime along
        return max(file.st_ctime_ns, self._path.lstat().st_ctime_ns), file.st_ino, file.st_size


class VideoFile(Camera):
    """Played once from when it is opened. Its last frame then stays, like a table that was left."""

    interval = 0.1

    def __init__(self, path: Path, clock: Callable[[], float] = time.monotonic) -> None:
        self.name = f"the video {path.name}"
        os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")  # quiet: we say what is wrong ourselves
        self._video = cv2.VideoCapture(str(path))
        playable, picture = self._video.read()
        if not playable:
            self._video.release()
            raise CameraError(f"{path} is neither a picture nor a video that can be played.")
        rate = self._video.get(cv2.CAP_PROP_FPS)
        self._rate = rate if 0 < rate <= 1000 else 25.0
        self._picture: Picture = picture
        self._clock, self._began, self._shown, self._ended = clock, clock(), 0, False

    def capture(self) -> Frame:
        now = self._clock()
        due = int((now - self._began) * self._rate)
        last = self._video.get(cv2.CAP_PROP_FRAME_COUNT) - 1
        while self._shown < due and not self._ended:
            self._ended = not self._video.grab()
            self._shown += 1
            if not self._ended and (self._shown == due or self._shown >= last):
                decoded, picture = self._video.retrieve()
                self._picture = picture if decoded else self._picture
        return Frame(self._picture, now)

    def close(self) -> None:
        self._video.release()
