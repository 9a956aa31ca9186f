"""The camera service's threads, with a real picture file for a camera and the toy reader."""

import queue
import threading
import time

import cv2
import pytest
from pydantic import ValidationError

from companion.sensors import Question
from companion.vision.camera import capture
from companion.vision.camera.protocol import Camera, CameraError, Frame
from companion.vision.camera.service import Aim, CameraService
from companion.vision.watching import news
from companion.vision.watching.finding import NoVerdict
from hardware.cameras import choose
from tests.vision.toy import OTHER_PAIR, PAIR, read, table

WAIT = 20


class Rig:
    def __init__(self, folder):
        self.path, self.observations, self.faults = folder / "scene.png", queue.Queue(), queue.Queue()

    def put(self, picture):
        self.path.write_bytes(cv2.imencode(".png", picture)[1].tobytes())

    def start(self, camera, reader=read):
        self.service = CameraService(camera, lambda *fault: self.faults.put(fault), Aim(), lambda: reader)
        self.service.start()
        return self.service

    def start_on(self, picture, reader=read):
        self.put(picture)
        return self.start(choose(str(self.path)), reader)

    def call(self):
        time.sleep(0.012)  # on kernels before 6.13 a file's time is up to one tick early
        called_at = time.monotonic()
        time.sleep(0.012)
        return called_at

    def press(self, called_at, person=None):
        self.service.ask("dice", Question(time.monotonic(), called_at, person), self.observations.put)

    def challenge(self, called_at):
        self.press(called_at)
        return self.observations.get(timeout=WAIT)

    def verdict(self):
        while not (observation := self.observations.get(timeout=WAIT)).sure:
            pass
        return observation.values


@pytest.fixture
def rig(tmp_path, monkeypatch):
    monkeypatch.setattr(news, "ASK_AFTER", 0.8)
    rig = Rig(tmp_path)
    yield rig
    rig.service.close()


def test_a_picture_put_there_after_the_call_is_judged_whatever_its_size(rig):
    rig.start_on(table(*OTHER_PAIR))
    called_at = rig.call()
    rig.put(cv2.resize(table(*PAIR), (1024, 720)))
    rig.press(called_at)
    assert rig.verdict() == (5, 3)


def test_a_picture_put_there_just_before_the_call_is_not_and_the_service_goes_on_looking(rig):
    rig.start_on(table()).picture_now()
    rig.put(table(*OTHER_PAIR))
    stale = rig.challenge(rig.call())
    assert (stale.sure, stale.values, stale.evidence, stale.plain) == (False, (), None, None)
    rig.put(table(*OTHER_PAIR, *PAIR))
    assert rig.verdict() == (5, 3)


def test_dice_with_no_challenge_open_are_told_to_nobody(rig):
    service = rig.start_on(table())
    rig.press(rig.call())
    service.rest("dice")
    rig.put(table(*PAIR))
    throws = queue.Queue()
    service.count_throws(throws.put)
    rig.call()
    rig.put(table(*OTHER_PAIR))
    assert sorted(throws.get(timeout=WAIT).faces) == [2, 6]  # so the service has seen a pair settle
    assert rig.observations.empty()


def test_the_aims_places_say_whose_dice_are_judged(rig):
    rig.start_on(table()).set_aim(Aim(places={"ada": (0.2, 0.3), "bram": (0.8, 0.7)}))
    rig.press(rig.call(), "bram")
    rig.put(table(*PAIR, *OTHER_PAIR))
    assert rig.verdict() == (6, 2)


def test_what_lies_before_another_camera_is_not_newly_uncovered(rig):
    service, other = rig.start_on(table()), Hanging(table(*PAIR))
    service.picture_now()
    called_at = rig.call()
    other.answering.set()
    service.look_through(lambda: other)
    while service.status().camera != other.name:
        service.picture_now()
    assert rig.challenge(called_at).values == ()


def test_only_the_zone_counts(rig):
    service = rig.start_on(table(*PAIR, *OTHER_PAIR))
    service.set_aim(Aim(zone=(0.5, 0.5, 1, 1)))
    assert sorted(die.face for die in service.read_now().dice) == [2, 6]
    assert service.status().size == (512, 360)


def test_with_no_camera_it_asks_at_once_and_a_photo_settles_it(rig, monkeypatch):
    monkeypatch.setattr(news, "ASK_AFTER", 1000)
    service = rig.start(None)
    assert rig.challenge(0).trouble == NoVerdict.NO_CAMERA
    assert (service.read_now(), service.status().camera) == (None, None)
    photo = service.read_photo(table(*PAIR))
    assert (photo.values, photo.sure) == ((5, 3), True)
    assert rig.faults.empty()


def test_a_reader_that_raises_is_reported_and_tried_again(rig):
    mended = threading.Event()
    service = rig.start_on(table(), lambda picture: read(picture) if mended.is_set() else 1 / 0)
    assert rig.faults.get(timeout=WAIT) == ("camera", "The dice reader failed: division by zero.")
    assert service.read_photo(table(*PAIR)).trouble == NoVerdict.NO_READER
    assert rig.challenge(rig.call()).trouble == NoVerdict.NO_READER
    mended.set()
    rig.put(table(*PAIR))
    assert rig.verdict() == (5, 3)
    assert rig.faults.get(timeout=WAIT) == ("camera", None)


class Hanging(Camera):
    name = "a camera on a loose cable"

    def __init__(self, picture=None):
        self.answering, self._picture = threading.Event(), table() if picture is None else picture

    def capture(self):
        self.answering.wait()
        return Frame(self._picture, time.monotonic())


def test_a_hung_capture_hands_over_to_the_keys_and_no_threads_pile_up(rig, monkeypatch):
    monkeypatch.setattr(capture, "_OPENING", 0.1)
    camera, before = Hanging(), set(threading.enumerate())
    rig.start(lambda: camera)
    assert "stopped answering" in rig.faults.get(timeout=WAIT)[1]
    for _ in range(20):
        assert rig.challenge(0).trouble == NoVerdict.NO_PICTURE
    assert len(set(threading.enumerate()) - before) == 2
    camera.answering.set()
    assert rig.faults.get(timeout=WAIT) == ("camera", None)


def test_a_camera_that_is_plugged_in_late_is_found(rig):
    plugged_in, camera = threading.Event(), Hanging()
    camera.answering.set()

    def open_camera():
        if not plugged_in.is_set():
            raise CameraError("Not yet.")
        return camera

    service = rig.start(open_camera)
    assert rig.faults.get(timeout=WAIT) == ("camera", "Not yet.")
    plugged_in.set()
    assert rig.faults.get(timeout=WAIT) == ("camera", None)
    with pytest.raises(CameraError, match="focus"):
        service.focus()


@pytest.mark.parametrize(
    "aim",
    [
        {"zone": (0.5, 0, 0.55, 1)},
        {"zone": (1, 1, 0, 0)},
        {"zone": (0, 0, 1, 1.5)},
        {"zone": (0, 0, 1, "nan")},
        {"mains_hz": 55},
        {"places": {"ada": (0.5, 1.2)}},
    ],
)
def test_an_impossible_aim_is_refused(aim):
    with pytest.raises(ValidationError):
        Aim(**aim)
