"""The cameras, and the choice of one from `--camera`."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from companion.vision.camera.protocol import Camera, CameraError
from hardware.cameras.files import opener_for
from hardware.cameras.pi import NoPiCameraError, PiCamera
from hardware.cameras.sent import awaited
from hardware.cameras.usb import UsbCamera, webcams

NONE_FOUND = "No camera was found: check its cable, or key the dice by hand."


def choose(spec: str) -> Callable[[], Camera] | None:
    """How to open the camera in `spec`: auto, pi, usb:N, phone, none, or the path of a picture or video.

    A file is checked now. A device is not, since it may be plugged in later.
    """
    named: dict[str, Callable[[], Camera]] = {"auto": _whichever, "pi": PiCamera, "phone": awaited}
    if spec in (*named, "none"):
        return named.get(spec)
    if number := re.fullmatch(r"usb:([0-9]{1,3})", spec):
        return partial(UsbCamera, int(number[1]))
    path = Path(spec).expanduser()
    if not path.is_file():
        raise ValueError(
            f"The camera {spec!r} is not auto, pi, usb:N, phone, none, or a picture or video that exists."
        )
    return opener_for(path.absolute())


def _whichever() -> Camera:
    try:
        return PiCamera()
    except NoPiCameraError:
        if numbers := webcams():
            return UsbCamera(numbers[0])
    raise CameraError(NONE_FOUND)
