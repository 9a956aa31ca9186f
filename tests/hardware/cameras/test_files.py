import os
import threading
import time

import cv2
import numpy as np
import pytest

from companion.vision.camera.protocol import CameraError
from companion.vision.pictures import jpeg
from hardware.cameras import choose
from hardware.cameras.files import PictureFile, VideoFile


def grey(level, size=(48, 64)):
    return np.full((*size, 3), level, np.uint8)


@pytest.fixture
def scene(tmp_path):
    path = tmp_path / "scene.jpg"
    path.write_bytes(jpeg(grey(50)))
    return path


@pytest.fixture
def video(tmp_path):
    path = tmp_path / "table.avi"
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 10, (64, 48))
    for number in range(20):
        writer.write(grey(10 * number))
    writer.release()
    return path


def test_choose_knows_each_kind(scene, video):
    assert choose("none") is None
    assert isinstance(choose(str(scene))(), PictureFile)
    assert isinstance(choose(str(video))(), VideoFile)
    with pytest.raises(CameraError, match="no USB camera 987"):
        choose("usb:987")()


@pytest.mark.parametrize("spec", ["", "usb", "usb:", "usb:-1", "usb:one", "PI", "no/such.jpg", ".", "a\0b"])
def test_a_bad_spec_is_refused_with_the_choices(spec):
    with pytest.raises(ValueError, match="auto, pi, usb:N, phone, none"):
        choose(spec)


@pytest.mark.parametrize("name", ["scene.jpg", "scene.mp4", "notes.txt"])
def test_a_file_that_shows_nothing_is_refused_by_name(tmp_path, name):
    (tmp_path / name).write_text("Not a picture.\n" * 500)
    with pytest.raises(ValueError, match=name):
        choose(str(tmp_path / name))


def test_an_unchanged_picture_is_not_decoded_again(scene):
    camera = PictureFile(scene)
    first, second = camera.capture(), camera.capture()
    assert second.picture is first.picture
    assert (first.cut, second.cut) == (True, False)


def test_a_replacement_is_dated_by_the_file_even_with_an_old_mtime(scene):
    camera, other = PictureFile(scene), scene.with_name("other.jpg")
    other.write_bytes(jpeg(grey(200, (100, 30))))
    os.utime(other, (0, 0))
    before = camera.capture().at, camera.capture().at
    other.replace(scene)
    noticed_no_sooner_than = time.monotonic()
    frame = camera.capture()
    assert frame.cut
    assert frame.picture.shape == (100, 30, 3)
    assert before[1] <= frame.at < noticed_no_sooner_than


def test_a_half_written_picture_is_waited_for(scene):
    camera, whole = PictureFile(scene, patience=20), jpeg(grey(200, (480, 640)))
    camera.capture()
    scene.write_bytes(whole[: len(whole) // 2])
    threading.Timer(0.06, scene.write_bytes, [whole]).start()
    assert camera.capture().picture.min() == 200


def test_a_picture_that_stays_broken_is_a_fault_and_not_the_old_scene(scene):
    camera = PictureFile(scene, patience=0)
    camera.capture()
    scene.unlink()
    with pytest.raises(CameraError, match="missing"):
        camera.capture()


def test_a_video_keeps_to_the_clock_and_holds_its_last_frame(video):
    times = iter([100, 100, 100.55, 101.25, 200, 300])
    camera = VideoFile(video, clock=lambda: next(times))
    assert [round(camera.capture().picture.mean() / 10) for _ in range(5)] == [0, 5, 12, 19, 19]
