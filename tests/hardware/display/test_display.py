import errno
import threading

import numpy as np
import pytest

from companion.config import DisplayConfig
from companion.cues import Screen
from hardware.display.lettering import draw_screen
from hardware.display.oled import Display
from hardware.faults import Faults
from tests.hardware.conftest import eventually

VERDICT = Screen("Cora opens · pot 36", "LIE", "Bram said 53, had 41", "Key the call")


class Bus:
    """Stands where the I²C bus would, beneath the real luma.oled drivers."""

    def __init__(self):
        self.plugged_in = True
        self.free = threading.Event()
        self.free.set()
        self.dots = b""

    def write_i2c_block_data(self, address, mode, command):
        self.free.wait()
        if not self.plugged_in or address != 0x3C:
            raise OSError(errno.EREMOTEIO, "Remote I/O error")

    def i2c_rdwr(self, message):
        self.dots += bytes(message)[1:]

    def close(self):
        pass

    def shows(self, screen):
        """Both controllers take eight rows at a time, a byte to each column."""
        rows = np.array(draw_screen(screen)).reshape(8, 8, 128)
        return self.dots.endswith(np.packbits(rows, axis=1, bitorder="little").tobytes())


@pytest.fixture
def bus(monkeypatch):
    bus = Bus()
    monkeypatch.setattr("smbus2.SMBus", lambda port: bus)
    return bus


@pytest.fixture(params=["ssd1306", "sh1106"])
def display(request, bus, reports):
    display = Display(DisplayConfig(driver=request.param), Faults(reports.__setitem__))
    display.start()
    yield display
    display.close()


def test_a_stalled_bus_holds_nobody_up_and_then_gets_the_newest_screen(display, bus):
    bus.free.clear()
    for pot in range(100):
        display.show(Screen(big=str(pot)))
    display.show(VERDICT)
    bus.free.set()
    eventually(lambda: bus.shows(VERDICT))


def test_an_unplugged_display_is_reported_and_comes_back(display, bus, reports):
    bus.plugged_in = False
    display.show(Screen(big="53"))
    assert "No display answers at 0x3c" in eventually(lambda: reports.get("display"))
    bus.plugged_in = True
    display.show(VERDICT)
    eventually(lambda: bus.shows(VERDICT) and reports["display"] is None)


@pytest.mark.parametrize("line", ["title", "big", "detail", "prompt"])
@pytest.mark.parametrize("text", ["53", "Зоя\nlied " * 40, "http://192.168.100.200"])
def test_any_text_stays_on_its_own_line(line, text):
    rows = np.flatnonzero(np.array(draw_screen(Screen(**{line: text}))).any(axis=1))
    assert 5 <= rows.max() - rows.min() <= (24 if line in ("big", "detail") else 12)


def test_every_letter_of_the_hotspots_password_is_shown():
    passwords = ["m" * place + "x" + "m" * (9 - place) for place in range(10)]
    pictures = {draw_screen(Screen(detail=f"Wi-Fi Tavern, password {word}")).tobytes() for word in passwords}
    assert len(pictures) == 10
