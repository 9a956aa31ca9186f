"""Trials of the camera, the display and the doctor against the kernel's own test drivers."""

import re
import subprocess
import time
from pathlib import Path

from tools.boot.guest import ask, faults, run, wait_for

_VIVID = Path("/sys/bus/platform/drivers/vivid")
_TRACING = Path("/sys/kernel/tracing")
_FRAME_BYTES = 128 * 64 // 8


def doctor_reports() -> str:
    """The emulated processor may be too slow for the models, and it has no pins."""
    done = subprocess.run(["companion", "doctor"], capture_output=True, text=True, timeout=300)
    print(done.stdout, done.stderr)
    well = [rf"^ok +{name} " for name in ("Display", "Speech", "Disk")]
    found = ["The box is running on port 80", "It read a test throw", r"^ok +Speaker .*USB", "answered about"]
    missing = [line for line in (*well, *found) if not re.search(line, done.stdout, re.MULTILINE)]
    assert not missing, missing
    return "sudo companion doctor reaches the service, which runs both models and names the USB speaker"


def camera_comes_and_goes() -> str:
    """It is plugged in only for this trial, as its pictures take all of the emulated processor."""
    assert "camera" in faults()
    run("modprobe", "vivid")
    try:
        wait_for("the camera", lambda: "camera" not in faults())
        camera = _checks()["Camera"]
    finally:
        (_VIVID / "unbind").write_text("vivid.0")
    assert camera["ok"], camera
    wait_for("the camera's fault", lambda: "camera" in faults())
    return f"Video4Linux: a camera plugged in late is found, and its loss is reported. {camera['finding']}"


def display_shows_the_doctors_test() -> str:
    from hardware.diagnostics.runner import TEST_SCREEN, TEST_SCREEN_SECONDS
    from hardware.display.lettering import draw_screen

    dots = draw_screen(TEST_SCREEN)
    columns = ((x, top) for top in range(0, 64, 8) for x in range(128))
    wanted = bytes(sum(1 << row for row in range(8) if dots.getpixel((x, top + row))) for x, top in columns)
    (_TRACING / "events/smbus/smbus_write/enable").write_text("1")
    ask("/api/doctor/try", {"output": "display"})
    time.sleep(TEST_SCREEN_SECONDS - 1)
    assert _last_frame() == wanted
    wait_for("the test to end", lambda: _last_frame() != wanted, 10)
    return "I²C: the doctor's test picture crosses the bus dot for dot, stays, and is taken away"


def _last_frame() -> bytes:
    """The kernel traces each block: command 0x40 is picture data, and the first byte is its length."""
    blocks = re.findall(r"a=03c .* c=40 .*\[\w\w-([\w-]+)\]", (_TRACING / "trace").read_text())
    return bytes.fromhex("".join(blocks).replace("-", ""))[-_FRAME_BYTES:]


def _checks() -> dict[str, dict[str, str]]:
    return {check["name"]: check for check in ask("/api/doctor")["checks"]}
