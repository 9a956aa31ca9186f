"""The Pi camera, through the real picamera2."""

import contextlib
import queue
import threading
import time

import numpy as np
import pytest

from companion.vision.camera.protocol import Aim, CameraError
from companion.vision.camera.service import CameraService
from companion.vision.reading import Reading
from hardware.cameras import choose
from hardware.cameras.pi import PiCamera
from tests.hardware.stand_in import plugged_in
from tests.hardware.stand_in.libcamera import controls
from tests.hardware.stand_in.modules import Module2, Module3

pytestmark = pytest.mark.filterwarnings("ignore:setDaemon")  # inside picamera2

BLUE, RED = (255, 0, 0), (0, 0, 255)


@contextlib.contextmanager
def opened(module, **options):
    with plugged_in(module), contextlib.closing(PiCamera(**options)) as camera:
        yield camera


def after_some_frames(camera):
    """Controls arrive a few frames late."""
    for _ in range(5):
        camera.capture()


@pytest.mark.parametrize(("kind", "shape"), [(Module3, (1296, 2304, 3)), (Module2, (1232, 1640, 3))])
def test_it_sees_the_whole_table_in_opencvs_colours(kind, shape):
    module = kind()
    module.scene[:5, :5], module.scene[-5:, -5:] = BLUE, RED
    with opened(module) as camera:
        picture = camera.capture().picture
    assert picture.shape == shape
    assert (tuple(picture[0, 0]), tuple(picture[-1, -1])) == (BLUE, RED)


def test_a_frame_that_was_ready_before_the_capture_is_not_used():
    module = Module3()
    with opened(module) as camera:
        camera.capture()
        time.sleep(0.12)  # two frames go by unasked
        module.unplugged = True
        time.sleep(0.12)
        module.scene = np.full_like(module.scene, 200)
        threading.Timer(0.05, setattr, (module, "unplugged", False)).start()
        assert camera.capture().picture.min() == 200


def test_focus_is_found_once_and_kept_after_a_restart():
    module = Module3()
    with opened(module) as camera:
        aim = Aim(lens_position=camera.focus(), mains_hz=60)
    with opened(module) as camera:
        camera.adjust(aim)
        after_some_frames(camera)
    wanted = {"LensPosition": 2.5, "AfMode": 0, "AeFlickerMode": 1, "AeFlickerPeriod": 8333}
    assert wanted.items() <= module.applied.items()


def test_it_focuses_by_itself_until_a_position_is_saved():
    module = Module3()
    with opened(module) as camera:
        camera.adjust(Aim())
        after_some_frames(camera)
        assert module.applied["AfMode"] == controls.AfModeEnum.Continuous
        camera.adjust(Aim(lens_position=camera.focus()))
        after_some_frames(camera)
        assert module.applied["AfMode"] == controls.AfModeEnum.Manual


def test_a_failed_focus_says_what_to_do():
    module = Module3()
    module.sharpest_at = None
    with opened(module) as camera, pytest.raises(CameraError, match="could not focus"):
        camera.focus()


def test_a_module_without_a_focus_motor_takes_the_rest_of_the_aim():
    module = Module2()
    with opened(module) as camera:
        camera.adjust(Aim(lens_position=3))
        after_some_frames(camera)
        with pytest.raises(CameraError, match="by hand"):
            camera.focus()
    assert module.applied["AeFlickerPeriod"] == 10_000


def test_a_missing_camera_and_a_busy_one_are_told_apart():
    with plugged_in(), pytest.raises(CameraError, match="No Pi camera"):
        choose("pi")()
    module = Module3()
    module.busy = True
    with plugged_in(module), pytest.raises(CameraError, match="in use"):
        choose("auto")()


def test_after_a_loose_cable_the_camera_comes_back_and_no_thread_is_left():
    module, faults = Module3(), queue.Queue()
    threads = set(threading.enumerate())
    with plugged_in(module):
        service = CameraService(
            lambda: PiCamera(patience=0.5),
            lambda _, fault: faults.put(fault),
            Aim(),
            lambda: lambda _: Reading(()),
        )
        with contextlib.closing(service):
            module.unplugged = True
            service.start()
            assert "ribbon cable" in faults.get(timeout=20)
            module.unplugged = False
            assert faults.get(timeout=20) is None
            assert service.status().size == (2304, 1296)
    assert not module.busy
    assert set(threading.enumerate()) <= threads
