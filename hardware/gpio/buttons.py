"""Push buttons, each wired between its GPIO pin and ground. The Pi's own pull-up does the rest."""

import logging
import math
import queue
import threading
import time
from collections.abc import Callable, Mapping
from typing import Any

from gpiozero import DigitalInputDevice

from companion.cues import Edge
from hardware.faults import PartError

GLITCH_SECONDS = 0.005  # lgpio drops shorter pulses, such as a long wire picks up from the buzzer
SETTLE_SECONDS = 0.025  # contacts chatter for less than this, and no finger presses again so soon

log = logging.getLogger(__name__)


class Debouncer:
    """Makes one down and one up of each press. Down counts at once; up, when the contact has stayed open."""

    def __init__(self) -> None:
        self._down: set[str] = set()
        self._opened_at: dict[str, float] = {}

    @property
    def next_at(self) -> float:
        return min(self._opened_at.values(), default=math.inf) + SETTLE_SECONDS

    def feed(self, raw: Edge) -> list[Edge]:
        edges = self.settle(raw.at)
        if raw.down:
            self._opened_at.pop(raw.button, None)
            if raw.button not in self._down:
                self._down.add(raw.button)
                edges.append(raw)
        elif raw.button in self._down:
            self._opened_at[raw.button] = raw.at
        return edges

    def settle(self, now: float) -> list[Edge]:
        ups = [Edge(name, False, at) for name, at in self._opened_at.items() if at + SETTLE_SECONDS <= now]
        for edge in ups:
            del self._opened_at[edge.button]
            self._down.remove(edge.button)
        return sorted(ups, key=lambda edge: edge.at)


class Buttons:
    """gpiozero's callbacks share a thread that one exception would end, so they only queue what they saw."""

    def __init__(self, on_edge: Callable[[Edge], None]) -> None:
        self._on_edge = on_edge
        self._raw: queue.SimpleQueue[Edge | None] = queue.SimpleQueue()
        self._inputs: dict[str, Any] = {}
        self._delivered: dict[str, bool] = {}
        self._changed = threading.Condition()
        self._thread = threading.Thread(target=self._run, name="buttons", daemon=True)

    def open(self, wiring: Mapping[str, int], header: Any) -> None:
        """Claims every pin that it can, then raises if any was refused."""
        self._thread.start()
        refused = []
        for name, pin in wiring.items():
            try:
                self._inputs[name] = self._claim(name, pin, header)
            except Exception as error:  # lgpio's errors share no base with gpiozero's
                refused.append(f"{name} on GPIO {pin} ({error})")
        if refused:
            raise PartError(f"These buttons cannot be used: {', '.join(refused)}.")

    def close(self) -> None:
        for device in self._inputs.values():
            device.close()
        self._inputs = {}
        if self._thread.is_alive():
            self._raw.put(None)
            self._thread.join(timeout=2)

    def held(self) -> list[str]:
        """The contacts that are closed now, including any that have been stuck since the start."""
        return [name for name, device in self._inputs.items() if device.is_active]

    def wait_until(self, button: str, down: bool) -> None:
        """Waits, for two seconds at most, until the listener has heard that `button` is down or up."""
        with self._changed:
            self._changed.wait_for(lambda: self._delivered.get(button, False) == down, timeout=2)

    def _claim(self, name: str, pin: int, header: Any) -> Any:
        # gpiozero's Button is this plus a polling thread to time holds, which the keypad does itself.
        device = DigitalInputDevice(pin, pull_up=True, bounce_time=GLITCH_SECONDS, pin_factory=header)
        device.when_activated = lambda: self._raw.put(Edge(name, True, time.monotonic()))
        device.when_deactivated = lambda: self._raw.put(Edge(name, False, time.monotonic()))
        return device

    def _run(self) -> None:
        debouncer = Debouncer()
        while True:
            wait = max(0.0, debouncer.next_at - time.monotonic())
            try:
                raw = self._raw.get(timeout=None if wait == math.inf else wait)
            except queue.Empty:
                self._deliver(debouncer.settle(time.monotonic()))
                continue
            if raw is None:
                return
            self._deliver(debouncer.feed(raw))

    def _deliver(self, edges: list[Edge]) -> None:
        for edge in edges:
            try:
                self._on_edge(edge)
            except Exception:
                log.exception("A press of %s was lost", edge.button)
            with self._changed:
                self._delivered[edge.button] = edge.down
                self._changed.notify_all()
