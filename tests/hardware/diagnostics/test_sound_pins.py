import struct

import pytest

from companion.config import Config
from hardware.diagnostics.sound_pins import check_sound_pins

PI_4, PI_5 = "soc/i2s@7e203000/status", "axi/pcie@120000/rp1/i2s@a0000/status"


def device_tree(folder, properties):
    for name, value in properties.items():
        (folder / name).parent.mkdir(parents=True)
        (folder / name).write_bytes(value)
    return folder


@pytest.mark.parametrize("controller", [PI_4, PI_5])
def test_i2s_takes_the_pin_of_out(tmp_path, controller):
    (check,) = check_sound_pins(Config(), device_tree(tmp_path, {controller: b"okay\0"}))
    assert (check.ok, check.finding) == (False, "It needs pins that are in use: buttons.out is on GPIO 20.")
    assert "GPIO 4 is free" in check.mend
    assert check_sound_pins(Config(buttons=Config().buttons | {"out": 4}), tmp_path) == []


def test_an_amplifier_may_also_take_the_pin_of_robbery(tmp_path):
    overlay = {PI_4: b"okay\0", "voicehat-codec/sdmode-gpios": struct.pack(">III", 7, 16, 0)}
    (check,) = check_sound_pins(Config(), device_tree(tmp_path, overlay))
    assert "buttons.robbery is on GPIO 16, buttons.out is on GPIO 20" in check.finding


@pytest.mark.parametrize("properties", [{}, {PI_4: b"disabled\0"}])
def test_without_a_sound_board_nothing_is_said(tmp_path, properties):
    assert check_sound_pins(Config(), device_tree(tmp_path, properties)) == []
