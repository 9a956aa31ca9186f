"""A Raspberry Pi camera module on the ribbon cable, through picamera2.

A Pi 5 or a Zero needs the 22-to-15-pin cable. Only one process can own the camera.
"""

import contextlib
import time
from collections.abc import Iterator
from typing import Any

from companion.vision.camera.protocol import Aim, Camera, CameraError, Frame

_ENOUGH_WIDTH = 1600
_FRAME_MICROSECONDS = (50_000, 66_666)  # 20 a second keeps a still table cheap; in dim light, 15
_FLICKER_MICROSECONDS = {50: 10_000, 60: 8_333}
_MANUAL_FOCUS, _CONTINUOUS_FOCUS = 0, 2  # libcamera's AfMode
_MANUAL_FLICKER = 1  # and its AeFlickerMode
_FOCUS_SECONDS = 5.0


class NoPiCameraError(CameraError):
    """No camera module is connected. One that is busy or broken raises a plain CameraError."""


class PiCamera(Camera):
    """The first camera module. A capture that takes over `patience` seconds counts as a loose cable."""

    def __init__(self, patience: float = 2.0) -> None:
        self._patience = patience
        self._camera = _open()
        self.name = f"Pi camera ({self._camera.camera_properties.get('Model', 'unknown')})"
        try:
            self._configure()
            self._camera.start()
        except BaseException:
            self.close()
            raise

    def _configure(self) -> None:
        """Name the sensor mode: left to choose, libcamera crops the view to suit a small picture."""
        mode = _widest_view(self._camera.sensor_modes)
        wanted = self._camera.create_video_configuration(
            main={"size": mode["size"], "format": "RGB888"},  # the name reads backwards: this is B, G, R
            sensor={"output_size": mode["size"], "bit_depth": mode["bit_depth"]},
            controls={"FrameDurationLimits": _FRAME_MICROSECONDS},
            buffer_count=3,
            queue=False,  # or a capture could be of a frame from before it was asked for
        )
        self._camera.configure(wanted)
        if tuple(self._camera.camera_configuration()["sensor"]["output_size"]) != mode["size"]:
            raise CameraError("The Pi camera would not use the sensor mode that sees the whole table.")

    def capture(self) -> Frame:
        asked_at = time.monotonic()
        with self._answering():
            return Frame(self._camera.capture_array("main", wait=self._patience), asked_at)

    def adjust(self, aim: Aim) -> None:
        """Until a lens position is saved, a Module 3 focuses by itself: left alone, it parks at one metre."""
        wanted: dict[str, float] = {
            "AeFlickerMode": _MANUAL_FLICKER,
            "AeFlickerPeriod": _FLICKER_MICROSECONDS[aim.mains_hz],
            "AfMode": _CONTINUOUS_FOCUS,
        }
        if aim.lens_position is not None:
            wanted |= {"AfMode": _MANUAL_FOCUS, "LensPosition": aim.lens_position}
        offered = self._camera.camera_controls  # setting one that a camera lacks is an error
        self._camera.set_controls({name: value for name, value in wanted.items() if name in offered})

    def focus(self) -> float:
        if "AfMode" not in self._camera.camera_controls:
            raise CameraError("This camera has no focus motor: turn its lens by hand.")
        with self._answering():
            if not self._camera.autofocus_cycle(wait=_FOCUS_SECONDS):
                raise CameraError("The camera could not focus: put dice in the middle, and add some light.")
            return float(self._camera.capture_metadata(wait=self._patience)["LensPosition"])

    @contextlib.contextmanager
    def _answering(self) -> Iterator[None]:
        """A loose cable blocks a job for ever, and that job would block every later one, even `stop`."""
        try:
            yield
        except TimeoutError as error:
            self._camera.cancel_all_and_flush()
            raise CameraError("The Pi camera has stopped answering: check its ribbon cable.") from error

    def close(self) -> None:
        self._camera.cancel_all_and_flush()
        self._camera.close()


def _open() -> Any:
    try:
        from picamera2 import Picamera2
    except (ImportError, ValueError) as error:  # ValueError: it was built for another numpy
        raise NoPiCameraError(f"The Pi camera needs picamera2, which cannot be loaded: {error}.") from error
    modules = [n for n, found in enumerate(Picamera2.global_camera_info()) if "/usb" not in found["Id"]]
    if not modules:
        raise NoPiCameraError("No Pi camera was found: switch off, and check both ends of its ribbon cable.")
    try:
        return Picamera2(modules[0])
    except (RuntimeError, IndexError) as error:
        raise CameraError("The Pi camera is in use by another program.") from error


def _widest_view(modes: list[dict[str, Any]]) -> dict[str, Any]:
    """Of the modes that see the whole sensor, the smallest that is sharp enough."""

    def view(mode: dict[str, Any]) -> int:
        return int(mode["crop_limits"][2] * mode["crop_limits"][3])

    whole = [mode for mode in modes if view(mode) >= 0.97 * max(map(view, modes))]
    whole.sort(key=lambda mode: mode["size"])
    return next((mode for mode in whole if mode["size"][0] >= _ENOUGH_WIDTH), whole[-1])
