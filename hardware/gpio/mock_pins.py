"""gpiozero's mock pins, with a short memory of the pitches that they played."""

import time
from collections import deque
from typing import Any

from gpiozero.pins.mock import MockFactory, MockPWMPin

_REMEMBERED = 4000


class RecordingPin(MockPWMPin):  # type: ignore[misc]
    """Keeps (time, Hz) for each change of pitch, and forgets old history, so a demo can run for days."""

    def __init__(self, factory: Any, info: Any) -> None:
        self.pitches: deque[tuple[float, int]] = deque(maxlen=_REMEMBERED)
        super().__init__(factory, info)
        self.states: deque[Any] = deque(self.states, maxlen=64)

    def _set_frequency(self, value: float | None) -> None:
        super()._set_frequency(value)
        self.pitches.append((time.monotonic(), round(value or 0)))


def open_mock_header() -> Any:
    return MockFactory(pin_class=RecordingPin)
