"""A 128 x 64 OLED (SSD1306 or SH1106), wired to 3.3 V, ground, SDA on GPIO 2 and SCL on GPIO 3."""

import math
import threading
import time
from contextlib import suppress
from typing import Any

from companion.config import DisplayConfig
from companion.cues import Screen
from hardware.display.lettering import draw_screen
from hardware.faults import Faults, PartError

RETRY_SECONDS = 10.0


class Display:
    """Draws on a thread of its own, as a frame takes 100 ms on the bus. Only the newest screen is drawn."""

    def __init__(self, config: DisplayConfig, faults: Faults) -> None:
        self._config = config
        self._faults = faults
        self._bus: Any = None
        self._device: Any = None
        self._screen = Screen(big="Tavern")
        self._cover, self._covered_until = Screen(), -math.inf
        self._changed = threading.Event()
        self._closing = False
        self._thread = threading.Thread(target=self._run, name="display", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def close(self) -> None:
        self._closing = True
        self._changed.set()
        if self._thread.is_alive():
            self._thread.join(timeout=2)

    def show(self, screen: Screen) -> None:
        if screen != self._screen:
            self._screen = screen
            self._changed.set()

    def cover(self, screen: Screen, seconds: float) -> None:
        """Shows this screen for a while, whatever else is sent meanwhile."""
        self._cover, self._covered_until = screen, time.monotonic() + seconds
        self._changed.set()

    def _run(self) -> None:
        while not self._closing:
            covered_for = self._covered_until - time.monotonic()
            with self._faults.watching("display"):
                self._draw(self._cover if covered_for > 0 else self._screen)
            usual_wait = None if self._device else RETRY_SECONDS
            self._changed.wait(covered_for if covered_for > 0 else usual_wait)
            self._changed.clear()
        if self._device:
            with suppress(Exception):  # it may have been unplugged since the last frame
                self._device.cleanup()
        self._close_bus()

    def _close_bus(self) -> None:
        if self._bus:
            self._bus.close()

    def _draw(self, screen: Screen) -> None:
        from luma.core.error import Error

        try:
            self._device = self._device or self._open()
            self._device.display(draw_screen(screen))
        except (Error, OSError, ImportError) as error:
            self._device = None  # a display that lost power must be set up afresh
            self._close_bus()
            where = f"{self._config.address:#04x} on I²C bus {self._config.bus}"
            raise PartError(f"No display answers at {where}.") from error

    def _open(self) -> Any:
        from luma.core.interface.serial import i2c
        from luma.oled import device
        from smbus2 import SMBus  # which Windows cannot import

        self._bus = SMBus()
        self._bus.open(self._config.bus)
        # Given an open bus, luma writes SMBus blocks, which every adapter takes, and not plain I²C.
        link = i2c(bus=self._bus, address=self._config.address)
        # luma keeps every device that it makes until exit, so first see whether one is there.
        link.command(0xE3)  # "no operation" to both controllers
        return getattr(device, self._config.driver)(link, rotate=2 if self._config.upside_down else 0)
