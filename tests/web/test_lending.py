"""A browser or a script as the table's camera and microphone."""

import re
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from random import Random
from threading import Event

import pytest

from companion.vision.camera.protocol import Aim, CameraError
from companion.vision.pictures import jpeg
from hardware import cameras
from hardware.cameras.demo import DemoCamera
from hardware.cameras.sent import NOT_SENDING, SentCamera
from tests.live import live_table, photo_of

CAMERA = {"part": "camera", "on": True}
FRAME = photo_of((4, 2))


@pytest.fixture
def waiting(tmp_path):
    """A table as `serve --camera phone` runs it."""
    with live_table(tmp_path / "data", camera=cameras.choose("phone"), demo=False) as table:
        yield table


@contextmanager
def filming(sender, stage):
    """Sends the stage's picture ten times a second, as a script would."""

    def film():
        while not done.wait(0.1):
            sender.post("/api/frame", jpeg(stage.picture())).accepted()

    done = Event()
    with ThreadPoolExecutor() as pool:
        sending = pool.submit(film)
        try:
            yield
        finally:
            done.set()
        sending.result()


def spare_phone(table):
    link = re.search(r'href="https://[^/]+(/lend/[^"]+)"', table.phone("host").get("/lend").text)[1]
    spare = table.stranger()
    assert spare.get(link).status == 302
    return spare, link


def test_a_scripts_frames_give_a_verdict_and_the_table_says_when_they_stop(waiting):
    waiting.until(lambda now: "No phone is the camera" in now.status["faults"].get("camera", ""))
    stage = DemoCamera(Random(0))
    stage.shake((4, 2))
    with filming(waiting, stage):
        waiting.until(lambda now: "camera" not in now.status["faults"])
        waiting.start()
        waiting.do("call", said="53")
        waiting.do("challenge")
        waiting.until(lambda now: (now.status["reveal"] or {}).get("trouble"))
        stage.lift()
        assert sorted(waiting.until(lambda now: now.view["verdict"]).view["verdict"]["dice"]) == [2, 4]
    waiting.until(lambda now: now.status["faults"].get("camera") == NOT_SENDING)
    assert {path.parent.name for path in waiting.data.rglob("*.jpg")} == {"evidence"}


def test_only_the_browser_that_the_host_chose_may_send(waiting):
    player, host = waiting.phone(), waiting.phone("host")
    spare, link = spare_phone(waiting)
    waiting.phone("host").post("/lend", CAMERA).accepted()
    assert spare.get(link).status == 302
    assert [each.post("/api/frame", FRAME).status for each in (player, host, spare)] == [409] * 3
    assert [each.post("/lend", CAMERA).status for each in (player, spare)] == [409, 200]
    assert waiting.stranger().get(link).status == 409
    assert [each.post("/api/frame", FRAME).status for each in (player, host, spare)] == [409, 409, 200]
    assert spare.post("/api/sound", bytes(100)).status == 409
    assert [each.post("/lend", CAMERA | {"on": False}).status for each in (player, host)] == [409, 200]
    assert (spare.post("/api/frame", FRAME).status, spare.post("/lend", CAMERA).status) == (409, 409)


@pytest.mark.parametrize(("sent", "status", "why"), [
    (b"", 400, "JPEG"),
    (b"\x89PNG\r\n", 400, "JPEG"),
    (FRAME[: len(FRAME) // 2], 400, "cut short"),
    (FRAME.ljust(4_000_001), 413, "4,000,000 bytes"),
], ids=range(4))  # fmt: skip
def test_a_frame_that_cannot_be_used_is_refused_with_its_cause(waiting, sent, status, why):
    answer = waiting.post("/api/frame", sent)
    assert (answer.status, why in answer.json["error"]) == (status, True)


def test_too_many_frames_are_refused_with_the_limit(waiting, monkeypatch):
    monkeypatch.setattr(waiting.app.extensions["rates"]["frames"], "_clock", lambda: 0.0)
    answers = [waiting.post("/api/frame", b"") for _ in range(62)]
    assert (answers[58].status, answers[-1].status) == (400, 429)
    assert "30 a second" in answers[-1].json["error"]


def test_a_script_cannot_displace_the_boxs_own_camera_and_none_means_none(live, tmp_path):
    assert "--camera phone" in live.post("/api/frame", FRAME).json["error"]
    with live_table(tmp_path / "other", camera=None) as blind:
        assert "no camera" in blind.phone("host").post("/lend", CAMERA).json["error"]


def test_a_lent_camera_has_its_own_aim_and_comes_back_after_a_restart(tmp_path):
    zone = {"left": 0.2, "top": 0.2, "right": 0.8, "bottom": 0.8}
    with live_table(tmp_path) as table:
        table.post("/camera/zone", zone).accepted()
        own = Aim(zone=tuple(zone.values()))
        host = table.phone("host")
        host.post("/lend", CAMERA).accepted()
        assert table.parts.camera.aim == Aim()
    with live_table(tmp_path) as table:
        assert table.parts.camera.aim == own
        host.port = table.port
        host.post("/api/frame", FRAME).accepted()
        assert table.parts.camera.aim == Aim()
        host.post("/lend", CAMERA | {"on": False}).accepted()
        assert table.parts.camera.aim == own == Aim.model_validate(table.table.setting("aim"))


def test_a_late_picture_is_never_shown_as_the_present_nor_an_old_one_repeated_after_a_gap(monkeypatch):
    monkeypatch.setattr("hardware.cameras.sent.SILENCE", 0)
    camera, picture = SentCamera(), DemoCamera().picture()
    assert not camera.put(picture, time.monotonic() - 5) and not camera.put(picture, time.monotonic() + 5)
    assert camera.put(picture, time.monotonic()) and camera.put(None, at := time.monotonic())
    frame = camera.capture()
    assert (frame.picture is picture, frame.at) == (True, at)
    with pytest.raises(CameraError, match="stopped sending"):
        camera.capture()
    assert not camera.put(None, time.monotonic())
