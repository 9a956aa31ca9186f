"""The loaded-dice test."""

from playwright.sync_api import expect

from companion.vision.fairness.throws import LeftOut, Throw
from tests.live import live_table
from tests.web.looks import assert_for_everyone


def test_it_needs_a_camera(tmp_path):
    with live_table(tmp_path, None) as live:
        assert live.post("/loaded/start").json == {"error": "There is no camera."}


def test_the_dice_of_a_round_are_never_counted(live):
    live.post("/loaded/start")
    live.start()
    assert not live.app.extensions["trial"].count(Throw((5, 3)))
    assert "0 throws" in live.get("/loaded/tally").text
    assert not live.parts.camera.counting
    assert live.post("/loaded/start").status == 409


def test_a_throw_that_is_left_out_is_said_to_be(live):
    live.post("/loaded/start")
    before = live.table.snapshot.number
    live.app.extensions["trial"].count(Throw(left_out=LeftOut.UNREADABLE))
    live.table.catch_up()
    said = [cue.words for snapshot in live.table.feed.after(before, 0) for cue in snapshot.cues]
    assert said == ["Left out: a die could not be read."]
    assert "1 left out: a die could not be read." in live.get("/loaded/tally").text


def test_dice_that_always_show_six_are_caught_with_no_button(live, phone):
    page = phone(live, "scorekeeper", "/loaded")
    page.get_by_role("button", name="Start the test").click()
    expect(page.locator(".suspicion")).to_have_text("Keep rolling")
    for throws in range(1, 5):
        live.parts.demo_camera.shake((6, 6))
        live.parts.demo_camera.lift()
        expect(page.locator("#throws")).to_contain_text(f"{throws} throw")
    expect(page.locator(".suspicion")).to_have_text("Loaded")
    expect(page.get_by_role("img", name="Face 5: 0. Face 6: 8.")).to_be_visible()
    assert_for_everyone(page)
    page.get_by_role("button", name="Throw the demo's dice").click()
    expect(page.locator("#throws")).to_contain_text("5 throws")
    page.get_by_role("button", name="Stop").click()
    expect(page.locator("#throws")).to_contain_text("Stopped")
