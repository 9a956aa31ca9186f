"""The webcam, on a stand-in for the driver that buffers frames as Video4Linux does."""

import numpy as np
import pytest

from companion.vision.camera.protocol import CameraError
from hardware.cameras import usb


class Driver:
    def __init__(self):
        self.now, self.buffered, self.level = 0.0, [], 100
        self.frozen = self.unplugged = False

    def set(self, option, value):
        return True

    def grab(self):
        if self.buffered:
            self.grabbed = self.buffered.pop(0)
        else:
            self.now += 1 / 30
            self.level += not self.frozen
            self.grabbed = self.level
        return not self.unplugged

    def retrieve(self):
        return True, np.full((48, 64, 3), self.grabbed, np.uint8)


@pytest.fixture
def driver():
    return Driver()


@pytest.fixture
def camera(driver, monkeypatch):
    monkeypatch.setattr(usb, "_open", lambda number: driver)
    return usb.UsbCamera(0, clock=lambda: driver.now)


def test_buffered_frames_are_thrown_away(driver, camera):
    driver.buffered = [1, 2, 3, 4]
    assert camera.capture().picture.min() == 101


def test_a_frozen_picture_is_never_passed_off_as_fresh(driver, camera):
    camera.capture()
    driver.frozen = True
    with pytest.raises(CameraError, match="frozen"):
        camera.capture()


def test_an_unplugged_webcam_is_a_fault(driver, camera):
    driver.unplugged = True
    with pytest.raises(CameraError, match="cable"):
        camera.capture()


def test_a_pis_own_video_devices_are_not_webcams(tmp_path_factory):
    root = tmp_path_factory.mktemp("sys")
    (root / "class").mkdir()
    for name, bus in {"video0": "platform/csi", "video10": "xhci/usb1", "video8": "xhci/usb1"}.items():
        (root / bus / name).mkdir(parents=True)
        (root / "class" / name).symlink_to(root / bus / name)
    assert usb.webcams(root / "class") == [8, 10]
