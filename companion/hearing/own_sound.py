"""Keeps the box from hearing its own speaker, and still lets through a voice that is much louder."""

import math
import statistics
from collections import deque

import numpy as np

from companion.hearing import RATE, Floats

ECHO_SECONDS = 0.25  # the card's delay and the room's echo, after the speaker has stopped
SHORTEST_LINE = 0.9  # seconds, with the echo: a mere beep says nothing of how loud the box's voice is
LOUDER = 4.0  # in power: 6 dB
LINES_KEPT = 5


class OwnSound:
    """Learns how loud the speaker is at the microphone. Until it knows, the box is deaf while it sounds."""

    def __init__(self) -> None:
        self._peaks: deque[float] = deque(maxlen=LINES_KEPT)
        self._gain = self._peak = self._seconds = 0.0
        self._quiet_for = math.inf

    def may_explain(self, piece: Floats, gain: float) -> bool:
        """Whether this piece could be the box itself. `gain` is the speaker's now, and 0 in silence."""
        seconds = len(piece) / RATE
        self._quiet_for = 0.0 if gain else self._quiet_for + seconds
        if self._quiet_for > ECHO_SECONDS:
            self._line_ended()
            return False
        if gain and gain != self._gain:
            self._gain = gain
            self._peaks.clear()
        power = float(np.var(piece))
        self._peak, self._seconds = max(self._peak, power), self._seconds + seconds
        return not self._peaks or power <= LOUDER * statistics.median_high(self._peaks)

    def _line_ended(self) -> None:
        if self._seconds >= SHORTEST_LINE:
            self._peaks.append(self._peak)
        self._peak = self._seconds = 0.0
