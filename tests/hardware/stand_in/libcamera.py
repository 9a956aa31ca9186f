"""As much of libcamera's Python interface as picamera2 touches. The cameras are in `modules`."""

import contextlib
import enum
import os
import sys
from collections import deque
from dataclasses import dataclass
from types import SimpleNamespace

_libcamera = sys.modules[__name__]
PixelFormat = str
SensorConfiguration = SimpleNamespace
ControlType = SimpleNamespace(Rectangle="rectangle", Size="size")


def _choice(names):
    return enum.IntEnum("Choice", names, start=0)


StreamRole = _choice("Raw StillCapture VideoRecording Viewfinder")
Orientation = _choice(
    "Rotate0 Rotate0Mirror Rotate180 Rotate180Mirror Rotate90Mirror Rotate270 Rotate270Mirror Rotate90"
)
FrameMetadata = SimpleNamespace(Status=_choice("Success Error Cancelled"))


@dataclass
class Size:
    width: int
    height: int


@dataclass
class Rectangle:
    x: int
    y: int
    width: int
    height: int


@dataclass(frozen=True)
class ControlId:
    name: str
    type: str = "number"


class Transform:
    def __init__(self, other=None, hflip=0, vflip=0, transpose=0):
        vars(self).update(vars(other) if other else {"hflip": hflip, "vflip": vflip, "transpose": transpose})

    def __str__(self):
        return f"<Transform {vars(self)}>"


class ColorSpace:
    YcbcrEncoding, Range = SimpleNamespace(Null=0), SimpleNamespace(Full=0)
    Sycc = classmethod(lambda cls: cls("Sycc"))
    Smpte170m = classmethod(lambda cls: cls("Smpte170m"))
    Rec709 = classmethod(lambda cls: cls("Rec709"))
    Raw = classmethod(lambda cls: cls("Raw"))

    def __init__(self, like):
        self.primaries = self.transferFunction = getattr(like, "primaries", like)
        self.ycbcrEncoding = self.range = 1

    def __str__(self):
        return self.primaries


class _Controls:
    AfModeEnum = _choice("Manual Auto Continuous")
    AfTriggerEnum = _choice("Start Cancel")
    AfStateEnum = _choice("Idle Scanning Focused Failed")
    draft = SimpleNamespace(NoiseReductionModeEnum=_choice("Off Fast HighQuality Minimal ZSL"))
    ScalerCrop = ControlId("ScalerCrop", ControlType.Rectangle)

    def __getattr__(self, name):
        return ControlId(name)


controls = _Controls()


class Stream:
    pass


class CameraConfiguration(list):
    Status = _choice("Valid Adjusted Invalid")
    sensor_config = None
    at = list.__getitem__

    def validate(self):
        for stream in self:
            depth = {"RGB888": 3, "BGR888": 3, "XBGR8888": 4, "XRGB8888": 4}.get(stream.pixel_format, 1)
            if stream.pixel_format.startswith("SRGGB"):
                stream.size = self.sensor_config.output_size
            stream.stride = -(-stream.size.width * depth // 64) * 64  # rows are padded
            stream.frame_size = stream.stride * stream.size.height
        return self.Status.Valid


class Request:
    Status = _choice("Pending Complete Cancelled")

    def __init__(self, cookie):
        self.cookie, self.buffers, self.controls = cookie, {}, {}

    def add_buffer(self, stream, buffer):
        self.buffers[stream] = buffer

    def set_control(self, control, value):
        self.controls[control.name] = value

    def reuse(self):
        self.controls = {}


class Camera:
    """Only named in picamera2's annotations."""


class CameraManager:
    cameras = ()
    event_fd = None
    _ready = deque()  # noqa: RUF012

    @classmethod
    def singleton(cls):
        cls.event_fd = cls.event_fd or os.eventfd(0, os.EFD_NONBLOCK)
        return cls

    @classmethod
    def complete(cls, request):
        request.status = Request.Status.Complete
        cls._ready.append(request)
        os.eventfd_write(cls.event_fd, 1)

    @classmethod
    def get_ready_requests(cls):
        with contextlib.suppress(BlockingIOError):
            os.eventfd_read(cls.event_fd)
        return [cls._ready.popleft() for _ in range(len(cls._ready))]
