"""The contract's routes, over real HTTP."""

import json
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest

from companion.vision.pictures import jpeg
from hardware.cameras.demo import DemoCamera
from tests.live import live_table, photo_of
from tests.store.test_full_disk import make_read_only


def test_with_no_game_the_view_says_so(live):
    view = live.stranger().view
    assert {
        "game": None,
        "phase": None,
        "turn": None,
        "pot": 0,
        "players": [],
        "seq": 0,
    }.items() <= view.items()


def test_each_kind_of_failure_has_its_status_and_a_sentence_and_changes_nothing(live):
    before = live.start()
    answers = {
        400: live.post("/api/commands", b"{not json"),
        401: live.stranger().send("fold"),
        404: live.get("/api/nothing"),
        405: live.get("/api/commands"),
        409: live.send("challenge"),
        413: live.send("fold", player="x" * 1_000_000),
    }
    make_read_only(live.parts)
    answers[503] = live.send("fold")
    assert {status: answer.status for status, answer in answers.items()} == {
        status: status for status in answers
    }
    assert all(answer.json["error"].endswith(".") for answer in answers.values())
    assert live.view == before


@pytest.mark.parametrize("path", ["/api/commands", "/api/photo", "/host/restore", "/nowhere"])
def test_a_strangers_huge_body_is_refused_before_it_is_sent(live, path):
    with socket.create_connection(("127.0.0.1", live.port), timeout=20) as connection:
        connection.sendall(
            f"POST {path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: 20000000\r\n\r\n".encode()
        )
        answer = connection.makefile("rb").read()
    assert answer.startswith(b"HTTP/1.1 413")
    assert "too large" in json.loads(answer.partition(b"\r\n\r\n")[2])["error"]


@pytest.mark.parametrize("guard", [{"id": "one tap"}, {"seq": 1}])
def test_a_fast_double_tap_acts_once(live, guard):
    live.start()
    with ThreadPoolExecutor(8) as phones:
        list(phones.map(lambda _: live.send("fold", **guard), range(8)))
    assert [player["in"] for player in live.view["players"]] == [False, True, True, True]


def test_the_same_game_is_there_after_a_restart(tmp_path):
    with live_table(tmp_path, camera=None) as live:
        phone = live.phone("scorekeeper")
        live.start()
        view = phone.do("call", said="35", id="first")
    with live_table(tmp_path, camera=None) as live:
        phone.port = live.port
        assert phone.do("call", said="35", id="first") == view
        assert phone.do("miscall")["seq"] == view["seq"] + 1


def test_the_demos_press_taps_the_real_button_code(live):
    assert len(live.press("4", seconds=1.2)["players"]) == 4
    assert live.press("5", "3")["to_beat"] == "53"
    assert live.post("/api/demo/press", {"button": "7"}).status == 400
    assert live.get("/api/demo/box").json["screen"]["big"] == "53"


def test_there_is_no_demo_press_outside_the_demo_and_missing_parts_do_not_stop_the_game(tmp_path):
    with live_table(tmp_path, camera=None, demo=False) as live:
        assert live.post("/api/demo/press", {"button": "1"}).status == 404
        assert live.start()["pot"] == 20


def test_a_phones_photo_is_judged_when_there_is_no_camera(tmp_path):
    with live_table(tmp_path, camera=None) as live:
        phone = live.phone("scorekeeper")
        live.start()
        assert phone.post("/api/photo", photo_of((5, 3))).status == 409
        live.do("call", said="53")
        live.do("challenge")
        assert phone.post("/api/photo", b"not a picture").status == 400
        assert phone.post("/api/photo", jpeg(DemoCamera().picture())).status == 409  # only a cup
        view = phone.post("/api/photo", photo_of((5, 3))).json
        assert (view["verdict"]["honest"], view["evidence"]["by"], view["evidence"]["who"]) == (
            True,
            "photo",
            "the table's phone",
        )
        assert phone.get(f"/evidence/{view['evidence']['picture']}").data.startswith(b"\xff\xd8")


def test_dice_in_view_with_no_challenge_are_not_scored_stored_or_sent(live):
    live.start()
    before = live.do("call", said="53")
    live.parts.demo_camera.lift()
    assert len(live.parts.camera.read_now().dice) == 2
    assert (live.view, live.parts.store.pictures.all(), live.get("/api/status").json["reveal"]) == (
        before,
        [],
        None,
    )


def test_with_no_game_dishonesty_reads_the_dice_aloud(live):
    live.parts.demo_camera.shake((6, 2))
    live.parts.demo_camera.lift()
    live.press("dishonesty")
    assert live.until(lambda post: post.status["flash"]).status["flash"] == "I see 6 and 2."
