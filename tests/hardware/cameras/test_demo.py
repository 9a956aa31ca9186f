"""The demo's table, seen by the real eye and reader."""

import contextlib
import queue
import time
from random import Random

import numpy as np
import pytest

from companion.vision.camera.service import Aim, CameraService
from companion.vision.reader import Reader
from hardware.cameras.demo import DemoCamera


def test_the_reader_knows_every_face_on_the_stage():
    stage, reader = DemoCamera(Random(1)), Reader()
    for face in [1, 2, 3, 4, 5, 6] * 3:
        stage.shake((face, 7 - face))
        assert not any(die.sure for die in reader.read(stage.picture()).dice)
        stage.lift()
        assert sorted(die.face for die in reader.read(stage.picture()).dice) == sorted(stage.peek())


def test_a_shake_a_call_and_a_lift_in_one_breath_are_judged_round_after_round():
    stage, sightings = DemoCamera(Random(2)), queue.Queue()
    with contextlib.closing(CameraService(lambda: stage, print, Aim())) as eye:
        eye.start()
        for _ in range(3):
            stage.shake((5, 3))
            called_at = time.monotonic()
            stage.lift()
            eye.look(called_at, sightings.put)
            while not (sighting := sightings.get(timeout=20)).sure:
                pass
            assert sighting.dice == (5, 3)
            eye.judged()


def test_a_dropped_photo_stays_until_the_next_shake():
    stage, photo = DemoCamera(), np.zeros((50, 50, 3), np.uint8)
    stage.show(photo)
    stage.lift()
    assert (stage.picture() is photo, stage.lifted) == (True, True)
    stage.shake()
    assert (stage.picture() is photo, stage.lifted) == (False, False)


def test_a_face_that_no_die_has_is_refused():
    with pytest.raises(ValueError, match="1 to 6"):
        DemoCamera().shake((7, 1))
