"""Opens the Pi's header for gpiozero."""

from pathlib import Path
from typing import Any

from hardware.faults import PartError
from hardware.system import pi_model


def open_header(devices: Path = Path("/dev")) -> Any:
    """A gpiozero pin factory. Only lgpio works on every Pi, and naming it keeps its errors visible."""
    if pi_model() is None:
        raise PartError("This is not a Raspberry Pi, so it has no buttons, buzzer or lamps.")
    try:
        import lgpio
        from gpiozero.pins.lgpio import LGPIOFactory
    except ImportError as error:
        raise PartError("The pins need the package python3-lgpio: run the installer again.") from error
    except OSError as error:
        raise PartError("The pins need a working directory that can be written to.") from error
    return LGPIOFactory(chip=_header_chip(lgpio, devices))


def _header_chip(lgpio: Any, devices: Path) -> int:
    """The header's chip number differs between kernels, so go by its label."""
    for number in sorted(int(path.name.removeprefix("gpiochip")) for path in devices.glob("gpiochip[0-9]*")):
        try:
            handle = lgpio.gpiochip_open(number)
        except lgpio.error:
            continue
        label = lgpio.gpio_get_chip_info(handle)[3]
        lgpio.gpiochip_close(handle)
        if label.startswith(("pinctrl-rp1", "pinctrl-bcm")):
            return number
    raise PartError("The pins cannot be opened: this user must be in the group gpio.")
