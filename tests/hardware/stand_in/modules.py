"""Camera modules as libcamera presents them: their modes and crops, controls, focus and loose cables."""

import threading
from collections import deque
from types import SimpleNamespace
from typing import ClassVar

import cv2
import numpy as np

from tests.hardware.stand_in import libcamera
from tests.hardware.stand_in.libcamera import CameraManager, Rectangle, Size, controls

EXPOSURE = {
    "ExposureTime": (26, 66666, 20000),
    "AeFlickerMode": (0, 1, 0),
    "AeFlickerPeriod": (100, 1_000_000, None),
    "NoiseReductionMode": (0, 4, 0),
    "FrameDurationLimits": (8324, 10**8, 33333),
}
FOCUS = {"AfMode": (0, 2, 0), "AfTrigger": (0, 1, 0), "LensPosition": (0.0, 15.0, 1.0)}


class Module3:
    """Set `scene` to a (blue, green, red) picture of all that the sensor sees."""

    model, ranges = "imx708", EXPOSURE | FOCUS
    crops: ClassVar = {
        (1536, 864): (768, 432, 3072, 1728),
        (2304, 1296): (0, 0, 4608, 2592),
        (4608, 2592): (0, 0, 4608, 2592),
    }
    create_request = libcamera.Request

    def __init__(self):
        self.id = f"/base/soc/i2c0mux/i2c@1/{self.model}@1a"
        self.mode = self.sensor = max(self.crops)
        self.properties = {controls.Model: self.model, controls.ColorFilterArrangement: 0}
        self.scene = np.zeros((90, 160, 3), np.uint8)
        self.busy = self.unplugged = False
        self.sharpest_at = 2.5  # dioptres; None if there is nothing to focus on
        self.applied = {"LensPosition": 1.0}
        self._scan = deque()

    @property
    def controls(self):
        ranges = self.ranges | {"ScalerCrop": (Rectangle(*self.crops[self.mode]),) * 3}
        return {
            getattr(controls, name): SimpleNamespace(min=least, max=most, default=usual)
            for name, (least, most, usual) in ranges.items()
        }

    def acquire(self):
        if self.busy:
            raise RuntimeError("Failed to acquire camera: Device or resource busy")
        self.busy = True

    def release(self):
        self.busy = False

    def generate_configuration(self, roles):
        sizes = [Size(*mode) for mode in self.crops]
        formats = SimpleNamespace(pixel_formats=["SRGGB10_CSI2P"], sizes=lambda _: sizes)
        streams = (SimpleNamespace(stream=libcamera.Stream(), formats=formats) for _ in roles)
        return libcamera.CameraConfiguration(streams)

    def configure(self, configuration):
        self._main, self.mode = configuration[0], configuration.sensor_config.output_size.to_tuple()

    def start(self, first_controls):
        self.applied = {"LensPosition": 1.0} | {control.name: v for control, v in first_controls.items()}
        self._requests, self._stopping = deque(), threading.Event()
        self._thread = threading.Thread(target=self._stream, daemon=True)
        self._thread.start()

    def queue_request(self, request):
        self._requests.append(request)

    def stop(self):
        self._stopping.set()
        self._thread.join()

    def _stream(self):
        while not self._stopping.wait(self.applied["FrameDurationLimits"][0] / 1e6):
            if self._requests and not self.unplugged:
                request = self._requests.popleft()
                self.applied |= request.controls
                self._expose(request.buffers[self._main.stream])
                state = self._focus(triggered="AfTrigger" in request.controls)
                request.metadata = {
                    controls.AfState: state,
                    controls.LensPosition: self.applied["LensPosition"],
                }
                CameraManager.complete(request)

    def _expose(self, buffer):
        x, y, width, height = self.crops[self.mode]
        across, down = self.scene.shape[1] / self.sensor[0], self.scene.shape[0] / self.sensor[1]
        seen = self.scene[
            int(y * down) : int((y + height) * down), int(x * across) : int((x + width) * across)
        ]
        if "BGR" in self._main.pixel_format:  # libcamera's names read backwards
            seen = seen[..., ::-1]
        if self._main.pixel_format.startswith("X"):
            seen = np.dstack([seen, np.full(seen.shape[:2], 255, np.uint8)])
        picture = cv2.resize(np.ascontiguousarray(seen), self._main.size.to_tuple())
        buffer.data.reshape(-1, self._main.stride)[:, : picture[0].size] = picture.reshape(len(picture), -1)

    def _focus(self, triggered):
        states = controls.AfStateEnum
        if triggered:
            self._scan = deque(
                [states.Scanning] * 3 + [states.Focused if self.sharpest_at else states.Failed]
            )
            self.applied["LensPosition"] = self.sharpest_at or 0.0
        if len(self._scan) > 1:
            return self._scan.popleft()
        return self._scan[0] if self._scan else states.Idle


class Module2(Module3):
    model, ranges = "imx219", EXPOSURE
    crops: ClassVar = {
        (640, 480): (1000, 752, 1280, 960),
        (1640, 1232): (0, 0, 3280, 2464),
        (1920, 1080): (680, 692, 1920, 1080),
        (3280, 2464): (0, 0, 3280, 2464),
    }
