"""The demo's table, seen by the real service and reader."""

import contextlib
import queue
import time
from random import Random

import numpy as np
import pytest

from companion.sensors import Question
from companion.vision.camera.service import Aim, CameraService
from companion.vision.reader import Reader
from hardware.cameras.demo import DemoCamera


def test_the_reader_knows_every_face_on_the_table():
    camera, reader = DemoCamera(Random(1)), Reader()
    for face in [1, 2, 3, 4, 5, 6] * 3:
        camera.shake((face, 7 - face))
        assert reader.read(camera.picture()).dice == ()
        camera.lift()
        assert sorted(die.face for die in reader.read(camera.picture()).dice) == sorted(camera.peek())


def test_the_same_dice_are_judged_again_once_the_cup_has_been_over_them_wobbling_or_not():
    camera, observations = DemoCamera(Random(2)), queue.Queue()
    with contextlib.closing(CameraService(lambda: camera, print, Aim())) as service:
        service.start()
        camera.shake((5, 3))
        for wobbling in (False, False, True):
            camera.wobble(wobbling)
            camera.cover()
            called_at = time.monotonic()
            camera.lift()
            service.ask("dice", Question(time.monotonic(), called_at), observations.put)
            while not (observation := observations.get(timeout=20)).sure:
                pass
            assert observation.values == (5, 3)
            service.settled("dice")


def test_a_dropped_photo_stays_until_the_next_shake():
    camera, photo = DemoCamera(), np.zeros((50, 50, 3), np.uint8)
    camera.show(photo)
    camera.cover()
    camera.lift()
    assert (camera.picture() is photo, camera.lifted) == (True, True)
    camera.shake()
    assert (camera.picture() is photo, camera.lifted) == (False, False)


def test_a_face_that_no_die_has_is_refused():
    with pytest.raises(ValueError, match="1 to 6"):
        DemoCamera().shake((7, 1))


def test_a_lift_that_was_planned_gives_way_to_a_hand_on_the_cup():
    camera = DemoCamera()
    planned_at = camera.moves
    camera.hold()
    camera.lift(planned_at)
    assert not camera.lifted
    camera.lift(camera.moves)
    assert camera.lifted
