"""Finds buttons, lamps and a buzzer whose pins an I²S sound board has taken."""

import struct
from pathlib import Path

from companion.config import Config
from hardware.diagnostics.checks import Check

DEVICE_TREE = Path("/proc/device-tree")

_I2S_PINS = (18, 19, 20, 21)
_SPARE_PINS = (4, 16, 17, 22, 23, 24, 25, 27, 5, 6, 12, 13, 26)


def check_sound_pins(config: Config, tree: Path = DEVICE_TREE) -> list[Check]:
    """A fault if any pin is used twice, and otherwise nothing."""
    taken = _taken_for_sound(tree)
    clashes = [f"{key} is on GPIO {pin}" for key, pin in config.pins().items() if pin in taken]
    if not clashes:
        return []
    free = [str(pin) for pin in _SPARE_PINS if pin not in taken and pin not in config.pins().values()]
    choice = f"GPIO {' or '.join(free)} is free" if free else "no other pin is free"
    mend = f"Move or leave out each of these parts in the configuration ({choice}), or use a USB speaker."
    return [Check("Sound board", False, f"It needs pins that are in use: {', '.join(clashes)}.", mend)]


def _taken_for_sound(tree: Path) -> set[int]:
    """An overlay switches an I²S controller on, and may name a pin that wakes the amplifier.

    The controller is at soc/i2s@… on a Pi 4 or Zero, and at axi/pcie@…/rp1/i2s@… on a Pi 5.
    """
    statuses = [*tree.glob("soc/i2s@*/status"), *tree.glob("axi/*/rp1/i2s@*/status")]
    taken = set(_I2S_PINS) if any(path.read_bytes() == b"okay\0" for path in statuses) else set()
    for path in tree.glob("*/sdmode-gpios"):
        _controller, pin = struct.unpack_from(">II", path.read_bytes())
        taken.add(pin)
    return taken
