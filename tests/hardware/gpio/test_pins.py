import sys
from types import SimpleNamespace

import pytest

from hardware.faults import PartError
from hardware.gpio.pins import open_header


@pytest.fixture
def pi_with(tmp_path, monkeypatch):
    """A Pi whose GPIO chips have these labels. One with no label refuses to open."""

    def pi_with(labels):
        def open_chip(number):
            if labels[number] is None:
                raise LookupError("can not open gpiochip")
            return number

        lgpio = SimpleNamespace(error=LookupError, gpiochip_open=open_chip, gpiochip_close=labels.pop)
        lgpio.gpio_get_chip_info = lambda handle: [0, 54, f"gpiochip{handle}", labels[handle]]
        monkeypatch.setitem(sys.modules, "lgpio", lgpio)
        monkeypatch.setitem(sys.modules, "gpiozero.pins.lgpio", SimpleNamespace(LGPIOFactory=dict))
        monkeypatch.setattr("hardware.gpio.pins.pi_model", lambda: "Raspberry Pi 5 Model B")
        for number in labels:
            (tmp_path / f"gpiochip{number}").touch()
        return tmp_path

    return pi_with


@pytest.mark.parametrize(
    ("labels", "chip"),
    [
        ({0: "pinctrl-bcm2711", 1: "raspberrypi-exp-gpio"}, 0),
        ({0: "gpio-brcmstb@107d508500", 4: "pinctrl-rp1"}, 4),
        ({2: None, 11: "gpio-brcmstb@107d508500", 15: "pinctrl-rp1"}, 15),
    ],
)
def test_the_header_is_found_by_its_label(pi_with, labels, chip):
    assert open_header(pi_with(labels)) == {"chip": chip}


def test_a_user_who_may_not_open_the_pins_is_told_the_group(pi_with):
    with pytest.raises(PartError, match="group gpio"):
        open_header(pi_with({0: None}))


def test_a_pi_without_lgpio_is_told_the_package(pi_with, monkeypatch):
    devices = pi_with({})
    monkeypatch.setitem(sys.modules, "lgpio", None)
    with pytest.raises(PartError, match="python3-lgpio"):
        open_header(devices)
