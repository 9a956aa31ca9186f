"""The demo's table, seen by the real service and reader."""

import contextlib
import queue
import time
from random import Random

import numpy as np
import pytest

from companion.table.sensors import Question
from companion.vision.camera.service import Aim, CameraService
from companion.vision.reader import Reader
from hardware.cameras.demo import DemoCamera


def test_the_reader_knows_every_face_on_the_table():
    camera, reader = DemoCamera(Random(1)), Reader()
    for face in [1, 2, 3, 4, 5, 6] * 3:
        camera.shake((face, 7 - face))
        assert not any(die.sure for die in reader.read(camera.picture()).dice)
        camera.lift()
        assert sorted(die.face for die in reader.read(camera.picture()).dice) == sorted(camera.peek())


def test_a_shake_a_call_and_a_lift_in_one_breath_are_judged_round_after_round():
    camera, observations = DemoCamera(Random(2)), queue.Queue()
    with contextlib.closing(CameraService(lambda: camera, print, Aim())) as service:
        service.start()
        for _ in range(3):
            camera.shake((5, 3))
            called_at = time.monotonic()
            camera.lift()
            service.watch(Question(time.monotonic(), called_at), observations.put)
            while not (observation := observations.get(timeout=20)).sure:
                pass
            assert observation.values == (5, 3)
            service.settled()


def test_a_dropped_photo_stays_until_the_next_shake():
    camera, photo = DemoCamera(), np.zeros((50, 50, 3), np.uint8)
    camera.show(photo)
    camera.lift()
    assert (camera.picture() is photo, camera.lifted) == (True, True)
    camera.shake()
    assert (camera.picture() is photo, camera.lifted) == (False, False)


def test_a_face_that_no_die_has_is_refused():
    with pytest.raises(ValueError, match="1 to 6"):
        DemoCamera().shake((7, 1))
