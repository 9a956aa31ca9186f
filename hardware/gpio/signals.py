"""The buzzer and the lamps, and the one thread that keeps their time."""

import math
import os
import sys
import threading
import time
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from gpiozero import LED, TonalBuzzer
from gpiozero.tones import Tone

from companion.cues import Cue
from hardware.audio.scheduler import CueScheduler, Joining
from hardware.faults import Faults


class Signals:
    """Plays cues on a passive buzzer and on LEDs, each wired from its pin, through a resistor, to ground."""

    def __init__(self, faults: Faults) -> None:
        self._faults = faults
        self._buzzer: Any = None
        self._lamps: dict[str, Any] = {}
        self._scheduler = CueScheduler()
        self._changed = threading.Condition()
        self._closing = False
        self._thread = threading.Thread(target=self._run, name="sound", daemon=True)

    def open_buzzer(self, pin: int, header: Any) -> None:
        self._buzzer = TonalBuzzer(pin, mid_tone="A5", octaves=2, pin_factory=header)

    def open_lamps(self, wiring: Mapping[str, int], header: Any) -> None:
        for name, pin in wiring.items():
            self._lamps[name] = LED(pin, pin_factory=header)

    def start(self) -> None:
        self._thread.start()

    def close(self) -> None:
        with self._changed:
            self._closing = True
            self._changed.notify()
        if self._thread.is_alive():
            self._thread.join(timeout=2)
        for device in filter(None, (self._buzzer, *self._lamps.values())):
            device.close()
        self._buzzer, self._lamps = None, {}

    def play(self, cue: Cue) -> Joining:
        with self._changed:
            self._changed.notify()
            return self._scheduler.add(cue, time.monotonic())

    def outputs(self) -> dict[str, Any]:
        """What the pins are doing now, read back from them."""
        hz = self._buzzer.pwm_device.frequency if self._buzzer else None
        return {"lamps": {name: lamp.is_lit for name, lamp in self._lamps.items()}, "buzzer": round(hz or 0)}

    def _run(self) -> None:
        _hurry_this_thread()
        hz, lit = 0, tuple[str, ...]()
        while (step := self._next_step()) is not None:
            if step[0] != hz and self._buzzer:
                self._sound(step[0])
            if step[1] != lit and self._lamps:
                self._light(step[1])
            hz, lit = step

    def _next_step(self) -> tuple[int, tuple[str, ...]] | None:
        with self._changed:
            while not self._closing:
                now = time.monotonic()
                wait = self._scheduler.next_at - now
                if wait <= 0:
                    return self._scheduler.pitch.advance(now), self._scheduler.lamps.advance(now)
                self._changed.wait(None if wait == math.inf else wait)
        return None

    def _sound(self, hz: int) -> None:
        with self._faults.watching("buzzer"):
            if hz:
                self._buzzer.play(Tone(frequency=hz))
            else:
                self._buzzer.stop()
                self._buzzer.pwm_device.off()  # a wave stopped while high would keep a coil energised

    def _light(self, lit: tuple[str, ...]) -> None:
        with self._faults.watching("lamps"):
            for name, lamp in self._lamps.items():
                lamp.value = name in lit


def _hurry_this_thread() -> None:
    """On Linux each thread has its own priority. The service's unit permits raising it; others may not."""
    if sys.platform == "linux":
        with suppress(PermissionError):
            os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), -10)
