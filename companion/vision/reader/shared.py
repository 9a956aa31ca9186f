"""One reader for all threads, loaded when it is first needed."""

import threading
import time
from collections.abc import Callable
from pathlib import Path

from companion.vision.reader import MODELS, Reader
from companion.vision.reading import Picture, Reading

Read = Callable[[Picture], Reading]


def load_reader(models: Path | None = None) -> Read:
    """The reader with the model in this folder, or the packaged one."""
    return Reader(models or MODELS).read


class SharedReader:
    """Lets threads take turns with one reader, and turns its failures into a `fault` to show."""

    def __init__(self, load: Callable[[], Read]) -> None:
        self.fault: str | None = None
        self.ms: float | None = None  # that the last reading took
        self._load = load
        self._read: Read | None = None
        self._last: tuple[Picture, Reading] | None = None
        self._lock = threading.Lock()

    def read(self, picture: Picture) -> Reading | None:
        """None if the reader failed, and then `fault` says how. The very same picture is read only once."""
        with self._lock:
            if self._last is None or self._last[0] is not picture:
                try:
                    self._last, self.fault = (picture, self._timed(picture)), None
                except Exception as error:  # the keys can still settle the game
                    cause = (str(error).strip() or type(error).__name__).splitlines()[0].rstrip(".")
                    self._last, self.fault = None, f"The dice reader failed: {cause}."
            return self._last[1] if self._last else None

    def _timed(self, picture: Picture) -> Reading:
        self._read = self._read or self._load()
        began = time.perf_counter()
        reading = self._read(picture)
        self.ms = (time.perf_counter() - began) * 1000
        return reading
