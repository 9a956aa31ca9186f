"""Aiming the camera."""

import pytest
from playwright.sync_api import expect

from companion.vision.camera.advice import Advice
from companion.vision.pictures import decode
from hardware.cameras import choose
from tests.hardware.stand_in import plugged_in
from tests.hardware.stand_in.modules import Module3
from tests.live import live_table
from tests.web.looks import assert_for_everyone

MAT = {"left": 0.25, "top": 0.1, "right": 0.75, "bottom": 0.9}


def test_no_frame_leaves_while_a_round_is_in_play(live):
    assert decode(live.get("/camera/picture.jpg").data).shape == (600, 960, 3)
    live.start()
    for answer in (
        live.get("/camera/picture.jpg"),
        live.post("/camera/test"),
        live.post("/camera/zone", MAT),
    ):
        assert (answer.status, "in play" in answer.json["error"]) == (409, True)


def test_nor_does_one_if_the_round_begins_while_the_camera_is_asked(live, monkeypatch):
    take = live.parts.camera.picture_now
    monkeypatch.setattr(live.parts.camera, "picture_now", lambda: (live.start(), take())[1])
    assert live.get("/camera/picture.jpg").status == 409


@pytest.mark.parametrize(
    ("edges", "cause"), [({"right": 0.3}, "a tenth"), ({"top": -1}, "inside"), ({"left": "x"}, "left")]
)
def test_an_impossible_zone_is_refused_and_changes_nothing(live, edges, cause):
    answer = live.post("/camera/zone", MAT | edges)
    assert (answer.status, cause in answer.json["error"]) == (400, True)
    assert live.parts.camera.aim.zone == (0, 0, 1, 1)


@pytest.mark.filterwarnings("ignore:setDaemon")
def test_the_zone_the_focus_and_the_mains_outlive_a_restart(tmp_path):
    with plugged_in(Module3()), live_table(tmp_path, choose("pi")) as live:
        live.post("/camera/zone", MAT)
        live.post("/camera/mains", {"hz": 60})
        assert live.post("/camera/focus").status == 200
    with live_table(tmp_path, None) as live:
        assert live.parts.camera.aim.model_dump() == {
            "zone": tuple(MAT.values()),
            "lens_position": 2.5,
            "mains_hz": 60,
            "places": {},
        }
        assert live.get("/camera/picture.jpg").json == {"error": "There is no camera."}


def test_the_host_drags_the_zone_and_tests_the_dice(live, phone):
    live.parts.demo_camera.shake((5, 3))
    live.parts.demo_camera.lift()
    page = phone(live, "host", "/camera")
    expect(page.locator("#view img")).to_be_visible()
    view = page.locator("#view").bounding_box()
    page.mouse.move(view["x"] + 10, view["y"] + 10)
    page.mouse.down()
    page.mouse.move(view["x"] + 10 + view["width"] / 4, view["y"] + 10 + view["height"] / 10)
    page.mouse.up()
    page.get_by_text("Set its edges one by one").press("Enter")
    with page.expect_response(lambda saved: saved.url.endswith("/zone") and saved.json()["zone"][2] < 0.85):
        for _ in range(2):
            page.get_by_label("Right edge").press("PageDown")
    expect(page.locator("#kept")).to_have_text("The zone is kept.")
    assert live.parts.camera.aim.zone == (0.25, 0.1, 0.8, 1)

    page.get_by_role("button", name="60 Hz").click()
    expect(page.get_by_role("button", name="60 Hz")).to_have_attribute("aria-pressed", "true")
    page.get_by_role("button", name="Focus").click()
    expect(page.locator("#focused")).to_contain_text("cannot be set")
    page.get_by_role("button", name="Test").click()
    expect(page.locator("#seen")).to_contain_text("I see 5, 3. If that is right")
    assert_for_everyone(page)
    page.get_by_role("button", name="Use the whole picture").click()
    expect(page.locator("#seen")).to_be_empty()

    live.start()
    expect(page.locator("#no-picture")).to_contain_text("A round is in play")
    expect(page.locator("#view")).to_be_hidden()


def test_a_die_that_the_zone_cuts_asks_for_a_wider_zone(live):
    live.parts.demo_camera.lift()
    left, _, right, _ = live.parts.camera.read_now().dice[0].box
    live.post(
        "/camera/zone", {"left": (left + right) / 2 / 960, "top": 0, "right": 1, "bottom": 1}
    ).accepted()
    assert live.post("/camera/test").json["advice"] == [Advice.WIDER_ZONE]


@pytest.mark.parametrize(
    ("places", "status", "cause"),
    [
        ({"Zed": [0.5, 0.5]}, 409, "Nobody called Zed"),
        ({"Ada": [0.1, 0.5]}, 409, "widen the zone"),
        ({"Ada": [0.5, 2]}, 400, "1"),
    ],
)
def test_an_impossible_place_is_refused_and_changes_nothing(live, places, status, cause):
    live.post("/camera/zone", MAT).accepted()
    live.start(players=["Ada", "Bram"])
    answer = live.post("/camera/places", {"places": {"Bram": [0.5, 0.2], **places}})
    assert (answer.status, cause in answer.json["error"], live.parts.camera.aim.places) == (status, True, {})


def test_the_host_places_the_names_during_a_round_and_the_box_offers_the_player_whose_cup_went_up(
    live, phone
):
    page = phone(live, "host", "/camera")
    expect(page.locator("#view img")).to_be_visible()
    live.start(players=["Ada", "Bram", "<b>Cora</b>", "Dov"])
    page.get_by_role("link", name="Place the names").click()
    expect(page.locator("#no-picture")).to_contain_text("from earlier")
    picture = page.locator("#places img")
    width, height = (picture.bounding_box()[side] for side in ("width", "height"))

    def name(words):
        return page.get_by_role("button", name=words, exact=True)

    name("<b>Cora</b>").drag_to(picture, target_position={"x": width / 2, "y": height / 2})
    name("Ada").click()
    picture.click(position={"x": width / 8, "y": height / 5})
    name("Dov").drag_to(picture, target_position={"x": width * 0.9, "y": height * 0.8})
    expect(page.locator("#kept")).to_contain_text("3 of 4")
    name("Dov").press("Delete")
    expect(page.locator("#kept")).to_contain_text("2 of 4")
    page.reload()
    expect(page.locator("#places .seat-name")).to_have_text(["Ada", "<b>Cora</b>"])
    expect(picture).to_be_visible()
    assert_for_everyone(page)

    live.press("dishonesty")
    live.parts.demo_camera.lift()
    live.until(lambda now: (now.status["lifted"] or {}).get("held"))
    live.press("6", "5")
    assert live.table.snapshot.status["prompt"]["big"] == "<b>Cora</b>?"
    live.press("3")
    assert live.until(lambda snapshot: snapshot.view["verdict"]).view["verdict"]["caller"] == "<b>Cora</b>"


def test_names_that_a_narrowed_zone_leaves_out_are_named_and_can_be_moved_in_one_by_one(live):
    live.start(players=["Ada", "Bram"])
    live.post("/camera/places", {"places": {"Ada": [0.1, 0.5], "Bram": [0.9, 0.5]}}).accepted()
    live.do("fold")
    assert "leaves out Ada and Bram" in live.post("/camera/zone", MAT).json["outside"]
    assert "Bram's place is out of the zone" in live.post("/camera/test").json["advice"][1]
    moved = live.post("/camera/places", {"places": {"Ada": [0.3, 0.5], "Bram": [0.9, 0.5]}})
    assert "leaves out Bram:" in moved.json["outside"]
