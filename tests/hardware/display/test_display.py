import errno
import threading

import numpy as np
import pytest

from companion.config import DisplayConfig
from companion.cues import Screen
from hardware.diagnostics.runner import TEST_SCREEN, Diagnostics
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

    def open(self, port):
        pass

    def write_i2c_block_data(self, address, mode, block):
        self.free.wait()
        if not self.plugged_in or address != 0x3C:
            raise OSError(errno.EREMOTEIO, "Remote I/O error")
        if mode == 0x40:
            self.dots += bytes(block)

    def close(self):
        pass

    def shows(self, screen):
        """Both controllers take eight rows at a time, a byte to each column."""
        rows = np.array(draw_screen(screen)).reshape(8, 8, 128)
        return self.dots.endswith(np.packbits(rows, axis=1, bitorder="little").tobytes())


@pytest.fixture
def bus(monkeypatch):
    bus = Bus()
    monkeypatch.setattr("smbus2.SMBus", lambda: bus)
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


def test_a_cover_stays_while_the_game_sends_screens_and_then_gives_way_to_the_newest(display, bus):
    cover = Screen(big="Test")
    display.cover(cover, 600)
    eventually(lambda: bus.shows(cover))
    bus.dots = b""
    display.show(VERDICT)
    eventually(lambda: len(bus.dots) >= 1024 and bus.shows(cover))
    display.cover(cover, 0.05)
    eventually(lambda: bus.shows(VERDICT))


def test_the_doctors_test_stays_though_the_game_sends_its_screen_again(start_box, bus, monkeypatch):
    monkeypatch.setattr("hardware.diagnostics.runner.TEST_SCREEN_SECONDS", 600)
    box = start_box(mock=False, buttons={}, lamps={}, buzzer={"enabled": False}, speaker={"enabled": False})
    Diagnostics(box, None, None, None).try_output("display")
    eventually(lambda: bus.shows(TEST_SCREEN))
    bus.dots = b""
    box.show(VERDICT)
    eventually(lambda: len(bus.dots) >= 1024)
    assert bus.shows(TEST_SCREEN)


def test_an_unplugged_display_is_reported_and_comes_back(display, bus, reports):
    bus.plugged_in = False
    display.show(Screen(big="53"))
    assert "No display answers at 0x3c" in eventually(lambda: reports.get("display"))
    bus.plugged_in = True
    display.show(VERDICT)
    eventually(lambda: bus.shows(VERDICT) and reports["display"] is None)
