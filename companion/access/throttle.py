"""A limit on how often each sender may do something."""

import threading
import time
from collections.abc import Callable

MOST_SENDERS = 1024


class TooOften(Exception):
    """One sentence on what to wait for."""


class Throttle:
    """Allows a `burst`, and then `per_second`."""

    def __init__(
        self, burst: int, per_second: float, why: str, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._interval, self._burst, self._why, self._clock = 1 / per_second, burst, why, clock
        self._rested_at: dict[str, float] = {}
        self._lock = threading.Lock()

    def check(self, sender: str) -> None:
        if self._rested_at.get(sender, 0) - self._clock() > (self._burst - 1) * self._interval:
            raise TooOften(self._why)

    def count(self, sender: str) -> None:
        with self._lock:
            self.check(sender)
            self._rested_at[sender] = max(self._rested_at.pop(sender, 0), self._clock()) + self._interval
            if len(self._rested_at) > MOST_SENDERS:
                del self._rested_at[next(iter(self._rested_at))]
