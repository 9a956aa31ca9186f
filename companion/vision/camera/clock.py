"""The time and the threads that the camera service runs on. A benchmark passes in a simulated one."""

import threading
import time
from collections.abc import Callable


class Clock:
    """The monotonic clock, and threads that really wait."""

    def now(self) -> float:
        return time.monotonic()

    def wait(self, event: threading.Event, seconds: float) -> None:
        """Until the event is set, or for that long."""
        event.wait(seconds)

    def start(self, name: str, job: Callable[[], None]) -> None:
        """Run a job, which does its waiting on this clock, in a thread of its own."""
        threading.Thread(target=job, name=name, daemon=True).start()
