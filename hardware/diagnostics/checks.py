"""The doctor's checks. Each says what it found and, if that is bad, how to mend it."""

import shutil
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from companion.vision.camera.service import CameraService
from hardware.box import Box
from hardware.cameras.demo import DemoCamera
from hardware.system import addresses
from hardware.wifi.network import Network

MIN_FREE_MB = 200
SLOW_READING_MS = 1500  # a verdict takes two readings, and is due within three seconds

_SENSORS = Path("/sys/class/hwmon")
_TEST_THROW = (5, 3)
_WIRING = "Check its pin in the configuration, and that no other program or overlay uses that pin."
_MENDS = {
    "pins": "Run the installer on a Raspberry Pi. Until then, play from a phone.",
    "buttons": _WIRING,
    "buzzer": _WIRING,
    "lamps": _WIRING,
    "display": "Check its four wires and reboot, or try address = 0x3D. With none, set enabled = false.",
    "speaker": "Plug in a USB speaker, or set device to one from aplay -L. With none, set enabled = false.",
    "speech": "Check voice and piper_folder in the configuration, or run the installer again.",
}


@dataclass(frozen=True)
class Check:
    """One line of the doctor's report. `ok` is None for a part that is left out, or cannot be judged here."""

    name: str
    ok: bool | None
    finding: str
    mend: str = ""


def check_camera(camera: CameraService) -> Check:
    if camera.status().camera is None:
        return Check("Camera", None, "There is none, so the dice are keyed.")
    picture, status = camera.picture_now(), camera.status()
    if picture is None:
        mend = "Switch off and reseat its cable, and stop any other program that uses it."
        return Check("Camera", False, status.fault or "It gives no picture.", mend)
    return Check(
        "Camera", True, f"{picture.shape[1]} × {picture.shape[0]} pictures come from {status.camera}."
    )


def check_reader(camera: CameraService) -> Check:
    """Reads a known throw, which proves the model and times it without looking at anybody's cup."""
    demo = DemoCamera()
    demo.shake(_TEST_THROW)
    demo.lift()
    camera.read(demo.picture().copy())  # the first reading also loads the model
    began = time.perf_counter()
    reading = camera.read(demo.picture())
    ms = (time.perf_counter() - began) * 1000
    if reading is None or sorted(die.face for die in reading.dice) != sorted(_TEST_THROW):
        finding = "It misread its test throw." if reading else "Its model cannot be loaded or run."
        return Check("Dice reader", False, finding, "Run the installer again.")
    mend = "Let the Pi cool, stop other programs, or use a faster Pi." if ms > SLOW_READING_MS else ""
    return Check("Dice reader", not mend, f"It read a test throw in {ms:.0f} ms.", mend)


def check_parts(box: Box) -> list[Check]:
    """No output can sense itself, so a well one is only said to be ready."""
    config, speaker = box.config, box.speaker
    fitted = {
        "buzzer": config.buzzer.enabled and f"Ready on GPIO {config.buzzer.pin}.",
        "lamps": bool(config.lamps) and f"Ready: {' and '.join(config.lamps)}.",
        "display": config.display.enabled
        and not box.mock
        and f"Ready as an {config.display.driver.upper()}.",
        "speaker": speaker and f"Ready on {speaker.card_name}.",
        "speech": speaker and config.speaker.speech and f"Ready, with {speaker.voice_name}.",
    }
    if "pins" in box.faults:
        del fitted["buzzer"], fitted["lamps"]
        first = Check("Pins", False, box.faults["pins"], _MENDS["pins"])
    else:
        first = _check_buttons(box)
    return [first, *(_check_part(box, part, finding or None) for part, finding in fitted.items())]


def _check_buttons(box: Box) -> Check:
    if held := box.held_buttons():
        mend = "If no finger is on it, its legs are joined: use opposite corners, or COM and NO."
        return Check("Buttons", False, f"Held down: {', '.join(held)}.", mend)
    return _check_part(
        box, "buttons", f"Ready: {', '.join(box.config.buttons)}." if box.config.buttons else None
    )


def _check_part(box: Box, part: str, when_well: str | None) -> Check:
    if when_well is None:
        return Check(part.title(), None, "Not in use.")
    if fault := box.faults.get(part):
        return Check(part.title(), False, fault, _MENDS[part])
    return Check(part.title(), True, when_well)


def check_disk(data_dir: Path) -> Check:
    folder = next(path for path in (data_dir.absolute(), *data_dir.absolute().parents) if path.exists())
    try:
        with tempfile.TemporaryFile(dir=folder, buffering=0) as file:
            file.write(b"test")
    except OSError as error:
        mend = "Free some space and check the folder's owner. A card that turns read-only is worn out."
        return Check("Disk", False, f"{folder} cannot be written to: {error.strerror}.", mend)
    free_mb = shutil.disk_usage(folder).free // 1_000_000
    mend = "Back up and delete old nights, or use a larger card." if free_mb < MIN_FREE_MB else ""
    return Check("Disk", not mend, f"{free_mb:,} MB are free.", mend)


def check_power(sensors: Path = _SENSORS) -> Check:
    for alarm in sensors.glob("*/in0_lcrit_alarm"):
        if alarm.with_name("name").read_text().strip() == "rpi_volt":
            if alarm.read_text().strip() == "0":
                return Check("Power", True, "The voltage is good at the moment.")
            return Check("Power", False, "The voltage is too low.", "Use the Pi's official power supply.")
    return Check("Power", None, "This machine has no under-voltage sensor.")


def check_network(network: Network) -> Check:
    found = addresses()
    if network.enabled and not (network.fault or found):
        mend = "Wait a minute: a running box that finds no Wi-Fi opens its hotspot."
        return Check("Network", False, "There is none yet, so phones cannot join.", mend)
    if network.fault or not found:
        mend = "Run the installer again with --country, or plug in a network cable."
        return Check("Network", False, network.fault or "There is none, so phones cannot join.", mend)
    hotspot = network.hotspot()
    name = f"its hotspot {hotspot.name}" if hotspot else network.wifi_name or "the network"
    return Check("Network", True, f"The box is on {name}, at {' and '.join(found)}.")
