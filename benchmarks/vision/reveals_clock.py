"""A clock on which the camera service's own threads run faster than real time, and always alike."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field

from companion.vision.camera.clock import Clock


@dataclass(eq=False)
class _Waiter:
    event: threading.Event
    until: float
    turn: threading.Event = field(default_factory=threading.Event)


class SimulatedClock(Clock):
    """One thread runs at a time, at first the one that made the clock. Time passes only while all wait."""

    def __init__(self) -> None:
        self._now = 0.0
        self._waiting: list[_Waiter] = []

    def now(self) -> float:
        return self._now

    def wait(self, event: threading.Event, seconds: float) -> None:
        self._waiting.append(waiter := _Waiter(event, self._now + max(seconds, 0)))
        self._hand_over()
        waiter.turn.wait()

    def sleep(self, seconds: float) -> None:
        self.wait(threading.Event(), seconds)

    def start(self, name: str, job: Callable[[], None]) -> None:
        def in_turn() -> None:
            waiter.turn.wait()
            try:
                job()
            finally:
                self._hand_over()

        self._waiting.append(waiter := _Waiter(threading.Event(), self._now))
        super().start(name, in_turn)

    def _hand_over(self) -> None:
        waiter = min(self._waiting, key=self._due)
        self._now = self._due(waiter)
        self._waiting.remove(waiter)
        waiter.turn.set()

    def _due(self, waiter: _Waiter) -> float:
        return self._now if waiter.event.is_set() else waiter.until
