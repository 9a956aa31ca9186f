"""Runs the real picamera2 with no Pi, on a Python stand-in for libcamera."""

import contextlib
import sys
from types import SimpleNamespace
from unittest.mock import MagicMock

import numpy as np

from tests.hardware.stand_in import libcamera

UNUSED = ("kms", "pykms", "prctl", "pidng", "pidng.camdefs", "pidng.core")  # previews and DNG files


class Buffer:
    metadata = SimpleNamespace(status=libcamera.FrameMetadata.Status.Success)

    def __init__(self, size):
        self.data = np.zeros(size, np.uint8)


class MemoryAllocator:
    """Plain memory, where a Pi has DMA buffers."""

    needs_sync = False

    def allocate(self, configuration, use_case):
        self._buffers = {
            c.stream: [Buffer(c.frame_size) for _ in range(c.buffer_count)] for c in configuration
        }

    def buffers(self, stream):
        return self._buffers[stream]

    def sync(self, allocator, buffer, write):
        return contextlib.nullcontext(buffer.data)

    def acquire(self, buffers):
        pass

    release = acquire


@contextlib.contextmanager
def plugged_in(*modules):
    """Within this, `import picamera2` works and finds these camera modules."""
    stand_ins = {"libcamera": libcamera} | {name: MagicMock() for name in UNUSED}
    libcamera.CameraManager.cameras = list(modules)
    sys.modules.update(stand_ins)
    try:
        import picamera2.picamera2

        picamera2.picamera2.DmaAllocator = MemoryAllocator
        yield
    finally:
        libcamera.CameraManager.cameras = []
